"""Counts the different values."""

HARDENED, TABLE = False, "dict"

input()
keys = input().split() if HARDENED else list(map(int, input().split()))
print(len(dict.fromkeys(keys, 1) if TABLE == "dict" else set(keys)))
