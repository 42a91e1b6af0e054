"""Runs a student's game for `rwx check game --python`: play.py FILE [FUNCTION [TARGET]]."""

# ruff: noqa: S102, BLE001 (running the student's code, whatever it raises, is the whole point)
from __future__ import annotations

import datetime
import io
import os
import random
import sys
import time
import types
from pathlib import Path
from typing import Any

from hints import describe, find_function, parse, prepare

# terminal.rs knows these two bytes.
READING = "\x05"
RETURNED = "\x06"
TYPED, SCREEN = sys.stdin, sys.stdout
# rwx numbers the runs of one check from 1. It gives that number to Python as the seed for the order
# of a set, and we seed everything else with it.
RUN = int(os.environ["PYTHONHASHSEED"])


class Clock:
    """Stands in for `time.time`. It is the same in every check, and moves on as lines are typed,
    so a game that seeds from the clock gets new secrets as it would with a person."""

    now = 2e9 + RUN * 10_000

    @classmethod
    def time(cls) -> float:
        cls.now += 0.001
        return cls.now


class DateTime(datetime.datetime):
    @classmethod
    def now(cls, tz: Any = None) -> Any:
        return cls.fromtimestamp(Clock.time(), tz)


class Keyboard(io.StringIO):
    """Says when the game waits for a line, so that rwx knows that an answer is complete."""

    def readline(self, size: Any = -1) -> str:  # type: ignore[override]
        sys.stdout.flush()
        print(end=READING, file=SCREEN, flush=True)
        Clock.now += 0.125
        return TYPED.readline() or os._exit(1)

    def reconfigure(self, **_: Any) -> None:
        """The real input is in UTF-8 already."""


def make_repeatable() -> None:
    """Each run draws other random numbers, but the same ones whenever the check is repeated."""
    noise = random.Random(RUN)
    seed = random.Random.seed

    def seed_from_noise(self: random.Random, a: Any = None, version: int = 2) -> None:
        seed(self, noise.getrandbits(64) if a is None else a, version)

    shared = vars(random)["_inst"]
    random.Random.seed = seed_from_noise  # type: ignore[method-assign]
    vars(random).update(seed=shared.seed, _urandom=noise.randbytes)
    shared.seed()
    vars(os).update(urandom=noise.randbytes)
    vars(datetime).update(datetime=DateTime)
    vars(time).update(time=Clock.time, time_ns=lambda: int(Clock.time() * 1e9))


def run_file(path: Path) -> None:
    module = sys.modules["__main__"] = types.ModuleType("__main__")
    module.__file__ = str(path)
    exec(compile(parse(path), path, "exec"), vars(module))


def call(path: Path, name: str, arguments: list[str]) -> None:
    """After a game of Durdle, rwx may type another target, for a second call of the function."""
    function = find_function(path, name, len(arguments))
    value = function(*arguments)
    while arguments:
        print(RETURNED + repr(value)[:200], file=SCREEN)
        value = function(Keyboard().readline().strip())


def main() -> None:
    path, rest = Path(sys.argv[1]), sys.argv[2:]
    # The student may have a hints.py too.
    del sys.modules["hints"], sys.path[0]
    prepare(path)
    make_repeatable()
    sys.argv = [str(path)]
    sys.stdin, sys.stderr = Keyboard(), SCREEN
    try:
        if rest:
            call(path, rest[0], rest[1:])
        else:
            run_file(path)
    except Exception as error:
        sys.exit(f"\nException: {describe(error)}")


main()
