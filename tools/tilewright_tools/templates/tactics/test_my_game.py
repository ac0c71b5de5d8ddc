from functools import partial

import pytest

from tilewright import Session, testing
from tilewright.components import Health
from tilewright.testing import check_game, picture, stages

from my_game import GAME
from my_game.orders import blows_for, steps_for
from my_game.units import unit_at

field = partial(testing.session, GAME, grid="odd-r")


def lives_at(session, cell):
    return session.world.get(unit_at(session.world, cell), Health).lives


def test_a_forest_takes_two_steps_and_water_cannot_be_entered():
    world = field("water knight forest . . goblin").world
    assert steps_for(world, unit_at(world, (1, 0))) == [(2, 0), (3, 0)]


def test_an_archer_shoots_over_water_but_not_through_a_mountain():
    world = field("goblin mountain archer water water goblin").world
    assert blows_for(world, unit_at(world, (2, 0))) == [(5, 0)]


def test_a_forest_softens_a_blow_and_a_unit_strikes_once_in_a_turn():
    session = field("knight forest+ogre")
    session.play("attack@0,0:1,0 attack@0,0:1,0")
    assert lives_at(session, (1, 0)) == 9 - 2


def test_the_enemy_is_seen_to_walk_step_by_step_and_then_to_strike():
    shown = stages(field("knight . . goblin"), "end")
    assert [picture(stage) for stage in shown[:2]] == ["knight . goblin .", "knight goblin . ."]
    assert [lives_at(stage, (0, 0)) for stage in shown[:3]] == [7, 7, 5]


def test_the_enemy_goes_for_the_weakest():
    session = field("knight . goblin . archer")
    session.play("end")
    assert (lives_at(session, (0, 0)), lives_at(session, (4, 0))) == (7, 2)


@pytest.mark.parametrize("level", ["the-meadow", "the-ford", "ogre-pass"])
def test_each_level_is_won_by_its_solution_and_lost_by_standing_still(level):
    session = Session(GAME, level)
    session.play("end*20")
    assert session.status == "lost"
    session.play(f"restart {session.level.solutions[0]}")
    assert session.status == "won"


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1], ticks=80)
