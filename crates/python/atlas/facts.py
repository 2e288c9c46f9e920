"""What the atlas says of a game without measuring it."""

# By default bridge ends with its auction, and is scored by a slow solver.
PARAMETERS = {"bridge": "(use_double_dummy_result=false)"}

LEFT_OUT = {
    "crossword": "It lists no legal actions.",
    "hive": "Its rules are so slow that the least effort here takes minutes.",
    "morpion_solitaire": "Playing on a copy of its state fails inside OpenSpiel.",
    "quoridor": "OpenSpiel warns that its rules have known faults.",
    "tiny_bridge_2p": "Each finished game is scored by a solver, which takes about 0.1 s.",
}

# Lines of play for trees that a minute or two more can settle, with a learned guide if it pays.
LINES = {"euchre": 2**17, "tiny_bridge_4p": 2**17, "twixt": 2**17}

# Where an action is not a whole turn. Branching, length and depth count actions.
NOT_TURNS = {
    "amazons": "A turn is three actions: the queen, its square and the arrow.",
    "checkers": "Each jump of a multiple capture is an action.",
    "chinese_checkers": "Each hop is an action, and so is the end of a chain.",
    "cursor_go": "The actions move a cursor, so most place no stone.",
    "nine_mens_morris": "Taking a man after a mill is an action of its own.",
    "ultimate_tic_tac_toe": "Choosing a free board is an action of its own.",
}

_PAPER = "Beling 2013, Table 1 (arXiv 1309.5946)"
_TESTS = "OpenSpiel, integration_tests/api_test.py"

# Cited figures: game, measure, value, source.
PUBLISHED = [
    ("checkers", "states", "1e18", _PAPER),
    ("checkers", "tree_size", "1e31", _PAPER),
    ("chess", "states", "4.82e44", "Tromp, ChessPositionRanking"),
    ("chess", "tree_size", "1e123", _PAPER),
    ("connect_four", "states", "4531985219092", "OEIS A212693"),
    ("connect_four", "tree_size", "1e21", _PAPER),
    ("go", "states", "2.08168199e170", "OEIS A094777, boards"),
    ("go", "tree_size", "1e360", _PAPER),
    ("gomoku", "states", "1e105", _PAPER),
    ("gomoku", "tree_size", "1e70", _PAPER),
    ("hex", "states", "1e57", _PAPER),
    ("hex", "tree_size", "1e98", _PAPER),
    ("kuhn_poker", "information_sets", "12", _TESTS),
    ("kuhn_poker", "tree_size", "30", _TESTS),
    ("leduc_poker", "information_sets", "936", _TESTS),
    ("leduc_poker", "tree_size", "5520", _TESTS),
    ("liars_dice", "information_sets", "24576", _TESTS),
    ("liars_dice", "tree_size", "147420", _TESTS),
    ("othello", "states", "1e28", _PAPER),
    ("othello", "tree_size", "1e58", _PAPER),
    ("pentago", "states", "3009081623421558", "Irving 2014 (arXiv 1404.0743), up to symmetry"),
    ("shogi", "states", "6.55e68", "Ishii and Tanaka 2026 (arXiv 2604.06189)"),
    ("tic_tac_toe", "states", "1e3", _PAPER),
    ("tic_tac_toe", "tree_size", "1e5", _PAPER),
    ("tiny_hanabi", "tree_size", "36", _TESTS),
]
