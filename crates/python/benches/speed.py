"""The package's speed targets, each as a ratio to a baseline: `python speed.py BINARY`."""

import multiprocessing
import random
import subprocess
import sys
import time
from collections.abc import Callable
from functools import partial
from typing import Any

import pyspiel

import gamesize

# Rounds go on for this long, so that each job meets a quiet moment of the machine.
SECONDS = 60


def report(name: str, target: str, baseline: Callable[[], Any], ours: Callable[[], Any]) -> None:
    """Runs the two in turn, and prints how many times as fast ours is at best."""
    best, end = [float("inf")] * 2, time.perf_counter() + SECONDS
    while time.perf_counter() < end:
        for place, job in enumerate((baseline, ours)):
            started = time.perf_counter()
            job()
            best[place] = min(best[place], time.perf_counter() - started)
    print(
        f"{name}: {best[0] / best[1]:.2f} times, target {target} ({best[0]:.2f} s, {best[1]:.2f} s)"
    )


def perft(state: Any, depth: int) -> int:
    """The calls that gamesize makes: the last ply is counted, not played."""
    actions = state.legal_actions()
    if depth == 1:
        return len(actions)
    return sum([perft(state.child(action), depth - 1) for action in actions])


def play(game: Any, games: int) -> None:
    """Random games, by the same calls."""
    for _ in range(games):
        state = game.new_initial_state()
        while actions := state.legal_actions():
            state = state.child(random.choice(actions))


def play_in(processes: int, game: Any, games: int) -> None:
    """Shares the games among processes, which shows what the machine's second core is worth."""
    fork = multiprocessing.get_context("fork")
    children = [
        fork.Process(target=play, args=(game, games // processes)) for _ in range(processes)
    ]
    for child in children:
        child.start()
    for child in children:
        child.join()


def main(binary: str) -> None:
    """Prints a line for each target."""
    words = [binary, "estimate", "hex:7", "--threads=1", "--quiet"]
    report(
        "estimate of Hex, built in, beside the binary",
        "0.95",
        lambda: subprocess.check_output(words),
        lambda: gamesize.estimate("hex:7", threads=1, quiet=True),
    )
    oware = pyspiel.load_game("oware")
    report(
        "perft of Oware, beside a Python loop",
        "1",
        lambda: [perft(oware.new_initial_state(), depth) for depth in range(1, 11)],
        lambda: gamesize.perft(oware, 10, threads=1, quiet=True),
    )
    board = pyspiel.load_game("pentago")
    report(
        "random games of Pentago, beside a Python loop",
        "1",
        lambda: play(board, 30_000),
        lambda: gamesize.estimate(
            board, depth=0, games=30_000, guide="none", threads=1, quiet=True
        ),
    )
    report(
        "a Python loop, two cores beside one",
        "none",
        lambda: play_in(1, board, 80_000),
        lambda: play_in(2, board, 80_000),
    )
    for guide in ("none", "learned"):
        report(
            f"estimate of Pentago, guide {guide}, two cores beside one",
            "1.7",
            partial(gamesize.estimate, board, guide=guide, samples=32768, threads=1, quiet=True),
            partial(gamesize.estimate, board, guide=guide, samples=32768, threads=2, quiet=True),
        )


if __name__ == "__main__":
    main(sys.argv[1])
