#!/usr/bin/env python3
"""Lets rwx judge the function get_hint(guess, target) in a Python file.

rwx check hints -- python3 hints.py homework.py
"""

# ruff: noqa: S102 (running the student's code is the whole point)
import ast
import contextlib
import io
import sys
from pathlib import Path
from typing import Any

if len(sys.argv) != 2:
    sys.exit(__doc__)
path = Path(sys.argv[1])
sys.path.insert(0, str(path.parent))

# The file's own input() finds nothing, and what it prints is not taken for a hint.
pairs, hints = sys.stdin, sys.stdout
sys.stdin, sys.stdout = io.StringIO(), sys.stderr

# The file may start its game as soon as it is imported, so only its definitions are run.
names: dict[str, Any] = {"__name__": "builtins", "__file__": str(path)}
for statement in ast.parse(path.read_bytes(), path).body:
    code = compile(ast.Module([statement], []), path, "exec")
    if isinstance(statement, (ast.Import, ast.ImportFrom, ast.FunctionDef, ast.ClassDef)):
        exec(code, names)
    elif isinstance(statement, (ast.Assign, ast.AnnAssign)):
        with contextlib.suppress(Exception):  # such as guess = input()
            exec(code, names)

if "get_hint" not in names:
    sys.exit(f"{path} has no function called get_hint.")
for pair in pairs:
    print(names["get_hint"](*pair.split()), file=hints)
