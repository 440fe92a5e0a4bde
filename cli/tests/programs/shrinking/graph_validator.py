"""Accepts exactly what the graph generators could print."""

import sys

text = sys.stdin.read()
(n, m), *edges = (list(map(int, line.split(" "))) for line in text.splitlines())
assert text.endswith("\n") and 2 <= n <= 20 and 1 <= m == len(edges) <= 100
assert all(1 <= a <= n and 1 <= b <= n and a != b and 1 <= weight <= 100 for a, b, weight in edges)
