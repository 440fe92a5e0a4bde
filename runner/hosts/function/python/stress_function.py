"""The harness for a Python function: one JSON value on a line for each argument, and the result as JSON."""

from __future__ import annotations

import ast
import builtins
import json
import sys
import time
from types import CodeType

import stress_nodes as nodes
from stress_leetcode import supply_names

# `typing` is slow to import, and only the type checker needs it.
TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

LEETCODE_RECURSION_LIMIT = 550_000
# An input that starts like this holds many runs. `run/batch.rs` holds the other half.
BATCH_MARK = "#batch\n"
# After this long, the rest of a batch is left undone.
BATCH_NANOS = 50_000_000

# The source as it is, without the harness's statements.
plain_code: CodeType


def wrap(path: str, description: str) -> CodeType:
    """The source as a program. `build/harness/mod.rs` says what is in the description."""
    global plain_code
    with open(path, "rb") as source:
        text = source.read()
    tree = ast.parse(text, path)
    if "stress_trial" not in sys.modules:
        plain_code = compile(tree, path, "exec", dont_inherit=True)
    # As built-in names, these give way to any that the source defines.
    vars(builtins).update(ListNode=nodes.ListNode, TreeNode=nodes.TreeNode)
    vars(builtins).update(("Node", node) for name, node in nodes.NAMED_NODE.items() if f'"{name}"' in description)
    if json.loads(description)[0][0] == "LeetCode":
        supply_names(text, tree)
    start = f"__call = __import__({__name__!r}).Call(globals(), {description})"
    before, after = ast.parse(f"{start}\n__call.finish()").body
    futures = [at + 1 for at, node in enumerate(tree.body) if getattr(node, "module", "") == "__future__"]
    tree.body.append(ast.increment_lineno(after, tree.body[-1].end_lineno or 0))
    tree.body.insert(max(futures, default=0), before)
    return compile(tree, path, "exec", dont_inherit=True)


