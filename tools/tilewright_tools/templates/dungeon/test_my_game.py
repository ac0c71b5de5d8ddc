import pytest

from tilewright import Session
from tilewright.components import Dialogue, Sight
from tilewright.testing import check_game, picture

from my_game import GAME, LIVES, carried


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def pack(session):
    return [session.world.name(item) for item in carried(session.world)]


def test_a_door_hides_what_is_behind_it_and_takes_a_key(new_session):
    session = new_session("key hero door coin")
    session.play("right")
    assert session.world[Dialogue].text == "It is locked."
    assert (3, 0) not in session.world[Sight].seen
    session.play("left")
    assert pack(session) == ["key"]
    session.play("right*2")
    assert (picture(session), pack(session)) == (". hero . coin", [])
    assert (3, 0) in session.world[Sight].seen


def test_a_monster_wakes_comes_round_the_wall_and_bites(new_session):
    session = new_session("hero . . / # # . / . . skeleton")
    session.play("right*2 left*2 wait")
    assert picture(session) == "hero skeleton . / # # . / . . ."
    session.play("wait")
    assert session.report()["stats"]["lives"] < LIVES


@pytest.mark.parametrize(("answer", "items", "coins"), [("yes", ["sword"], 0), ("no", [], 3)])
def test_the_hermit_sells_a_sword(new_session, answer, items, coins):
    session = new_session("hero coin coin coin hermit")
    session.play(f"right*4 left {answer}")
    assert (pack(session), session.score, picture(session)) == (items, coins, ". . . hero hermit")


def test_the_stored_solution_goes_through_both_maps_and_wins():
    session, maps = Session(GAME), []
    for step in session.level.solutions[0].split():
        session.play(step)
        maps.append(session.report()["map"])
    assert (session.status, "crypt" in maps, maps[-1], "crown" in pack(session)) == ("won", True, "main", True)


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1])
