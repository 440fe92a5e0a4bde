"""Tells from the names in a program which of the interpreter's objects it can reach, and so could change."""

from __future__ import annotations

import builtins
import opcode
import sys
from collections.abc import Iterator
from types import CodeType, ModuleType

# Their public functions keep nothing between calls, or nothing that shows in a result.
PURE_MODULES = {
    *("__future__", "abc", "array", "bisect", "cmath", "collections", "collections.abc", "copy", "dataclasses"),
    *("datetime", "enum", "fractions", "functools", "heapq", "itertools", "json", "math", "numbers", "operator"),
    *("pprint", "queue", "re", "statistics", "string", "typing"),
}
# Of these modules, a program may use only what is harmless or is reset for each run.
HARMLESS_NAMES = {
    "io": {"BufferedReader", "BufferedWriter", "BytesIO", "FileIO", "IOBase", "StringIO", "TextIOWrapper", "open"},
    "os": {"fstat", "read", "write"},
    "sys": {
        *("argv", "exit", "float_info", "getrecursionlimit", "getsizeof", "intern", "maxsize", "platform"),
        *("set_int_max_str_digits", "setrecursionlimit", "stderr", "stdin", "stdout", "version", "version_info"),
    },
}
# With these, a program can reach what it does not name, or state that no dictionary shows.
ESCAPES = {
    *("__base__", "__bases__", "__builtins__", "__class__", "__closure__", "__code__", "__defaults__", "__dict__"),
    *("__func__", "__globals__", "__import__", "__loader__", "__mro__", "__self__", "__spec__", "__subclasses__"),
    *("BasicContext", "DefaultContext", "ExtendedContext", "attrgetter", "breakpoint", "delattr", "eval", "exec"),
    *("getattr", "gi_frame", "globals", "help", "locals", "methodcaller", "setattr", "tb_frame", "vars"),
}
DESCRIPTOR_USERS = {"FileIO", "open"}
# With these, freeing an object can print.
FINALIZERS = {*DESCRIPTOR_USERS, "BufferedWriter", "TextIOWrapper", "__del__", "detach"}
# Only with these can a program leave a trace in a standard stream that is still open.
STREAM_CHANGERS = {*FINALIZERS, "BufferedReader", "os", "raw", "reconfigure", "seek", "tell"}
GENERATOR = 0x20
IMPORT_NAME = opcode.opmap["IMPORT_NAME"]


def with_nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from with_nested(constant)


def imports(code: CodeType) -> Iterator[str]:
    """Each instruction is two bytes, and EXTENDED_ARG holds the high bytes of the next one's argument."""
    high_bytes = 0
    for operation, low_byte in zip(code.co_code[::2], code.co_code[1::2]):
        if operation == IMPORT_NAME:
            yield code.co_names[high_bytes | low_byte]
        high_bytes = (high_bytes | low_byte) << 8 if operation == opcode.EXTENDED_ARG else 0


class Reach:
    """What a program that may stay in the process can reach."""

    def __init__(self, names: set[str], is_seeded: bool) -> None:
        self.names = names
        # A solution's own randomness would look like a trace of an earlier run.
        self.known_modules = {*PURE_MODULES, *HARMLESS_NAMES, "builtins", "decimal", *["random"] * is_seeded}
        self.modules: list[ModuleType] = []
        self.objects: list[object] = []
        self.uses_descriptors = not names.isdisjoint(DESCRIPTOR_USERS)
        self.changes_streams = not names.isdisjoint(STREAM_CHANGERS)
        self.may_print_as_it_ends = not names.isdisjoint(FINALIZERS)

    @staticmethod
    def of(source: CodeType, is_seeded: bool) -> Reach | None:
        """`None` if the program could change something that would not be noticed."""
        codes = list(with_nested(source))
        reach = Reach({name for code in codes for name in code.co_names}, is_seeded)
        # A generator's `finally` runs when it is freed.
        reach.may_print_as_it_ends |= any(it.co_flags & GENERATOR and it.co_name != "<genexpr>" for it in codes)
        imported = {name for code in codes for name in imports(code)}
        if not reach.names.isdisjoint(ESCAPES) or not imported <= reach.known_modules:
            return None
        modules = [builtins, *(__import__(name) for name in sorted(imported))]
        return reach if all(map(reach.add_module, modules)) else None

    def add_module(self, module: ModuleType) -> bool:
        if module in self.modules:
            return True
        self.modules.append(module)
        self.objects.append(module)
        used = {name for name in self.names.intersection(vars(module)) if not name.endswith("__") and name != "_"}
        if module.__name__ not in self.known_modules or not used <= HARMLESS_NAMES.get(module.__name__, used):
            return False
        if module is sys:
            used -= {"argv", "stderr", "stdin", "stdout"}
        return all(not name.startswith("_") and self.add(vars(module)[name]) for name in used)

    def add(self, value: object) -> bool:
        if isinstance(value, ModuleType):
            return self.add_module(value)
        if hasattr(value, "__dict__"):
            self.objects.append(value)
        is_random = getattr(value, "__module__", None) == "random" and "random" not in self.known_modules
        return not is_random and not isinstance(value, (list, dict, set, bytearray))
