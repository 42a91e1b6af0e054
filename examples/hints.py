#!/usr/bin/env python3
"""Lets rwx judge a function in a Python file. `rwx check hints --python FILE` has this built in.

rwx check hints -- python3 hints.py homework.py [FUNCTION]
"""

# ruff: noqa: S102, BLE001 (running the student's code, whatever it raises, is the whole point)
from __future__ import annotations

import ast
import inspect
import io
import os
import re
import sys
import threading
import time
import traceback
import types
from collections.abc import Callable
from pathlib import Path
from typing import Any

# For each name that a statement would have set, why that statement was passed over.
UNSET: dict[str, str] = {}


class NoInput(io.StringIO):
    """An input on which a reader waits for ever. An exception would not do, since a bare
    `except:` in a loop catches it and asks again."""

    def __init__(self, stopped: threading.Event) -> None:
        super().__init__()
        self.stopped = stopped

    def readline(self, size: Any = -1) -> str:  # type: ignore[override]
        self.stopped.set()
        threading.Event().wait()
        return ""

    read = readline


def describe(error: BaseException) -> str:
    """One line, from which rwx tells a student's bug from a file or module that is not here."""
    unknown = re.match(r"name '(\w+)'", str(error)) if isinstance(error, NameError) else None
    if unknown and (cause := why_unset(unknown[1])):
        return cause
    text = f"{type(error).__name__}: {error}"
    frames = traceback.walk_tb(error.__traceback__)
    places = [(Path(frame.f_code.co_filename), line) for frame, line in frames]
    own = [(path, line) for path, line in places if str(path.parent) == sys.path[0]]
    if own and not isinstance(error, SyntaxError):
        text += f" ({own[-1][0].name}, line {own[-1][1]})"
    return text


def why_unset(name: str) -> str | None:
    return UNSET.get(name) or UNSET.get("*")


def parse(path: Path) -> ast.Module:
    source = path.read_bytes()
    # This is looked for in the text, since a bare `except:` around raw_input would loop for ever.
    old = re.search(rb"(?m)^[^#\n]*\b(raw_input|xrange)\(", source)
    if old and not re.search(rb"\b(raw_input|xrange) *=|NameError", source):
        raise SyntaxError(f"{old[1].decode()} is from Python 2 ({path.name})")
    return ast.parse(source, path.name)


def run_until_it_asks(code: types.CodeType, line: int, names: dict[str, Any]) -> str | None:
    """Returns why the code did not run to its end, unless it did."""
    stopped = threading.Event()
    cause: list[str | None] = [f"the function needs line {line}, which waits for input"]

    def run() -> None:
        try:
            exec(code, names)
            cause[0] = None
        except BaseException as error:
            cause[0] = describe(error)
        stopped.set()

    sys.stdin = NoInput(stopped)
    threading.Thread(target=run, daemon=True).start()
    stopped.wait()
    return cause[0]


def load(path: Path, name: str) -> None:
    """Imports a file a statement at a time, leaving any that fails or waits for input. So a game
    that starts on import, or a missing word list, does not hide the functions around it."""
    module = sys.modules[name] = types.ModuleType(name)
    module.__file__ = str(path)
    for statement in parse(path).body:
        for imported in modules_in(statement):
            sibling = path.with_name(f"{imported}.py")
            if imported not in sys.modules and sibling.is_file():
                load(sibling, imported)
        code = compile(ast.Module([statement], []), path, "exec")
        if cause := run_until_it_asks(code, statement.lineno, vars(module)):
            for part in ast.walk(statement):
                if isinstance(part, ast.alias):
                    UNSET.setdefault(part.asname or part.name.split(".")[0], cause)
                elif isinstance(part, ast.Name) and isinstance(part.ctx, ast.Store):
                    UNSET.setdefault(part.id, cause)


def modules_in(statement: ast.stmt) -> list[str]:
    if isinstance(statement, ast.Import):
        return [alias.name for alias in statement.names]
    return [statement.module or ""] if isinstance(statement, ast.ImportFrom) else []


def find_function(path: Path, name: str, arguments: int) -> Callable[..., Any]:
    """Ends the program if neither the file nor one that it imports has the function. rwx knows
    the line that begins with !missing."""
    stdin, stdout = sys.stdin, sys.stdout
    try:
        with open(os.devnull, "w", encoding="utf-8") as sys.stdout:
            load(path, "handed_in")
    except (SyntaxError, ValueError) as error:
        sys.exit(describe(error))
    finally:
        sys.stdin, sys.stdout = stdin, stdout
    names: dict[str, Any] = {}
    for module in [*sys.modules.values(), sys.modules["handed_in"]]:
        file = getattr(module, "__file__", None) or ""
        if file.startswith(sys.path[0]) and file != __file__ and "site-packages" not in file:
            names.update(vars(module))
    if not callable(names.get(name)):
        if cause := why_unset(name):
            sys.exit(cause)
        others = [other for other, value in names.items() if isinstance(value, types.FunctionType)]
        found = ", ".join(others) or "none"
        print(f"!missing no function called {name} at the top level; it has {found}")
        sys.exit()
    function: Callable[..., Any] = names[name]
    try:
        inspect.signature(function).bind(*range(arguments))
    except TypeError:
        print(f"!missing {name}{inspect.signature(function)}, which has other parameters")
        sys.exit()
    return function


def prepare(path: Path) -> None:
    """The file finds its siblings, and its pauses for effect take no time."""
    sys.path.insert(0, str(path.parent))
    time.sleep = lambda _: None


def answer(function: Callable[..., Any], pair: str, printed: io.StringIO) -> str:
    """One line: what the function returned, or after a ! what it did instead."""
    try:
        value = function(*pair.split())
    except BaseException as error:
        value = f"!raised {describe(error)}"
    if value is None and printed.tell():
        value = f"!printed {printed.getvalue()[:200]}"
    elif isinstance(value, (list, tuple)):
        value = f"!list {value!r}"
    elif not isinstance(value, str):
        value = f"!returned {value!r}"
    if printed.tell():
        printed.seek(0)
        printed.truncate()
    return str(value[:1000].replace("\n", " "))


def main() -> None:
    if len(sys.argv) not in (2, 3):
        sys.exit(__doc__)
    path = Path(sys.argv[1]).absolute()
    prepare(path)
    function = find_function(path, sys.argv[2] if len(sys.argv) == 3 else "get_hint", 2)
    pairs = sys.stdin
    printed = sys.stdout = io.StringIO()
    sys.stdin = io.StringIO()
    with open(1, "w", encoding="utf-8", errors="replace", closefd=False) as hints:
        hints.writelines(answer(function, pair, printed) + "\n" for pair in pairs)


if __name__ == "__main__":
    main()
