"""Finds the secret by binary search. This solution has a bug."""

low, high = 1, int(input())
while low < high:
    middle = (low + high) // 2
    print("?", middle, flush=True)
    if input() == ">":
        low = middle + 1
    else:
        high = middle - 1
print("!", low, flush=True)
