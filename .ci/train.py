"""Plays what a school plays, so that the compiler learns which code is hot."""

import random
import signal
from pathlib import Path

from server import Connection, Server

WORDS = ["about", "crane", "house", "light", "money", "plant", "river", "sound"]


def play_rwx(player: Connection, chance: random.Random, secret: str, in_flight: int) -> None:
    """Sixteen games, won on any guess or lost."""
    requests = []
    for _ in range(16):
        misses = [f"{(int(secret) + chance.randrange(1, 1000)) % 1000:03}" for _ in range(22)]
        guesses = (misses[: chance.randrange(23)] + [secret])[:22]
        requests += [f"GUESS {guess}" for guess in guesses] + ["AGAIN Y"]
    for start in range(0, len(requests), in_flight):
        burst = requests[start : start + in_flight]
        player.send(*burst)
        replies = [player.read()[0] for _ in burst]
        assert "ERR" not in replies


def play_alone(server: Server, chance: random.Random) -> None:
    # The coach's loops run so often that, with fewer games, a game would not count as hot.
    for in_flight in [1] * 100 + [16] * 1500:
        player = server.connect()
        play_rwx(player, chance, "407", in_flight)
        player.ask("PLAY DURDLE YELLOW", "GAME")
        for word in chance.sample(WORDS, 5):
            player.ask(f"GUESS {word}", "HINT")
        player.ask("GUESS trick", "WIN")
        player.close()


def hold_a_lesson(server: Server, chance: random.Random) -> None:
    host = server.connect()
    _, code, key = host.ask("HOST", "ROOM")
    students = [server.connect() for _ in range(30)]
    for number, student in enumerate(students):
        student.ask(f"JOIN {code} Student{number}", "JOINED")
    for options in ["RWX", "RWX SKILL", "DURDLE YELLOW OWN"] * 3:
        host.ask(f"START {options}", "OK")
        for student in students:
            # Neither kind of guess can win, so each game takes all of them.
            for _ in range(6):
                word = f"{chance.choice(WORDS)[:4]}q"
                digits = f"{chance.randrange(10) * 11:02}{chance.randrange(10)}"
                student.ask(f"GUESS {word if 'DURDLE' in options else digits}", "HINT")
                student.ask("STATUS", "LIST")
                student.ask("HISTORY", "LIST")
            student.ask("GIVEUP", "LOSE")
            host.ask("SEATS", "LIST")
            server.fetch(f"/room/{code}/board.json")
        host.ask("END", "OK")
        for student in students[:3]:
            student.ask("REVIEW ALL", "LIST")
            student.ask("BOARD", "LIST")
        for route in ["grid.json", "grades.csv", "guesses.csv"]:
            server.fetch(f"/room/{code}/{route}", key)


def train(program: Path, folder: Path) -> None:
    chance = random.Random(1)
    with Server([str(program), "--secret", "407", "--word", "trick"], folder) as server:
        play_alone(server, chance)
        hold_a_lesson(server, chance)
        # The counts are written only when the program ends by itself.
        server.process.send_signal(signal.SIGTERM)
        server.process.wait()
