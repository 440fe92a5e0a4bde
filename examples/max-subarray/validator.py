"""The validator: it fails on an input that breaks the constraints."""

import sys

first, second = sys.stdin.read().splitlines()
n, a = int(first), list(map(int, second.split(" ")))
assert 1 <= n <= 200 and len(a) == n, "the length is wrong"
assert all(-100 <= x <= 100 for x in a), "a number is out of range"
