import pytest

from tilewright import Session
from tilewright.components import Outcome
from tilewright.systems import word_turn
from tilewright.testing import check_game, picture, run

from my_game import GAME, judge

LEVELS = ["first-steps", "spell-it-out"]


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


@pytest.mark.parametrize(("text", "status"), [("lele gem", "playing"), ("lele .", "won"), (". gem", "lost")])
def test_the_game_ends_with_the_last_gem_or_the_last_you(board, text, status):
    world = board(text, rules=["lele is you"])
    run(world, word_turn, judge)
    assert world[Outcome].status == status


def test_loot_is_taken_and_scores(new_session):
    session = new_session("lele gem gem", rules=["lele is you", "gem is loot"])
    session.play("right")
    assert picture(session) == ". lele gem"
    assert session.score == 10


@pytest.mark.parametrize("level", LEVELS)
def test_the_stored_solution_wins(level):
    session = Session(GAME, level)
    session.play(session.level.solutions[0])
    assert session.status == "won"


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, "spell-it-out")
