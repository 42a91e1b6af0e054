#!/usr/bin/env python3
"""A bot that plays RWX, alone or in a room. Its strategy is poor on purpose: improve choose_guess.

python3 bot.py --games 100
python3 bot.py --host 192.0.2.7 --join HK7MP2 Ann
python3 bot.py --host 192.0.2.7 --resume TOKEN
"""

import argparse
import socket
import sys
import time
from itertools import permutations

SECRETS = ["".join(digits) for digits in permutations("0123456789", 3)]


def get_hint(guess: str, secret: str) -> str:
    right = sum(g == s for g, s in zip(guess, secret))
    misplaced = sum(digit in guess for digit in secret) - right
    return "R" * right + "X" * misplaced or "W"


def choose_guess(history: list[tuple[str, str]]) -> str:
    """The exercise. Given this game's guesses and hints so far, return the next guess."""
    return next(s for s in SECRETS if all(get_hint(guess, s) == hint for guess, hint in history))


class Server:
    def __init__(self, address: tuple[str, int]) -> None:
        self.file = socket.create_connection(address).makefile("rw", encoding="utf-8")
        self.read()  # the greeting

    def read(self) -> list[str]:
        """The fields of the next line, without its text for people."""
        line = self.file.readline()
        if not line.endswith("\n") or line.startswith("BYE SHUTDOWN"):
            raise ConnectionError("the server closed the connection")
        if line.startswith(("BYE", "ERR")) and not line.startswith("ERR NO_ROUND"):
            sys.exit(line.strip())
        return line.split(" - ")[0].split()

    def ask(self, request: str) -> list[str]:
        """The reply to a request. In a room, events can come before it."""
        print(request, file=self.file, flush=True)
        while (reply := self.read())[0] == "EVENT":
            pass
        return reply


def play(server: Server, games: int, wins: list[int]) -> None:
    """Plays the open game, and more until there have been this many or the round is over."""
    for game in range(games):
        if game > 0 and server.ask("AGAIN Y")[0] != "GAME":
            break
        # After RESUME the game may have begun, and a guess that got no reply may have counted.
        rows = [server.read() for _ in range(int(server.ask("HISTORY")[2]))]
        history = [(row[0], row[1]) for row in rows]
        while (reply := server.ask(f"GUESS {(guess := choose_guess(history))}"))[0] == "HINT":
            history.append((guess, reply[1]))
        if reply[0] == "WIN":
            wins.append(int(reply[1]))


def play_round(address: tuple[str, int], request: str, wins: list[int]) -> None:
    """Plays one round, and comes back up to 30 times if the connection is lost."""
    has_entered = has_begun = False
    for tries_left in range(30, -1, -1):
        try:
            server = Server(address)
            reply, has_entered = server.ask(request), True
            if reply[0] == "JOINED":
                request = f"RESUME {reply[3]}"
                print(f"To come back, use --resume {reply.pop(3)}", flush=True)
            if reply[3] == "WAITING" and has_begun:
                return
            if reply[3] == "WAITING":
                print("This seat has no game to play. Waiting for the next round...", flush=True)
            if reply[3] == "BETWEEN":
                server.ask("AGAIN Y")
            else:
                while server.read()[:2] != ["EVENT", "ROUND"]:
                    pass
            has_begun = True
            return play(server, 1000, wins)  # no round has more
        except OSError:
            if not has_entered or tries_left == 0:
                raise
            time.sleep(1)


def main() -> None:
    parser = argparse.ArgumentParser(description="A bot that plays RWX.")
    parser.add_argument("--host", default="localhost")
    parser.add_argument("--port", type=int, default=7979)
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--games", type=int, default=10, help="play this many games alone")
    mode.add_argument("--join", nargs=2, metavar=("CODE", "NAME"), help="play a round in a room")
    mode.add_argument("--resume", metavar="TOKEN", help="play a round from a seat that you have")
    args = parser.parse_args()

    address = (args.host, args.port)
    wins: list[int] = []
    try:
        if args.join:
            play_round(address, f"JOIN {' '.join(args.join)}", wins)
        elif args.resume:
            play_round(address, f"RESUME {args.resume}", wins)
        else:
            server = Server(address)
            server.ask("PLAY RWX")
            play(server, args.games, wins)
    except OSError as error:
        sys.exit(f"{args.host} port {args.port}: {error}")
    print(f"Won {len(wins)} games, in {sum(wins) / max(len(wins), 1):.4f} guesses on average.")


if __name__ == "__main__":
    main()
