class Sum:
    def sum(self, a: int, b: int) -> int:
        return a + b
