low, high = 1, 1000
while True:
    middle = (low + high) // 2
    print(middle, flush=True)
    reply = input()
    if reply == "=":
        break
    low, high = (low, middle - 1) if reply == "<" else (middle + 1, high)
