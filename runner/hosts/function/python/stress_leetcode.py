"""The names that LeetCode imports for every solution."""

from __future__ import annotations

import ast
import builtins
import symtable
import sys

# Each of these, and every name in it. An earlier one's names win. The slowest to import come last.
SUPPLIED = [
    *("typing", "json", "sys", "io", "operator", "functools", "itertools", "math", "copy", "bisect", "heapq"),
    *("collections", "datetime", "re", "string", "random", "statistics"),
]
SORTED_CONTAINERS = {"SortedList", "SortedKeyList", "SortedDict", "SortedSet", "sortedcontainers"}
# With these, a program can use a name that its source does not show.
DYNAMIC = {"eval", "exec"}


def uses_sorted_containers(tree: ast.Module) -> bool:
    used = {node.id for node in ast.walk(tree) if isinstance(node, ast.Name)}
    own = {node.name for node in ast.walk(tree) if isinstance(node, ast.ClassDef)}
    return not SORTED_CONTAINERS.isdisjoint(used - own)


def global_names(scope: symtable.SymbolTable) -> set[str]:
    """Those that may be looked up among the built-in names."""
    symbols = [it for it in scope.get_symbols() if it.is_global() or not scope.is_optimized()]
    return {it.get_name() for it in symbols if it.is_referenced()}.union(*map(global_names, scope.get_children()))


def supply_names(text: bytes, tree: ast.Module) -> None:
    """Stops importing once the program has all that it names, since all of them take longer than a short search."""
    wanted = global_names(symtable.symtable(text.decode(), "", "exec"))
    needs_all = not wanted.isdisjoint(DYNAMIC) or "stress_trial" in sys.modules
    wanted -= {it.name for it in tree.body if isinstance(it, (ast.ClassDef, ast.FunctionDef))}
    modules = ["sortedcontainers"] * uses_sorted_containers(tree) + SUPPLIED
    for module in ("array", *modules):
        if needs_all or module in wanted:
            vars(builtins).setdefault(module, __import__(module))
    for module in modules:
        if not needs_all and wanted <= vars(builtins).keys():
            return
        names: dict[str, object] = {}
        exec(f"from {module} import *", names)
        vars(builtins).update({name: value for name, value in names.items() if name not in vars(builtins)})
