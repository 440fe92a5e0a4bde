def solution(profits: list[int]) -> int:
    best = 0
    current = 0
    for profit in profits:
        current = max(profit, current + profit)
        best = max(best, current)
    return best
