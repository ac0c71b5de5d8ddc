import pytest

from tilewright import Session
from tilewright.components import Outcome
from tilewright.testing import check_game, picture

from my_game import GAME, PAUSE, TICKS_A_STEP


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def test_both_turn_in_one_tick(new_session):
    session = new_session("sun . . / . . moon@<")
    session.play(f"down+2:up wait*{PAUSE}")
    assert picture(session) == "trail:1 . moon / sun . trail:2"


@pytest.mark.parametrize("row", ["sun . moon@<", "sun moon@<"])
def test_a_head_on_crash_favours_nobody(new_session, row):
    session = new_session(row)
    session.play(f"wait*{PAUSE}")
    assert (session.scores, picture(session)) == ([0, 0], row.removesuffix("@<"))


def test_a_rider_cannot_turn_back_into_its_trail(new_session):
    session = new_session("sun . . . / moon . . .")
    session.play(f"wait*{PAUSE} left wait*{TICKS_A_STEP}")
    assert picture(session) == "trail:1 trail:1 sun . / trail:2 trail:2 moon ."


def test_three_rounds_win(new_session):
    session = new_session("sun # / moon .")
    session.play(f"wait*{3 * PAUSE}")
    assert (session.scores, session.world[Outcome].winner) == ([0, 3], 2)


def test_riders_who_do_nothing_draw_on_a_fair_map():
    session = Session(GAME)
    session.play("wait*600")
    assert (session.scores, session.status) == ([0, 0], "playing")


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1])
