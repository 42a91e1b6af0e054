"""Runs a student's game for `rwx check game --python`: play.py FILE [FUNCTION [TARGET]]."""

import contextlib
import io
import runpy
import sys
from pathlib import Path
from typing import Any

from hints import find_function, missing_module, prepare

# terminal.rs knows these two bytes.
READING = "\x05"
RETURNED = "\x06"


class Keyboard(io.StringIO):
    """Says when the game waits for a line, so that rwx knows that an answer is complete."""

    def readline(self, size: Any = -1) -> str:  # type: ignore[override]
        print(end=READING, flush=True)
        return TYPED.readline()


TYPED = sys.stdin
path = Path(sys.argv[1])
call = sys.argv[2:]
prepare(path)
sys.argv = [str(path)]
sys.stdin = Keyboard()
try:
    if call:
        # A remark on what was passed over is not the game's own output.
        with contextlib.redirect_stderr(io.StringIO()):
            function = find_function(path, call[0], len(call) - 1)
        sys.stderr = sys.stdout
        print(RETURNED + repr(function(*call[1:]))[:200])
    else:
        sys.stderr = sys.stdout
        runpy.run_path(str(path), run_name="__main__")
except Exception as error:
    explanation = missing_module(error)
    if explanation is None:
        raise
    print(explanation)
