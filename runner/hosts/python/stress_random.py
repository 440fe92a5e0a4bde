"""Makes a generator's use of `random` reproducible, and records or replays its draws.

src/draws.rs describes the two files.
"""

from __future__ import annotations

import _random
import atexit
import itertools
import os
import random
from array import array
from collections.abc import Callable, Iterator

# A draw is one 64-bit word on file, so a wider one is kept as several.
WORD = 1 << 62
FLOAT_STEPS = 1 << 53


def replace(name: str, method: Callable[..., object]) -> None:
    """Replaces a method of every `Random`, and the module's function of that name."""
    setattr(random.Random, name, method)
    if hasattr(random, name):
        setattr(random, name, getattr(vars(random)["_inst"], name))


class Tape:
    """The draws of one run."""

    def __init__(self) -> None:
        with open("stress-script", "rb") as file:
            words = iter(array("Q", file.read()))
        self.replays, tail, self.draws_left = next(words), next(words), next(words)
        self.script = words
        self.tail = _random.Random(tail)
        self.entries = array("Q")

    def draw(self, natural: int, largest: int) -> int:
        if largest >= WORD:
            high = self.draw(natural // WORD, largest // WORD)
            return min(high * WORD + self.draw(natural % WORD, WORD - 1), largest)
        if self.draws_left == 0:
            os._exit(1)
        self.draws_left -= 1
        value = next(self.script, None) if self.replays else natural
        if value is None:
            value = self.tail.getrandbits(64) % (largest + 1)
        value = min(value, largest)
        self.entries.extend((value, largest))
        return value

    def save(self) -> None:
        with open("stress-record", "wb") as file:
            file.write(self.entries)


class Run:
    """What starts afresh with each run."""

    records = False
    seeds: Iterator[int]
    tape: Tape


def install(records: bool) -> None:
    """Takes from the case's seed whatever `random` would take from the system."""
    real_seed = random.Random.seed

    def seed(self: random.Random, a: int | None = None, version: int = 2) -> None:
        real_seed(self, next(Run.seeds) if a is None else a, version)

    replace("seed", seed)
    Run.records = records
    if records:
        record()


def begin(case_seed: int) -> None:
    Run.seeds = itertools.count(case_seed, 10**9)
    random.seed()
    if Run.records:
        Run.tape = Tape()
        atexit.register(Run.tape.save)


def record() -> None:
    """Routes the three methods that all of `random` rests on through a tape."""
    real_bits, real_float = _random.Random.getrandbits, _random.Random.random

    def below(self: random.Random, count: int) -> int:
        if count <= 0:
            return 0
        candidates = (real_bits(self, count.bit_length()) for _ in itertools.count())
        return Run.tape.draw(next(bits for bits in candidates if bits < count), count - 1)

    def bits(self: random.Random, width: int) -> int:
        return Run.tape.draw(real_bits(self, width), (1 << width) - 1)

    def fraction(self: random.Random) -> float:
        return Run.tape.draw(int(real_float(self) * FLOAT_STEPS), FLOAT_STEPS - 1) / FLOAT_STEPS

    replace("_randbelow", below)
    replace("getrandbits", bits)
    replace("random", fraction)
