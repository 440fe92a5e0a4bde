def solution(people: list[int], limit: int) -> int:
    """The first person goes alone, or with any other who fits."""
    if not people:
        return 0
    first, rest = people[0], people[1:]
    left = [rest[:at] + rest[at + 1 :] for at, other in enumerate(rest) if first + other <= limit]
    return 1 + min(solution(others, limit) for others in [rest, *left])
