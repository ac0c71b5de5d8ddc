from functools import partial

import pytest

from tilewright import Session
from tilewright.components import Dialogue, Sight
from tilewright.grid import path
from tilewright.testing import check_game, level, picture

from my_game import GAME
from my_game.state import LIVES, Diary, Unlocks, carried, is_wall, lives


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def bag(session):
    return [session.world.name(item) for item in carried(session.world)]


def test_a_door_hides_what_is_behind_it_and_takes_a_key(new_session):
    session = new_session("key hero door coin")
    session.play("right")
    assert session.world[Dialogue].text == "It is locked."
    assert (3, 0) not in session.world[Sight].seen
    session.play("left")
    assert bag(session) == ["key"]
    session.play("right*2")
    assert (picture(session), bag(session)) == (". hero . coin", [])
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
    assert (bag(session), session.score, picture(session)) == (items, coins, ". . . hero hermit")


def test_the_stored_solution_goes_through_both_maps_and_wins():
    session, maps = Session(GAME), []
    for step in session.level.solutions[0].split():
        session.play(step)
        maps.append(session.report()["map"])
    assert (session.status, "crypt" in maps, maps[-1], "crown" in bag(session)) == ("won", True, "main", True)


def test_a_potion_heals_and_the_log_says_so(new_session):
    session = new_session("potion hero skeleton")
    session.play("left wait*4")
    hurt = lives(session.world)
    session.play("use=potion")
    assert (hurt < LIVES - 1, lives(session.world), bag(session)) == (True, LIVES - 1, [])
    assert "You drink the potion, and are whole again." in session.world[Diary].lines


@pytest.mark.parametrize("seed", range(5))
def test_the_stairs_lead_to_a_new_floor_whose_own_stairs_can_be_reached(new_session, seed):
    session = new_session("hero stairs", seed=seed)
    session.play("right")
    world = session.world
    (hero,), (stairs,) = world.named("hero"), world.named("stairs")
    assert (world.map, session.profile) == ("floor 1", Unlocks(deepest=1))
    assert path(world, world.place(hero), world.place(stairs), partial(is_wall, world))


@pytest.mark.parametrize(("deepest", "gifts"), [(2, []), (3, ["potion"]), (5, ["potion", "sword"])])
def test_a_depth_that_was_once_reached_gives_each_new_descent_a_gift(new_session, deepest, gifts):
    session = new_session("hero stairs", profile=Unlocks(deepest))
    session.play("right")
    assert (bag(session), session.profile) == (gifts, Unlocks(deepest))


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1])
    check_game(GAME, level(GAME, "hero stairs"), seeds=[1], ticks=100)
