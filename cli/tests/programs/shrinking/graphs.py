"""A directed graph of up to 100 edges."""

import random

n, m = random.randint(2, 20), random.randint(1, 100)
print(n, m)
for _ in range(m):
    print(*random.sample(range(1, n + 1), 2), random.randint(1, 100))
