"""Prints a shark board of side 2 to 6, from the seed in its first argument."""

import random
import sys

random.seed(int(sys.argv[1]))
n = random.randint(2, 6)
board = [[random.choice((0, random.randint(1, 6))) for _ in range(n)] for _ in range(n)]
board[random.randrange(n)][random.randrange(n)] = 9
print(n)
for row in board:
    print(*row)
