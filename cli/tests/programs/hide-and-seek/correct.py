"""A correct solution that relies on its own state, and the interpreter's, starting anew."""

import sys
from collections import defaultdict

n, k = map(int, input().split())
seen: dict[int, int] = vars(sys).setdefault("seen", {n: 1})
ways = defaultdict(int, {n: 1})
queue = [n]
for at in queue:
    for to in (at - 1, at + 1, 2 * at):
        if 0 <= to <= 2 * max(n, k) + 2:
            if to not in seen:
                seen[to] = seen[at] + 1
                queue.append(to)
            if seen[to] == seen[at] + 1:
                ways[to] += ways[at]
print(seen[k] - 1)
print(ways[k])
