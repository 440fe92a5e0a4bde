"""A correct solution to shark, as people usually write it."""

from collections import deque

n = int(input())
board = [list(map(int, input().split())) for _ in range(n)]
row, column = next((r, c) for r in range(n) for c in range(n) if board[r][c] == 9)
board[row][column] = 0
size, meals, seconds = 2, 0, 0


def nearest_meal() -> tuple[int, int, int] | None:
    dist = [[-1] * n for _ in range(n)]
    dist[row][column] = 0
    queue = deque([(row, column)])
    found = []
    while queue:
        r, c = queue.popleft()
        if 0 < board[r][c] < size:
            found.append((dist[r][c], r, c))
        for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)):
            if 0 <= y < n and 0 <= x < n and dist[y][x] < 0 and board[y][x] <= size:
                dist[y][x] = dist[r][c] + 1
                queue.append((y, x))
    return min(found, default=None)


while meal := nearest_meal():
    distance, row, column = meal
    seconds += distance
    board[row][column] = 0
    meals += 1
    if meals == size:
        size, meals = size + 1, 0
print(seconds)
