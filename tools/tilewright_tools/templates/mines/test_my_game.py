import pytest

from tilewright import Session
from tilewright.testing import check_game, picture, run

from my_game import GAME, Mines, dig, flag


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


@pytest.fixture
def corner(new_session):
    """Three by two, with a mine at the top left, and one cell open."""
    session = new_session("cover cover cover / cover cover cover")
    session.world.set(Mines(frozenset({(0, 0)})))
    run(session.world, dig, action="dig@1,0")
    return session


@pytest.mark.parametrize("seed", range(20))
def test_the_first_dig_opens_an_area_even_in_a_crowded_field(seed):
    session = Session(GAME, seed=seed, settings={"mines": 60})
    session.play("dig@4,4")
    assert session.score >= 9
    assert len(session.world[Mines].cells) == 60


def test_a_flag_comes_and_goes_and_guards_its_cell(corner):
    run(corner.world, flag, action="flag@0,0")
    corner.play("dig@0,0 flag@2,1 flag@2,1")
    assert picture(corner) == "flag 1 cover / cover cover cover"


def test_a_number_with_its_flags_opens_the_rest(corner):
    corner.play("dig@1,0 flag@0,0")
    assert corner.score == 1
    corner.play("dig@1,0")
    assert (picture(corner), corner.status) == ("flag 1 0 / 1 1 0", "won")


def test_a_mine_loses_and_undo_takes_that_back(corner):
    corner.play("dig@0,1 dig@0,0")
    assert (picture(corner), corner.status) == ("blast 1 cover / 1 cover cover", "lost")
    corner.play("undo")
    assert corner.status == "playing"


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1], ticks=100)
