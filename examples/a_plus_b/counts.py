a, b = map(int, input().split())
for _ in range(b):
    a += 1
print(a)
