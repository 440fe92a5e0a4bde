"""The generator: an array of up to 200 numbers."""

import random

n = random.randint(1, 200)
print(n)
print(*(random.randint(-100, 100) for _ in range(n)))
