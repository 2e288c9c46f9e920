"""A game as the native methods take it, and a user's object as such a game."""

import dataclasses
import enum
from collections.abc import Callable, Hashable, Iterable, Sequence
from typing import Any, Protocol

from . import _native
from ._errors import GameError, UsageError

# A line of play may be this long, unless the game says otherwise or can cycle.
MAX_PLIES = 10_000
# The inputs among which a game's cells are spread.
CELL_INPUTS = 4096


class Game(Protocol):
    """The three methods that a game needs. The manual lists the optional ones."""

    def start(self) -> Any:
        """The first position."""

    def moves(self, position: Any, /) -> Iterable[Any]:
        """The legal moves; none if the game is over."""

    def play(self, position: Any, move: Any, /) -> Any:
        """The next position. It must leave `position` as it is."""


class Plain:
    """Turns a hashable value into tuples, strings and integers that are equal when it is."""

    def __init__(self) -> None:
        self._numbers: dict[Hashable, int] = {}

    def __call__(self, value: Any) -> Any:
        kind: Any = type(value)
        if kind.__hash__ is None:
            raise GameError(
                f"a position cannot be hashed, because it holds a {kind.__name__}; "
                "use tuples and frozensets, or give the game a method key(position)"
            )
        if isinstance(value, float):
            return int(value) if value.is_integer() else (b"float", value.hex())
        for base in (tuple, frozenset, int, bytes):
            if kind.__eq__ is base.__eq__:
                return base(value)
        if isinstance(value, enum.Enum):
            return (b"enum", kind.__qualname__, value.name)
        if kind.__eq__ is object.__eq__:
            raise GameError(
                f"a position holds a {kind.__name__}, which equals only itself; give that class "
                "__eq__ and __hash__, or the game a method key(position)"
            )
        if dataclasses.is_dataclass(value) and _is_generated(kind.__eq__):
            fields = [field.name for field in dataclasses.fields(value) if field.compare]
            return (b"data", kind.__qualname__, *(getattr(value, name) for name in fields))
        if hasattr(value, "__index__"):
            return value.__index__()
        return (b"other", self._numbers.setdefault(value, len(self._numbers)))


def _is_generated(method: Any) -> bool:
    return bool(method.__code__.co_filename == "<string>")


@dataclasses.dataclass
class Rules:
    """src/game.rs reads these fields by name."""

    name: str
    title: str
    start: Any
    moves: Callable[[Any], list[Any]]
    play: Callable[[Any, Any], Any]
    key: Callable[[Any], Any] | None = None
    player: Callable[[Any], int] | None = None
    score: Callable[[Any], float] | None = None
    chances: Callable[[Any], Sequence[float] | None] | None = None
    cells: Callable[[Any], list[int]] | None = None
    information_state: Callable[[Any], Any] | None = None
    superset: _native.Superset | None = None
    placement: Callable[[Any], tuple[str, int]] | None = None
    is_legal: Callable[[str, int], Any] | None = None
    position: Callable[[str, int], Any] | None = None
    predecessors: Callable[[Any], Iterable[Any]] | None = None
    distance: Callable[[Any], int] | None = None
    text: Callable[[Any], str] = repr
    move_name: Callable[[Any, Any], str] = lambda _, move: str(move)
    plain: Plain = dataclasses.field(default_factory=Plain)
    max_plies: int = MAX_PLIES
    players: int = 2
    can_cycle: bool = False
    cell_inputs: int = 0
    is_zero_sum: bool = True
    has_states: bool = True
    keys_turn: bool = False
    mean_length: float = 1.0
    # The logarithm of the most games that a random game of the trial stood for.
    log10_games: float = 0.0
    # A hash of the trial's games, by which a checkpoint notices that the rules have changed.
    fingerprint: int = 0

    def key_bytes(self, position: Any) -> bytes:
        """What a count tells apart."""
        return _native.key_bytes(self.key(position) if self.key else position, self.plain)

    def too_long(self) -> None:
        """Raises that a line of play has passed `max_plies`."""
        raise GameError(
            f"{self.name} may never end: a line of play has passed {self.max_plies} plies. "
            "If that is meant, give the game can_cycle = True, and measure it to a depth"
        )

    def let_cycle(self) -> None:
        """Takes play to be endless."""
        self.can_cycle, self.max_plies = True, 2**31


def of_object(game: Any, name: str | None = None) -> Rules:
    """The unchecked rules of a user's game."""
    if isinstance(game, type):
        game = game()
    missing = [name for name in ("start", "moves", "play") if not hasattr(game, name)]
    if missing:
        raise UsageError(
            "a game is a name, an OpenSpiel game or state, or an object with the methods start, "
            f"moves and play; this {type(game).__name__} lacks {', '.join(missing)}"
        )
    title = str(getattr(game, "name", type(game).__name__))

    def moves(position: Any) -> list[Any]:
        listed = game.moves(position)
        if isinstance(listed, set | frozenset):
            # A set's order changes from one process to the next.
            return sorted(listed, key=lambda move: _native.key_bytes(move, rules.plain))
        return [] if listed is None else list(listed)

    def cells(position: Any) -> list[int]:
        facts = game.cells(position)
        try:
            each = iter(facts)
        except TypeError:
            raise GameError(f"{rules.name}: cells() must return a list, not {facts!r}") from None
        return _native.hashed_cells(list(each), rules.plain, CELL_INPUTS)

    rules = Rules(name or f"python:{title}", title, game.start(), moves, game.play)
    for method in ("key", "player", "score", "chances", "information_state"):
        setattr(rules, method, getattr(game, method, None))
    if hasattr(game, "cells"):
        rules.cells, rules.cell_inputs = cells, CELL_INPUTS
    if hasattr(game, "superset"):
        _add_superset(rules, game)
    rules.players = getattr(game, "players", 2)
    if getattr(game, "can_cycle", False):
        rules.let_cycle()
    return rules


def _add_superset(rules: Rules, game: Any) -> None:
    rules.superset = game.superset()
    if not isinstance(rules.superset, _native.Superset):
        raise GameError(f"{rules.name}: superset() must return a gamesize.Superset")
    for method, needed in ("superset", "placement"), ("predecessors", "position"):
        if hasattr(game, method) and not hasattr(game, needed):
            raise GameError(f"{rules.name} has a method {method}, and so needs {needed} too")

    def placement(position: Any) -> tuple[str, int]:
        shown = game.placement(position)
        return (shown, 0) if isinstance(shown, str) else shown

    rules.placement = placement
    for method in ("is_legal", "position", "predecessors", "distance"):
        setattr(rules, method, getattr(game, method, None))