class Call:
    """Made before the source's own statements run, and finished after them."""

    def __init__(self, scope: dict[str, Any], description: list[list[str]]) -> None:
        (site, self.form, self.result_form, self.owner), self.signature, *methods = description
        self.methods = {name: types for name, *types in methods}
        needs_building = any(word in kind for kind in self.signature[1:] for word in ("Node", "Real", "Nothing"))
        self.is_plain = (self.form, self.result_form) == ("Plain", "Whole") and not needs_building and not methods
        self.scope, self.text, self.answer = scope, sys.stdin.read(), sys.stdout
        sys.stdout = sys.stderr
        # The sites import the file, so its `if __name__ == "__main__"` does not run.
        scope["__name__"] = "solution"
        sys.modules["solution"] = sys.modules["__main__"]
        if site == "LeetCode":
            sys.setrecursionlimit(LEETCODE_RECURSION_LIMIT)
            scope.update(stdout=sys.stderr, stderr=sys.stderr, setrecursionlimit=sys.setrecursionlimit)
        if self.text.startswith(BATCH_MARK):
            self.run_batch(self.text[len(BATCH_MARK) :].split("\n\n"))

    def finish(self) -> None:
        for text in self.text.split("\n\n"):
            self.answer.write(self.answer_to(text) + "\n")
        sys.stdout = self.answer

    def run_batch(self, texts: list[str]) -> None:
        """Runs the whole source anew for each input, and ends the program."""
        first_scope, settings, lines = self.scope, sys.modules["stress_reset"].Settings(), []
        started = now = time.perf_counter_ns()
        for text in texts:
            self.scope = first_scope.copy()
            try:
                exec(plain_code, self.scope)
                answer = self.answer_to(text)
            except (Exception, SystemExit):
                answer = ""
            settings.restore()
            before, now = now, time.perf_counter_ns()
            lines.append(f"{(now - before) // 1000} {answer}\n" if answer else "\n")
            if now - started > BATCH_NANOS:
                break
        self.answer.write("".join(lines))
        sys.stdout = self.answer
        sys.exit()

    def answer_to(self, text: str) -> str:
        values = [DECODER.raw_decode(line)[0] for line in text.split("\n") if line]
        return self.design(*values) if self.form == "Design" else self.call(values)

    def call(self, values: list[Any]) -> str:
        name, returns, *types = self.signature
        if self.is_plain:
            return printed(
                (getattr(self.scope[self.owner](), name) if self.owner else self.scope[name])(*values), returns
            )
        inputs = self.build_all(values, types)
        first, is_copied = inputs[0], returns in ("GraphNode", "RandomNode")
        originals = nodes.reachable(first) if is_copied or self.form == "Cycle" else []
        if self.form == "Cycle" and originals:
            originals[-1].next = originals[inputs[1]] if inputs[1] >= 0 else None
        elif self.form == "Intersection":
            inputs[2] = nodes.joined(*inputs[1:])
        arguments = {"Cycle": inputs[:1], "InnerNode": inputs[1:], "Intersection": inputs[1:3]}.get(self.form, inputs)
        solver = self.scope[self.owner]() if self.owner else None
        result = (getattr(solver, name) if self.owner else self.scope[name])(*arguments)

        for name in self.methods:
            result = (getattr(solver, name) if self.owner else self.scope[name])(result)
        if self.result_form == "Prefix":
            if not isinstance(result, int) or not 0 <= result <= len(first):
                raise ValueError(f"{result!r} is no count of the list's first items")
            return printed(first[:result], types[0])
        if self.result_form == "NodeValue":
            return printed(None if result is None else result.val, "Any")
        if self.result_form == "NodeIndex":
            return printed(-1 if result is None else originals.index(result), "Any")
        if is_copied:
            nodes.check_copy(result, originals)
        return printed(first, types[0]) if returns == "Nothing" else printed(result, returns)

    def design(self, names: list[str], arguments: list[list[Any]]) -> str:
        instance = self.scope[names[0]](*self.build_all(arguments[0], self.signature[2:]))
        answers = ["null"]
        for name, values in zip(names[1:], arguments[1:]):
            returns, *types = self.methods[name]
            result = getattr(instance, name)(*self.build_all(values, types))
            answers.append("null" if returns == "Nothing" else printed(result, returns))
        return f"[{', '.join(answers)}]"

    def build_all(self, values: list[Any], types: list[str]) -> list[Any]:
        built: list[Any] = []
        for value, kind in zip(values, types):
            built.append(nodes.find(built[0], value) if kind == "NodeValue" else self.build(value, kind))
        return built

    def build(self, value: Any, kind: str) -> Any:
        if kind.endswith("[]"):
            return [self.build(item, kind[:-2]) for item in value] if "Node" in kind or "Real" in kind else value
        if not kind.endswith("Node"):
            return float(value) if kind == "Real" else value
        name = "Node" if kind in nodes.NAMED_NODE else kind
        return nodes.build(value, kind, self.scope.get(name) or getattr(builtins, name))


def printed(value: Any, kind: str) -> str:
    if hasattr(sys, "set_int_max_str_digits"):
        sys.set_int_max_str_digits(0)
    # LeetCode takes 0 and 1 from a method that is declared to return a bool.
    if kind == "Boolean" and type(value) is int and value in (0, 1):
        value = bool(value)
    return str(value) if type(value) is int else ENCODER.encode(without_nodes(value, kind))


def without_nodes(value: Any, kind: str) -> Any:
    if "Node[]" in kind and isinstance(value, list):
        return [without_nodes(item, kind[:-2]) for item in value]
    is_a_node = kind.endswith("Node") and (value is None or hasattr(value, "val"))
    return nodes.written(value, kind) if is_a_node else value


def as_plain_value(value: Any) -> Any:
    """What JSON can hold, in place of nodes, a generator, a set or another kind of number."""
    if hasattr(value, "val"):
        return nodes.written(value, "TreeNode" if hasattr(value, "left") else "ListNode")
    if hasattr(value, "tolist"):
        return value.tolist()
    if hasattr(value, "__float__"):
        return int(value) if value == int(value) else float(value)
    return list(value)


DECODER = json.JSONDecoder()
ENCODER = json.JSONEncoder(ensure_ascii=False, default=as_plain_value)
