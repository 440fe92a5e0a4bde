"""The harness for a Python function: one JSON value on a line for each argument, and the result as JSON."""

from __future__ import annotations

import ast
import builtins
import json
import sys
from types import CodeType
from typing import Any

# LeetCode imports each of these, and every name in it. A later one's names win.
SUPPLIED = "string re datetime collections heapq bisect copy math random statistics itertools functools operator typing"
LEETCODE_RECURSION_LIMIT = 550_000
MOST_NODES = 2_000_000
CYCLE = "the returned nodes form a cycle"


class ListNode:
    def __init__(self, val: Any = 0, next: ListNode | None = None) -> None:
        self.val, self.next = val, next


class TreeNode:
    def __init__(self, val: Any = 0, left: TreeNode | None = None, right: TreeNode | None = None) -> None:
        self.val, self.left, self.right = val, left, right


def wrap(path: str, description: str) -> CodeType:
    """The source as a program. `description` is the site, the class or `-`, the name, and the types."""
    site, *signature = description.split()
    # As built-in names, these give way to any that the source defines.
    vars(builtins).update(supplied_names(site), ListNode=ListNode, TreeNode=TreeNode)
    if site == "leetcode":
        sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
    with open(path, "rb") as source:
        tree = ast.parse(source.read(), path)
    before, after = ast.parse(f"__call = __import__({__name__!r}).Call(globals())\n__call.finish(*{signature})").body
    futures = [at + 1 for at, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    tree.body.append(ast.increment_lineno(after, tree.body[-1].end_lineno or 0))
    tree.body.insert(max(futures, default=0), before)
    return compile(tree, path, "exec", dont_inherit=True)


def supplied_names(site: str) -> dict[str, Any]:
    names: dict[str, Any] = {}
    if site == "leetcode":
        for module in SUPPLIED.split():
            exec(f"from {module} import *", names)
        exec(f"import sys, {', '.join(SUPPLIED.split())}", names)
    return {name: value for name, value in names.items() if not hasattr(builtins, name)}


class Call:
    """Made before the source's own statements run, and finished after them."""

    def __init__(self, scope: dict[str, Any]) -> None:
        self.scope, self.lines, self.answer = scope, sys.stdin.readlines(), sys.stdout
        sys.stdout = sys.stderr
        # The sites import the file, so its `if __name__ == "__main__"` does not run.
        scope["__name__"] = "solution"
        sys.modules["solution"] = sys.modules["__main__"]

    def finish(self, owner: str, name: str, returns: str, *kinds: str) -> None:
        arguments = [self.build(json.loads(line), kinds[place]) for place, line in enumerate(self.lines)]
        function = self.scope[name] if owner == "-" else getattr(self.scope[owner](), name)
        result = function(*arguments)
        if returns == "nothing":
            result, returns = arguments[0], kinds[0]
        if hasattr(sys, "set_int_max_str_digits"):
            sys.set_int_max_str_digits(0)
        text = json.dumps(with_empty_nodes(result, returns), ensure_ascii=False, default=as_plain_value)
        self.answer.write(text + "\n")
        sys.stdout = self.answer

    def build(self, value: Any, kind: str) -> Any:
        if kind.endswith("[]"):
            return [self.build(item, kind[:-2]) for item in value] if "Node" in kind or "real" in kind else value
        if not kind.endswith("Node"):
            return float(value) if kind == "real" else value
        make = self.scope.get(kind) or getattr(builtins, kind)
        nodes = [None if item is None else make(item) for item in value]
        children = iter(nodes[1:])
        for node in nodes:
            for link in () if node is None else ("next",) if kind == "ListNode" else ("left", "right"):
                setattr(node, link, next(children, None))
        return nodes[0] if nodes else None


def with_empty_nodes(value: Any, kind: str) -> Any:
    if "Node[]" in kind and isinstance(value, list):
        return [with_empty_nodes(item, kind[:-2]) for item in value]
    return [] if value is None and kind.endswith("Node") else value


def as_plain_value(value: Any) -> Any:
    """What JSON can hold, in place of nodes, a generator, a set or another kind of number."""
    if hasattr(value, "val"):
        return node_values(value, ("next",) if not hasattr(value, "left") else ("left", "right"))
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__float__"):
        return int(value) if value == int(value) else float(value)
    return sorted(value) if isinstance(value, (set, frozenset)) else list(value)


def node_values(first: Any, links: tuple[str, ...]) -> list[Any]:
    nodes = [first]
    for node in nodes:
        nodes.extend(getattr(node, link) for link in links if node is not None)
        if len(nodes) > MOST_NODES:
            raise ValueError(CYCLE)
    while nodes[-1] is None:
        nodes.pop()
    return [None if node is None else node.val for node in nodes]
