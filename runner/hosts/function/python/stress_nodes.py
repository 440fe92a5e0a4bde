"""LeetCode's linked structures, and the lists that they are written as."""

from __future__ import annotations

# `typing` is slow to import, and only the type checker needs it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MOST_NODES = 2_000_000
CYCLE = "the returned nodes form a cycle"
SHARED = "the copy shares a node with the original"
LINKS = {"ListNode": ("next",), "TreeNode": ("left", "right"), "NextNode": ("left", "right")}


class ListNode:
    def __init__(self, val: Any = 0, next: Any = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None) -> None:
        self.val, self.left, self.right = val, left, right


class NextNode:
    def __init__(self, val: Any = 0, left: Any = None, right: Any = None, next: Any = None) -> None:
        self.val, self.left, self.right, self.next = val, left, right, next


class NaryNode:
    def __init__(self, val: Any = None, children: Any = None) -> None:
        self.val, self.children = val, [] if children is None else children


class GraphNode:
    def __init__(self, val: Any = 0, neighbors: Any = None) -> None:
        self.val, self.neighbors = val, [] if neighbors is None else neighbors


class RandomNode:
    def __init__(self, x: Any, next: Any = None, random: Any = None) -> None:
        self.val, self.next, self.random = x, next, random


# A source calls each of these `Node`.
NAMED_NODE = {node.__name__: node for node in (NextNode, NaryNode, GraphNode, RandomNode)}


def build(items: list[Any], kind: str, make: Any) -> Any:
    if kind == "GraphNode":
        nodes = [make(place + 1) for place in range(len(items))]
        for node, row in zip(nodes, items):
            node.neighbors = [nodes[number - 1] for number in row]
    elif kind == "RandomNode":
        nodes = [make(value) for value, _ in items]
        for node, after, (_, place) in zip(nodes, [*nodes[1:], None], items):
            node.next, node.random = after, None if place is None else nodes[place]
    else:
        nodes = [None if item is None else make(item) for item in items]
        children = iter(nodes[2:] if kind == "NaryNode" else nodes[1:])
        for node in (node for node in nodes if node is not None):
            if kind == "NaryNode":
                node.children = list(iter(lambda: next(children, None), None))
            for link in LINKS.get(kind, ()):
                setattr(node, link, next(children, None))
    return nodes[0] if nodes else None


def written(first: Any, kind: str) -> list[Any]:
    if kind == "GraphNode":
        return [[it.val for it in node.neighbors] for node in sorted(reachable(first), key=lambda node: node.val)]
    if kind == "RandomNode":
        chain = in_level_order(first, "ListNode")
        places = {id(node): place for place, node in enumerate(chain)}
        return [[node.val, None if node.random is None else places.get(id(node.random), -1)] for node in chain]
    nodes = by_next_links(first) if kind == "NextNode" else in_level_order(first, kind)
    return [None if node is None else node.val for node in nodes]


def in_level_order(first: Any, kind: str) -> list[Any]:
    nodes = [first, None] if kind == "NaryNode" else [first]
    for node in nodes:
        if node is not None and kind == "NaryNode":
            nodes.extend([*(node.children or ()), None])
        elif node is not None:
            nodes.extend(getattr(node, link) for link in LINKS[kind])
        if len(nodes) > MOST_NODES:
            raise ValueError(CYCLE)
    while nodes and nodes[-1] is None:
        nodes.pop()
    return nodes


def by_next_links(first: Any) -> list[Any]:
    """Each level as its first node leads through it, and then `None`."""
    nodes: list[Any] = []
    while first is not None:
        level = in_level_order(first, "ListNode")
        nodes += [*level, None]
        first = next((it for node in level for it in (node.left, node.right) if it is not None), None)
        if len(nodes) > MOST_NODES:
            raise ValueError(CYCLE)
    return nodes


def reachable(first: Any) -> list[Any]:
    """Each node once. Those of a list are in their order."""
    nodes, seen = [] if first is None else [first], {id(first), id(None)}
    for node in nodes:
        links = [getattr(node, link, None) for link in ("next", "left", "right", "random")]
        for linked in [*links, *getattr(node, "neighbors", ())]:
            if id(linked) not in seen:
                seen.add(id(linked))
                nodes.append(linked)
    return nodes


def find(first: Any, value: int) -> Any:
    return next(node for node in reachable(first) if node.val == value)


def joined(first: Any, second: Any, own_in_first: int, own_in_second: int) -> Any:
    """The second list, made to end in the first one's nodes."""
    shared = [*reachable(first), None][own_in_first]
    if not own_in_second:
        return shared
    reachable(second)[own_in_second - 1].next = shared
    return second


def check_copy(copy: Any, originals: list[Any]) -> None:
    if not set(map(id, originals)).isdisjoint(map(id, reachable(copy))):
        raise ValueError(SHARED)
