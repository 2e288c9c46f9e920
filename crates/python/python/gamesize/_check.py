"""Seeded play that tries a game before it is trusted."""

import hashlib
import math
import random
from collections import deque
from dataclasses import dataclass, field
from typing import Any

from ._errors import GameError
from ._rules import Rules

# Random games go on until they have this many moves between them,
_MOVES = 3000
# but they are at least this many.
_GAMES = 3
# The first positions, breadth first, where transpositions are common.
_NEAR_START = 1500
# Of the pairs of positions with one key, all have their moves counted, and this many their next keys,
_PAIRS = 400
# unless they pass this many moves between them.
_PAIR_MOVES = 6000


@dataclass
class Trial:
    """What the play showed."""

    positions: list[Any] = field(default_factory=list)
    lengths: list[int] = field(default_factory=list)
    # Whether a key came twice in one game.
    repeats: bool = False
    # Two positions with one key and different futures.
    clash: tuple[Any, Any] | None = None


def try_out(rules: Rules) -> Trial:
    """Raises at the first fault that no use of the game can excuse, and fills in what it learns."""
    trial, draws, digest = Trial(), random.Random(0), hashlib.sha256()
    while len(trial.lengths) < _GAMES or len(trial.positions) < _MOVES:
        position, keys, games = rules.start, set(), 0.0
        for ply in range(min(rules.max_plies, 10_000) + 1):
            key = rules.key_bytes(position)
            trial.repeats |= key in keys
            keys.add(key)
            trial.positions.append(position)
            moves = _moves(rules, position, key)
            digest.update(b"%d %d %s" % (ply, len(moves), key))
            if not moves:
                break
            games += math.log10(len(moves))
            position = _after(rules, position, key, _draw(rules, position, moves, draws))
        else:
            if not rules.can_cycle:
                rules.too_long()
        trial.lengths.append(ply)
        rules.log10_games = max(rules.log10_games, games)
    rules.mean_length = sum(trial.lengths) / len(trial.lengths)
    rules.fingerprint = int.from_bytes(digest.digest()[:8])
    if rules.key:
        trial.clash = _clash(rules, trial.positions + _near_start(rules))
    return trial


def checked(rules: Rules) -> Rules:
    """A user's game, once it has passed."""
    trial = try_out(rules)
    if trial.clash:
        first, second = (_shown(position) for position in trial.clash)
        raise GameError(
            f"the key of {rules.name} merges different futures: {first} and {second} have one "
            "key, but not the same player, next keys or score"
        )
    if trial.repeats:
        rules.let_cycle()
    if rules.player:
        movers = (at for at in trial.positions if not (rules.chances and rules.chances(at)))
        for player in map(rules.player, movers):
            if not hasattr(player, "__index__"):
                raise GameError(
                    f"{rules.name}: player() must return 0, 1, ..., not {_shown(player)}"
                )
            rules.players = max(rules.players, 1 + int(player))
    return rules


def _shown(value: Any) -> str:
    text = repr(value)
    return text if len(text) <= 200 else text[:200] + "..."


def _moves(rules: Rules, position: Any, key: bytes) -> list[Any]:
    moves, again = rules.moves(position), rules.moves(position)
    if rules.key_bytes(position) != key:
        raise GameError(f"{rules.name}: moves() changed a position in place, to {_shown(position)}")
    # Moves that equal only themselves are told apart by where they lead.
    if moves != again and _next_keys(rules, position, moves) != _next_keys(rules, position, again):
        raise GameError(
            f"{rules.name}: the moves of {_shown(position)} differ between calls: "
            f"{_shown(moves)}, then {_shown(again)}"
        )
    if len(moves) <= 100 and any(move in moves[:place] for place, move in enumerate(moves)):
        raise GameError(f"{rules.name}: a move is listed twice in {_shown(moves)}")
    return moves


def _draw(rules: Rules, position: Any, moves: list[Any], draws: random.Random) -> Any:
    chances = rules.chances(position) if rules.chances else None
    if chances is None:
        return moves[int(draws.random() * len(moves))]
    if (
        len(chances) != len(moves)
        or min(chances) < 0
        or not math.isclose(sum(chances), 1, abs_tol=1e-4)
    ):
        raise GameError(
            f"{rules.name}: the chances of {_shown(position)} must be one for each of its "
            f"{len(moves)} moves and add up to 1, but they are {_shown(chances)}"
        )
    return draws.choices(moves, chances)[0]


def _after(rules: Rules, position: Any, key: bytes, move: Any) -> Any:
    after = rules.play(position, move)
    if rules.key_bytes(position) != key:
        raise GameError(
            f"{rules.name}: play() changed a position in place, to {_shown(position)}; "
            "it must return a new one"
        )
    if after is None:
        raise GameError(f"{rules.name}: play() returned None; it must return the next position")
    if rules.key_bytes(after) != rules.key_bytes(rules.play(position, move)):
        raise GameError(
            f"{rules.name}: playing {_shown(move)} in {_shown(position)} differs between calls; "
            "make chance a move, with a method chances(position)"
        )
    return after


def _next_keys(rules: Rules, position: Any, moves: list[Any]) -> list[bytes]:
    return [rules.key_bytes(rules.play(position, move)) for move in moves]


def _near_start(rules: Rules) -> list[Any]:
    found: list[Any] = []
    waiting = deque([rules.start])
    while waiting and len(found) < _NEAR_START:
        position = waiting.popleft()
        children = [rules.play(position, move) for move in rules.moves(position)[:12]]
        found += children
        waiting += children
    return found


def _clash(rules: Rules, positions: list[Any]) -> tuple[Any, Any] | None:
    def future(position: Any) -> Any:
        if moves := rules.moves(position):
            return rules.player and rules.player(position), sorted(
                _next_keys(rules, position, moves)
            )
        return rules.score and rules.score(position)

    first: dict[bytes, Any] = {}
    pairs = [(first.setdefault(rules.key_bytes(at), at), at) for at in positions]
    pairs = [(one, other) for one, other in pairs if one is not other]
    random.Random(0).shuffle(pairs)
    played = 0
    for number, (one, other) in enumerate(pairs):
        moves = len(rules.moves(one))
        is_played = number < _PAIRS and played < _PAIR_MOVES
        if moves != len(rules.moves(other)) or (is_played and future(one) != future(other)):
            return one, other
        played += moves
    return None
