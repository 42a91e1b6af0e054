#!/usr/bin/env python3
"""Measures how many faulty games `rwx check game` catches. docs/performance.md has the method.

    benches/mutants/measure.py RWX [FOLDER]

It needs `mutate`, from `pip install universalmutator==1.14.1`. FOLDER, which must not exist yet,
keeps the mutants and their feedback.
"""

import csv
import shutil
import subprocess
import sys
import tempfile
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

HERE = Path(__file__).resolve().parent
SAMPLES = HERE.parent.parent / "tests/fixtures/homework"
SOLUTIONS = {
    "rwx": ["functions", "script", "class"],
    "durdle": ["loops", "compact", "recursive"],
}
ORACLE_SECONDS = 20


def make_mutants(game: str, folder: Path) -> list[Path]:
    """The right solutions are among those returned."""
    mutants = folder / game
    mutants.mkdir()
    for style in SOLUTIONS[game]:
        solution = shutil.copy(SAMPLES / f"{game}_ok_{style}.py", folder)
        command = ["mutate", str(solution), "--mutantDir", game]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
        shutil.copy(solution, mutants)
    return sorted(mutants.glob("*.py"))


def fault_of(game: str, mutant: Path) -> str:
    """How a mutant breaks the sheet, according to oracle.py. It is empty if the mutant is right."""
    command = [sys.executable, str(HERE / "oracle.py"), game, str(mutant)]
    oracle = subprocess.run(command, capture_output=True, timeout=ORACLE_SECONDS, check=True)
    return oracle.stdout.decode().strip()


def outcomes(rwx: str, game: str, folder: Path) -> dict[str, str]:
    """What the checker makes of each mutant."""
    marks = folder / f"{game}.csv"
    command = [rwx, "check", "game", game, "--python", "{submission}", "--timeout", "2"]
    command += ["--each", str(folder / game), "--output", str(marks)]
    subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    with marks.open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file))[1:]

    def outcome(grade: str, stages: list[str]) -> str:
        if grade:
            return "full marks" if grade == "100.00" else "lost a stage"
        return "lost a stage, and listed for a person" if "0" in stages else "listed for a person"

    return {name: outcome(grade, stages) for name, grade, *stages, _ in rows}


def measure(rwx: str, folder: Path) -> None:
    for game in SOLUTIONS:
        mutants = make_mutants(game, folder)
        with ThreadPoolExecutor(2) as pool:
            faults = list(pool.map(fault_of, [game] * len(mutants), mutants))
        judged = outcomes(rwx, game, folder)
        counts: Counter[tuple[str, str]] = Counter()
        for mutant, fault in zip(mutants, faults):
            outcome = judged[mutant.name]
            is_expected = outcome.startswith("lost") if fault else outcome == "full marks"
            if not is_expected:
                print(f"{mutant.name}: {outcome}; {fault or 'it keeps the sheet'}")
            if ".mutant." in mutant.name:
                counts["break the sheet" if fault else "keep the sheet", outcome] += 1
        for (kind, outcome), count in sorted(counts.items()):
            print(f"{game}: {count:4} mutants that {kind}: {outcome}", flush=True)


def main() -> None:
    if len(sys.argv) == 3:
        Path(sys.argv[2]).mkdir()
        measure(sys.argv[1], Path(sys.argv[2]).resolve())
    elif len(sys.argv) == 2:
        with tempfile.TemporaryDirectory() as folder:
            measure(sys.argv[1], Path(folder))
    else:
        sys.exit(__doc__)


if __name__ == "__main__":
    main()
