"""From OpenSpiel to a table for a paper: `python five_games.py [SAMPLES]` fills five-games/."""

import random
import sys
from typing import Any

import pyspiel

import gamesize


def card_play(name: str, cards: int) -> Any:
    """A random deal of a game, just before the first of its last `cards` actions."""
    draws, line = random.Random(1), [pyspiel.load_game(name).new_initial_state()]
    while not line[-1].is_terminal():
        line.append(line[-1].child(draws.choice(line[-1].legal_actions())))
    return line[-1 - cards]


# Breakthrough's tree takes millions of lines, so it uses the built-in rules, which are far quicker.
games = ["breakthrough", pyspiel.load_game("oware"), pyspiel.load_game("backgammon")]
games += [card_play("hearts", 52), card_play("skat", 30)]
samples = sys.argv[1] if len(sys.argv) > 1 else None
print(gamesize.compare(games, samples=samples, out="five-games"))
