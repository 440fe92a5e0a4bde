from itertools import accumulate


def solution(profits: list[int]) -> int:
    return max(max(accumulate(profits[start:])) for start in range(len(profits)))
