"""Games written in Python."""

import dataclasses
import itertools
import math
import os
import random
import signal
import threading
import traceback
from pathlib import Path

import pytest
from conftest import EXAMPLES, assert_holds, row_of, values
from kayles import Kayles

import gamesize


def kayles_games(pins):
    """k throws take two pins, and the throws come in any order."""
    return sum(math.comb(pins - k, k) * math.factorial(pins - k) for k in range(pins // 2 + 1))


class Noughts:
    LINES = ((0, 1, 2), (3, 4, 5), (6, 7, 8), (0, 3, 6), (1, 4, 7), (2, 5, 8), (0, 4, 8), (2, 4, 6))

    def start(self):
        return "." * 9

    def player(self, board):
        return board.count("x") - board.count("o")

    def score(self, board):
        lines = {board[a] + board[b] + board[c] for a, b, c in self.LINES}
        return ("xxx" in lines) - ("ooo" in lines)

    def moves(self, board):
        return [] if self.score(board) else [cell for cell in range(9) if board[cell] == "."]

    def play(self, board, cell):
        return board[:cell] + "xo"[self.player(board)] + board[cell + 1 :]

    def cells(self, board):
        return enumerate(board)


def test_three_methods_are_enough():
    assert values(gamesize.count(Kayles(10))) | {"nodes": 0} == {
        "states": 2**10,
        "terminal": 1,
        "tree_size": kayles_games(10),
        "nodes": 0,
    }
    assert [row["nodes"] for row in gamesize.perft(Kayles(3), 3).rows] == [5, 10, 6]
    assert_holds(row_of(gamesize.estimate(Kayles(16), samples=4096), "tree_size"), kayles_games(16))


def test_a_game_agrees_with_its_built_in_twin():
    assert values(gamesize.count(Noughts)) == values(gamesize.count("tictactoe"))
    assert len(gamesize.graph(Noughts())) == len(gamesize.graph("tictactoe")) == 5478
    assert (
        values(gamesize.solve(Noughts()))["winner"] == values(gamesize.solve("tictactoe"))["winner"]
    )
    tree = row_of(gamesize.estimate(Noughts(), samples=4096, guide="learned"), "tree_size")
    assert tree["guide"] == "learned"
    assert_holds(tree, 255168)


def test_without_a_score_the_last_move_wins():
    class Matches:
        def __init__(self, heap):
            self.start = lambda: heap

        def moves(self, heap):
            return range(1, min(heap, 3) + 1)

        def play(self, heap, taken):
            return heap - taken

    with pytest.warns(gamesize.GamesizeWarning, match="cannot move"):
        winners = [values(gamesize.solve(Matches(heap)))["winner"] for heap in range(5, 10)]
    assert winners == ["first", "first", "first", "second", "first"]


def test_chance_is_a_branch_and_random_play_follows_it():
    class Tosses:
        players = 1

        def start(self):
            return ()

        def moves(self, tosses):
            return [] if tosses[-1:] == ("tail",) or len(tosses) == 3 else ["head", "tail"]

        def chances(self, tosses):
            return [0.9, 0.1]

        def play(self, tosses, side):
            return (*tosses, side)

    assert values(gamesize.count(Tosses()))["tree_size"] == 4
    assert_holds(row_of(gamesize.estimate(Tosses(), samples=4000), "length"), 1 + 0.9 + 0.81)
    with pytest.raises(gamesize.Error, match="chance"), pytest.warns(gamesize.GamesizeWarning):
        gamesize.solve(Tosses())


def test_equal_positions_are_one_state_whatever_their_types():
    @dataclasses.dataclass(frozen=True)
    class Taken:
        items: frozenset
        weight: float

    class Subsets:
        def start(self):
            return Taken(frozenset(), 0)

        def moves(self, taken):
            return {"a", "b", 2**70, -1, -2, (0.5, None)} - taken.items

        def play(self, taken, item):
            return Taken(taken.items | {item}, 1.0 if item == "a" else True)

    assert values(gamesize.count(Subsets()))["states"] == 2**6


@pytest.mark.parametrize("call", [{"samples": 3000}, {"samples": 3000, "guide": "learned"}])
def test_processes_change_no_byte(call, tmp_path):
    class Marked(Kayles):
        def moves(self, standing):
            if standing == 0:
                (tmp_path / f"process-{os.getpid()}").touch()
            return super().moves(standing)

    alone = gamesize.estimate(Marked(), threads=1, **call).to_csv()
    assert len(list(tmp_path.glob("process-*"))) == 1
    assert gamesize.estimate(Marked(), threads=3, **call).to_csv() == alone
    assert len(list(tmp_path.glob("process-*"))) > 3
    with pytest.raises(ChildProcessError):
        os.wait()


def test_perft_is_the_same_in_processes():
    tables = [gamesize.perft(Kayles(9), 6, threads=threads).to_csv() for threads in (1, 3)]
    assert tables[0] == tables[1]


def test_shards_merge_only_for_the_same_game():
    for index in range(2):
        gamesize.estimate(Kayles(), samples=3000, shard=f"{index}/2", out="shards")
    whole = gamesize.estimate(Kayles(), samples=3000).to_csv()
    assert gamesize.merge("shards", games=Kayles()).to_csv() == whole
    other = Kayles(11)
    other.name = Kayles().name
    with pytest.raises(gamesize.Error):
        gamesize.merge("shards", games=other)


def test_compare_sets_games_beside_table_1():
    table = gamesize.compare([Kayles(8), Kayles(8), "tictactoe"], samples=2000)
    exact = {
        row["game"]: row["value"]
        for row in table.rows
        if (row["measure"], row["kind"]) == ("tree_size", "exact")
    }
    own = {"python:Kayles-8": kayles_games(8), "python:Kayles-8#2": kayles_games(8)}
    assert exact == {"tictactoe": 255168, **own}
    assert table.pictures


def test_the_command_takes_a_file(program):
    ran = program("count", f"python:{EXAMPLES / 'kayles.py'}:Kayles", "--format", "csv")
    assert b"tree_size,1114793280,exact" in ran.stdout
    assert program("count", "python:none.py:Game").returncode == 2
    Path("bad.py").write_text(
        "class Game:\n"
        "    start = lambda self: 0\n"
        "    moves = lambda self, n: range(10) if n < 10**6 else []\n"
        "    def play(self, n, digit):\n"
        "        return 10 * n + digit + 1 + 0 // (n - 54321)\n"
    )
    ran = program("perft", "python:bad.py:Game", "--depth", 7)
    assert ran.returncode == 1
    assert b'bad.py", line 5, in play' in ran.stderr and b"ZeroDivisionError" in ran.stderr


class Digits:
    """A tree too large for the first check to see all of it."""

    def start(self):
        return ()

    def moves(self, digits):
        return range(8) if len(digits) < 6 else []

    def play(self, digits, digit):
        return (*digits, digit)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    "measure", [gamesize.count, lambda game, **n: gamesize.perft(game, 6, **n)]
)
def test_an_exception_keeps_its_traceback(measure, threads):
    class Rare(Digits):
        def moves(self, digits):
            return {}["lost"] if digits == (3, 1, 4, 1, 5) else super().moves(digits)

    with pytest.raises(KeyError, match="lost") as raised:
        measure(Rare(), threads=threads)
    assert 'return {}["lost"]' in "".join(traceback.format_exception(raised.value))


def faulty(**methods):
    return type("Faulty", (Digits,), methods)()


def append(self, digits, digit):
    digits.append(digit)
    return digits


@pytest.mark.parametrize(
    ("game", "message"),
    [
        (faulty(start=lambda _: []), "cannot be hashed"),
        (faulty(start=lambda _: (object(),)), "equals only itself"),
        (faulty(start=lambda _: [], key=lambda _, at: tuple(at), play=append), "in place"),
        (faulty(moves=lambda _, at: random.sample(range(9), 3)), "differ between calls"),
        (faulty(play=lambda _, at, move: (*at, random.random())), "differs between calls"),
        (faulty(key=lambda _, at: sum(at)), "merges different futures"),
        (faulty(start=lambda _: 0, moves=lambda *_: [1], play=lambda _, n, m: n + m), "never end"),
        (faulty(moves=lambda _, at: [] if at else [1, 1]), "listed twice"),
        (faulty(play=lambda *_: None), "returned None"),
        (faulty(chances=lambda *_: [1.0]), "one for each"),
        (faulty(player=lambda *_: "X"), "player.. must return"),
    ],
)
def test_a_fault_is_named(game, message):
    with pytest.raises(gamesize.GameError, match=message):
        gamesize.count(game)


def test_what_is_no_game_is_refused():
    with pytest.raises(gamesize.UsageError, match="lacks start, moves, play"):
        gamesize.count(3)


def test_a_game_that_cycles_is_measured_to_a_depth():
    ring = faulty(start=lambda _: 0, moves=lambda *_: [1, 2], play=lambda _, n, m: (n + m) % 5)
    ring.can_cycle = True
    assert values(gamesize.count(ring)) == {"states": 5, "terminal": 0}
    assert values(gamesize.estimate(ring, depth=30, samples=64))["nodes"] == 2**30


def test_memory_keeps_to_its_limit():
    heavy = faulty(
        start=lambda _: ((), b""),
        key=lambda _, at: at[0],
        moves=lambda _, at: range(8) if len(at[0]) < 6 else [],
        play=lambda _, at, digit: ((*at[0], digit), bytes([digit]) * 5000),
    )
    with pytest.raises(gamesize.Error, match="more than 50M"):
        gamesize.count(heavy, max_memory="50M")
    # A comparison only tries to count, and goes on without.
    trees = gamesize.compare(heavy, samples=64, max_memory="100M").rows
    assert [row["kind"] for row in trees if row["measure"] == "tree_size"] == ["estimate"]


def test_cells_that_are_no_list_are_named():
    with pytest.raises(gamesize.GameError, match="cells.. must return"):
        gamesize.estimate(faulty(cells=lambda *_: 3), guide="learned", samples=2000)


@pytest.mark.parametrize("threads", [1, 2])
def test_ctrl_c_stops_a_game_and_its_processes(threads):
    threading.Timer(1.5, signal.raise_signal, [signal.SIGINT]).start()
    with pytest.raises(KeyboardInterrupt):
        gamesize.estimate(Kayles(30), samples=1e9, threads=threads)
    with pytest.raises(ChildProcessError):
        os.wait()


def test_english_draughts_is_declared():
    placements = (
        gamesize.Superset(32)
        .pieces("b", range(28))
        .pieces("w", range(4, 32))
        .pieces("BW", range(32))
        .limit("bB", 0, 12)
        .limit("wW", 0, 12)
        .limit("bBwW", 1, 24)
    )
    assert placements.size() == 500995484682338672639
    assert all("w" not in cells[:4] for cells, _ in placements.draw(100))
    with pytest.raises(gamesize.UsageError, match="contradictory"):
        placements.limit("b", 13, 14).size()
    with pytest.raises(gamesize.UsageError, match="cells"):
        placements.pieces("k", itertools.count())


class Declared(Noughts):
    def superset(self):
        return gamesize.Superset(9).pieces("xo", range(9)).lead("x", "o", 0, 1)

    def placement(self, board):
        return board


def test_a_superset_bounds_the_states():
    assert values(gamesize.estimate(Declared(), samples=500))["states"] == 6046


def test_a_test_tightens_it_and_random_play_checks_the_test():
    class Tested(Declared):
        def is_legal(self, cells, mover):
            lines = {cells[a] + cells[b] + cells[c] for a, b, c in self.LINES}
            return "xo"[self.player(cells)] * 3 not in lines

    class TooStrict(Declared):
        def is_legal(self, cells, mover):
            return cells[4] != "o"

    rows = gamesize.estimate(Tested(), samples=4000).rows
    assert_holds(next(row for row in rows if row["kind"] == "estimated_upper_bound"), 5478)
    with pytest.raises(gamesize.Error, match="test"):
        gamesize.estimate(TooStrict(), samples=500)


def test_predecessors_bracket_the_states():
    class Reversible(Declared):
        def position(self, cells, mover):
            return cells

        def predecessors(self, board):
            last = "ox"[self.player(board)]
            return [board[:at] + "." + board[at + 1 :] for at in range(9) if board[at] == last]

    rows = gamesize.estimate(Reversible(), samples=2000).rows
    for kind in ("estimated_lower_bound", "estimated_upper_bound"):
        assert_holds(next(row for row in rows if row["kind"] == kind), 5478)
