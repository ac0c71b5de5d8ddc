import importlib.util
import json
import random

import pytest

from puzzles import CORPUS, needs_corpus, puzzle
from tilewright import Session
from tilewright.components import FACINGS
from tilewright.systems import facing
from tilewright.testing import check_game, picture
from tilewright_tools.solving import solve_within

BABA = {"settings": {"dialect": "baba"}}
MOVES = ["left", "right", "up", "down", "wait"]
WAYS = {way: name for name, way in FACINGS.items()}


@pytest.fixture(scope="module")
def oracle():
    spec = importlib.util.spec_from_file_location("oracle", CORPUS / "baba" / "oracle.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module


def levels(part):
    document = json.loads((CORPUS / "baba" / "levels.json").read_text("utf-8"))
    return list(document.get("levels", document).items())[part::4]


def agree(oracle, level, moves, name):
    session, board = Session("words", level), oracle.Board(level)
    for number, move in enumerate(moves, 1):
        session.play(move)
        board.step(move)
        world = session.world
        ours = sorted((pos.x, pos.y, world.name(one), WAYS[facing(world, one)]) for one, pos in world.places.items())
        assert (ours, session.status == "won") == (board.things(), board.won), (name, number)
        if len(ours) > 700:
            break


@needs_corpus
@pytest.mark.parametrize("part", range(4))
@pytest.mark.slow
def test_every_level_is_won_on_its_last_move_and_not_before(oracle, part):
    for name, level in levels(part):
        *moves, last = oracle.moves(level["solutions"][0])
        session = Session("words", level)
        session.play(" ".join(moves))
        assert session.status == "playing", name
        session.play(last)
        assert session.status == "won", name


@needs_corpus
@pytest.mark.parametrize("part", range(4))
@pytest.mark.slow
def test_under_random_moves_the_boards_are_the_oracles(oracle, part):
    dice = random.Random(part)
    for name, level in levels(part):
        agree(oracle, level, oracle.moves(level["solutions"][0])[:10] + dice.choices(MOVES, k=15), name)


@needs_corpus
@pytest.mark.slow
def test_so_are_they_under_random_sentences(oracle):
    nouns = ["baba", "keke", "rock"]
    subjects = [*nouns * 4, "text", "empty", "all", "level"]
    targets = [*sorted(oracle.PROPERTIES - {"win", "end", "more"}), *["move", "push", "pull", "shift"] * 2, "group"]
    for seed in range(80):
        dice, rows = random.Random(seed), [["baba", "is", "you"]]
        for _ in range(6):
            row = [dice.choice(["lonely", "idle"])] * (dice.random() < 0.1) + [dice.choice(subjects)]
            row += [dice.choice(sorted(oracle.INFIXES)), dice.choice(subjects)] * (dice.random() < 0.25)
            verb = dice.choice(["is"] * 8 + ["has", "make", "write"])
            row += [verb, *["not"] * (dice.random() < 0.1)]
            rows.append([*row, dice.choice(targets if verb == "is" and dice.random() < 0.8 else subjects)])
        names = [[[f"word:{word}"] for word in row] + [[]] * (7 - len(row)) for row in rows]
        names += [[dice.sample(nouns, dice.choice([0, 0, 1, 1, 2])) for _ in range(7)] for _ in range(4)]
        cells = [[[{"name": one, "facing": dice.choice(MOVES[:4])} for one in cell] for cell in row] for row in names]
        level = {"game": "words", **BABA, "words": {noun: {"kind": "noun"} for noun in nouns}, "map": cells}
        agree(oracle, level, dice.choices(MOVES, k=8), seed)


@pytest.mark.parametrize(
    ("board", "rules", "script", "standard", "baba"),
    [
        ("rock . . .", "rock is move, rock and box is move", "wait", ". rock . .", ". . rock ."),
        ("lele wall", "lele is you, wall is stop and weak", "right", "lele #", ". lele"),
        ("lele ROCK .", "lele is you, text is not push", "right", ". lele ROCK", ". ROCK+lele ."),
        ("lele rock", "lele is you, rock is not rock", "wait", "lele rock", "lele ."),
    ],
)
def test_the_dialects_differ_only_where_a_level_asks(board, rules, script, standard, baba):
    assert (picture(puzzle(board, rules, script)), picture(puzzle(board, rules, script, **BABA))) == (standard, baba)


def test_undo_saves_replays_and_the_solver_work_in_it():
    rules = "lele is you, empty near key is push, idle rock is move, belt is shift and tele, flag without key is win"
    session = puzzle("lele . key . / belt rock . belt / . . . flag", rules + ", key is bonus", **BABA)
    check_game("words", session.level.written, seeds=[1, 2], ticks=60)
    assert solve_within(session, 20)[0].verdict == "solved"
