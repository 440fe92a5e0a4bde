"""Finds a package that a program needs and this Python lacks. That is trouble here, and no fault of the program."""

from __future__ import annotations

import ast
import importlib.machinery
import importlib.util
import os

from stress_program import PACKAGES


def missing_package(path: str, folder: str, is_from_leetcode: bool) -> str | None:
    """`folder` is the source's own, where a module may lie beside it."""
    with open(path, "rb") as source:
        tree = ast.parse(source.read())
    needed = set(imports(tree))
    if is_from_leetcode and __import__("stress_leetcode").uses_sorted_containers(tree):
        needed.add("sortedcontainers")
    for name in sorted(needed.intersection(PACKAGES)):
        if not (
            importlib.util.find_spec(name) or importlib.machinery.PathFinder.find_spec(name, [folder or os.curdir])
        ):
            return PACKAGES[name]
    return None


def imports(scope: ast.AST) -> list[str]:
    """Those in a `try` or an `if` are left out, since the program may do without them."""
    if isinstance(scope, ast.Import):
        return [alias.name.split(".")[0] for alias in scope.names]
    if isinstance(scope, ast.ImportFrom):
        return [(scope.module or "").split(".")[0]]
    is_entered = isinstance(scope, (ast.Module, ast.ClassDef, ast.FunctionDef))
    return [name for part in ast.iter_child_nodes(scope) for name in imports(part)] if is_entered else []
