class Solution:
    def sum(self, a: int, b: int) -> int:
        return a + b
