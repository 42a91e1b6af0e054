"""A right solution of both sheets. `rwx check --python` judges it before any student's work."""

import random
import re


def get_hint(guess: str, target: str) -> str:
    letters = ["R" if g == t else "X" for g, t in zip(guess, target) if t in guess]
    return "".join(sorted(letters)) or "W"


def durdle_match(guess: str, target: str) -> str:
    return "".join("G" if g == t else "Y" if g in target else "B" for g, t in zip(guess, target))


def ask(prompt: str, pattern: str) -> str:
    while not re.fullmatch(pattern, line := input(prompt)):
        print("Invalid guess.")
    return line


def durdle_game(target: str) -> int:
    print(f"The word has {len(target)} letters.")
    count, guess = 0, ""
    while guess != target:
        guess = ask("Guess: ", "[a-z]" * len(target))
        count += 1
        print(durdle_match(guess, target))
    print(f"Found in {count} guesses.")
    return count


def rwx_game() -> str:
    secret = "".join(random.sample("0123456789", 3))
    for misses in range(22):
        guess = ask("Guess: ", "[0-9]{3}")
        if guess == secret:
            return f"Won in {misses + 1} guesses, for {10000 * 0.9**misses:.2f} points."
        print(get_hint(guess, secret))
    return f"Lost after 22 guesses. It was {secret}."


if __name__ == "__main__":
    print(rwx_game())
    while ask("Again (Y/N)? ", "[YNyn]") in "Yy":
        print(rwx_game())
