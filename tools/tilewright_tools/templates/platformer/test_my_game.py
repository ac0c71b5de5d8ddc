import pytest

from tilewright import Session
from tilewright.testing import check_game, picture

from my_game import GAME


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def test_a_slope_leads_up_to_a_coin(new_session):
    session = new_session(". . coin / hero uphill # / # # #")
    session.play("right*40")
    assert (picture(session), session.score) == (". . hero / . uphill # / # # #", 10)


def test_a_ladder_leads_to_the_flag(new_session):
    session = new_session("flag / ladder / hero+ladder / #")
    session.play("up*40")
    assert session.status == "won"


def test_a_lift_carries_its_rider(new_session):
    session = new_session("hero . . . flag / lift . . . .")
    session.play("wait*150")
    assert session.status == "won"


@pytest.mark.parametrize(
    ("text", "status"),
    [
        ("hero / . / slime / #", "playing"),
        ("hero slime@< / # #", "lost"),
        ("hero / spikes / #", "lost"),
        ("hero", "lost"),
    ],
)
def test_what_is_deadly(new_session, text, status):
    session = new_session(text)
    session.play("wait*60")
    assert session.status == status


@pytest.mark.parametrize("level", ["green-hills", "high-road"])
def test_the_stored_solution_wins(level):
    session = Session(GAME, level)
    session.play(session.level.solutions[0])
    assert session.status == "won"


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1])
