"""One game's figures, from the `gamesize` command in processes of their own."""

import csv
import io
import json
import math
import random
import shlex
import subprocess
import sys
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

import pyspiel

import gamesize

from .facts import LEFT_OUT, LINES, PARAMETERS

Row = dict[str, str]

# A game is counted, if that proves cheap, where a random one stands for under this power of ten.
_COUNTED = 12
# A tree of fewer games is counted whatever that takes.
_FEW_GAMES = 2e5
# The first estimate has lines of about so many moves in all; too few to learn a guide from.
_MOVES = 200_000
# If it is doubted, but has a relative error below this, a second has so many times the lines.
_NEAR, _MORE = 0.25, 8
# A game that is still in doubt gets its nodes at this depth, or at the first half that is reliable.
_DEPTH, _LINES_TO_DEPTH = 32, 8192
_TRIES = 8


@dataclass
class Measured:
    """A game's rows, or why it has none."""

    name: str
    rows: list[Row] = field(default_factory=list)
    left_out: str = ""

    def best(self, measure: str) -> Row | None:
        """The strongest figure."""
        return next((row for row in self.rows if row["measure"] == measure), None)

    def tree(self) -> Row | None:
        """The tree size, unless only the nodes at a depth can be trusted."""
        rows = [row for row in self.rows if row["measure"] in ("tree_size", "nodes")]
        return next(filter(is_trusted, rows), next(iter(rows), None))


def is_trusted(row: Row | None) -> bool:
    """Whether a figure is exact or reliable."""
    return row is not None and (row["kind"] == "exact" or row["reliable"] == "true")


def sequential_games() -> list[str]:
    """Those that load without a parameter."""
    return sorted(
        game.short_name
        for game in pyspiel.registered_games()
        if game.default_loadable and game.dynamics == pyspiel.GameType.Dynamics.SEQUENTIAL
    )


def measured(name: str, work: Path) -> Measured:
    """From its file in `work`, which is made if it is missing."""
    if name in LEFT_OUT:
        return Measured(name, left_out=LEFT_OUT[name])
    file = work.resolve() / f"{name}-{gamesize.__version__}-{pyspiel.__version__}.json"
    if not file.exists():
        print(f"measuring {name}", file=sys.stderr)
        draft = file.with_suffix(".draft")
        draft.write_text(json.dumps(asdict(_measure(name, file.with_suffix("")))))
        draft.replace(file)
    return Measured(**json.loads(file.read_text()))


def _measure(name: str, folder: Path) -> Measured:
    written = name + PARAMETERS.get(name, "")
    rules = pyspiel.load_game(written)
    if rules.get_type().chance_mode == pyspiel.GameType.ChanceMode.SAMPLED_STOCHASTIC:
        return Measured(name, left_out="It draws its chance events itself, unseen.")
    (length, log10_games), game = _shape(rules), Measured(name)

    def measure(command: str, lines: int, *flags: str, guide: str = "none") -> list[Row]:
        words = [command, f"openspiel:{written}", f"--guide={guide}", f"--samples={lines}", *flags]
        return _rows(words, folder)

    lines = 2 ** min(14, max(10, round(math.log2(_MOVES / length))))
    game.rows = measure("compare" if log10_games < _COUNTED else "estimate", lines)
    tree = game.tree()
    is_near = tree and not is_trusted(tree) and float(tree["relative_error"] or 1) < _NEAR
    if tree and (is_near or name in LINES):
        guide = "auto" if name in LINES else "none"
        again = measure("estimate", LINES.get(name, _MORE * lines), "--games=1", guide=guide)
        tree.update(next((row for row in again if row["measure"] == "tree_size"), {}))
    if tree and tree["kind"] != "exact" and is_trusted(tree) and float(tree["value"]) < _FEW_GAMES:
        counts = _rows(["count", f"openspiel:{written}"], folder)
        game.rows[:0] = [
            {**dict.fromkeys(tree, ""), **row} for row in counts if row["measure"] != "nodes"
        ]
    depth = min(_DEPTH, round(length / 2))
    while not is_trusted(game.tree()) and depth > 2:
        again = measure("estimate", _LINES_TO_DEPTH, "--games=1", f"--depth={depth}")
        game.rows += [row for row in again if row["depth"] and is_trusted(row)]
        depth //= 2
    _check(game)
    return game


def _shape(rules: Any) -> tuple[float, float]:
    """The mean actions of a few random games, and of the logarithm of their products of choices."""
    draws, choices = random.Random(0), []
    for _ in range(_TRIES):
        state = rules.new_initial_state()
        while actions := state.legal_actions():
            state.apply_action(draws.choice(actions))
            choices.append(len(actions))
    return len(choices) / _TRIES, sum(map(math.log10, choices)) / _TRIES


def _rows(words: list[str], folder: Path) -> list[Row]:
    line = [sys.executable, "-m", "gamesize", *words, "--format=csv", f"--out={folder}", "--quiet"]
    ran = subprocess.run(line, capture_output=True, text=True, check=False)
    command = shlex.join(["gamesize", *words])
    if ran.returncode:
        raise SystemExit(f"{command}: {ran.stderr}")
    rows = csv.DictReader(io.StringIO(ran.stdout))
    return [{"measure": row.get("quantity", ""), **row, "command": command} for row in rows]


def _check(game: Measured) -> None:
    """An exact count trusts the game's keys, and an estimate does not. They must agree."""
    trees = [row for row in game.rows if row["measure"] == "tree_size" and is_trusted(row)]
    if len(trees) > 1:
        exact, estimate = trees[:2]
        ratio = 10 ** (float(estimate["log10"]) - float(exact["log10"]))
        if abs(ratio - 1) > 5 * float(estimate["relative_error"]) + 1e-3:
            raise SystemExit(f"{game.name}: the estimate is {ratio:.3f} times the exact count")
