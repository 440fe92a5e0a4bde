"""A correct solution to bread, as people usually write it."""

from collections import deque

Cell = tuple[int, int]

n, m = map(int, input().split())
board = [list(map(int, input().split())) for _ in range(n)]
camps = [(r, c) for r in range(n) for c in range(n) if board[r][c] == 1]
stores = [(r - 1, c - 1) for r, c in (map(int, input().split()) for _ in range(m))]
closed: set[Cell] = set()
people: list[Cell] = []


def neighbours(cell: Cell) -> list[Cell]:
    r, c = cell
    return [(y, x) for y, x in ((r - 1, c), (r, c - 1), (r, c + 1), (r + 1, c)) if 0 <= y < n and 0 <= x < n]


def distances(store: Cell) -> dict[Cell, int]:
    dist = {store: 0}
    queue = deque([store])
    while queue:
        cell = queue.popleft()
        for other in neighbours(cell):
            if other not in dist and other not in closed:
                dist[other] = dist[cell] + 1
                queue.append(other)
    return dist


def nearest(cells: list[Cell], store: Cell) -> Cell:
    dist = distances(store)
    return min(cells, key=lambda cell: dist.get(cell, n * n))


minute = 0
while people != stores:
    minute += 1
    for i, person in enumerate(people):
        if person != stores[i]:
            people[i] = nearest(neighbours(person), stores[i])
    for i, person in enumerate(people):
        if person == stores[i]:
            closed.add(person)
    if minute <= m:
        camp = nearest(camps, stores[minute - 1])
        camps.remove(camp)
        closed.add(camp)
        people.append(camp)
print(minute)
