"""A solution to hide-and-seek that passes the sample, and is wrong."""

from collections import deque

n, k = map(int, input().split())
seconds, ways = {n: 0}, {n: 1}
queue = deque([n])
while queue[0] != k:
    at = queue.popleft()
    for to in {at - 1, at + 1, 2 * at}:
        if 0 <= to <= 100000 and to not in seconds:
            seconds[to], ways[to] = seconds[at] + 1, 0
            queue.append(to)
        if seconds.get(to) == seconds[at] + 1:
            ways[to] += ways[at]
print(seconds[k])
print(ways[k])
