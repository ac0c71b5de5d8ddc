import pytest

from tilewright import Session, computer_move
from tilewright.components import Outcome
from tilewright.testing import check_game, picture

from my_game import GAME, Turn


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def test_a_disc_turns_the_line_that_it_closes(new_session):
    session = new_session("black white white . / . . . . / white black . .")
    session.play("put@3,0")
    assert picture(session).startswith("black black black black /")
    assert (session.scores, session.world[Turn].player) == ([5, 1], 2)


def test_a_disc_that_turns_nothing_cannot_be_put():
    session = Session(GAME)
    session.play("put@0,0")
    assert (session.scores, session.world[Turn].player) == ([2, 2], 1)


def test_a_player_with_no_move_passes(new_session):
    session = new_session("black white . / . . . / black white .")
    session.play("put@2,0")
    assert (session.status, session.world[Turn].player) == ("playing", 1)


def test_when_nobody_can_move_the_most_discs_win(new_session):
    session = new_session("black white .")
    session.play("put@2,0")
    assert (session.status, session.world[Outcome].winner) == ("won", 1)


def test_the_computer_takes_the_move_that_wins_and_not_the_one_that_loses(new_session):
    session = new_session(". . white black black white .")
    assert computer_move(session) == "put@6,0"


def test_the_game_is_deterministic_and_survives_save_load_and_rewinding():
    check_game(GAME, seeds=[1])
