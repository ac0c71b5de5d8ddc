"""The falling-piece systems, on single number tiles: they know nothing of Tetris."""

from dataclasses import dataclass

import pytest

from tilewright import World, settle
from tilewright.components import Falling, GridPos, Heading, Tile
from tilewright.core import schedule
from tilewright.core.script import inputs, parse
from tilewright.events import RowsCleared
from tilewright.systems import (
    FallingSettings,
    FallSpeed,
    MergeSettings,
    fall,
    line_clear,
    lock,
    merge,
    piece_cells,
    plunge,
    start_piece,
    steer,
)
from tilewright.testing import picture


@dataclass(frozen=True)
class Settings(FallingSettings, MergeSettings):
    pass


def well(stack="", at=(15, 0), size=(31, 20), **settings):
    world = World(*size, settings=Settings(**settings))
    rows = [row.split() for row in stack.split("/")]
    for y, row in enumerate(rows, world.height - len(rows)):
        for x, cell in enumerate(row):
            if cell != ".":
                world.spawn(GridPos(x, y), Tile(int(cell)))
    start_piece(world, [at], Tile(2))
    return world


def play(world, script, systems=(steer, fall, lock, line_clear)):
    for given in inputs(parse(script, ("left", "right", "soft", "hard"), turn_based=False)):
        world.begin_tick(given)
        schedule.run(world, systems)
    return piece_cells(world)


@pytest.mark.parametrize(
    ("script", "moved"),
    [
        ("left*10", -1),
        ("left*11", -2),
        ("left*12", -2),
        ("left*13", -3),
        ("left left left", -3),
        ("left*5 wait left*10", -2),
        ("left*3 ~left+right*10", 0),
        ("left*3 ~left+right*11", 1),
    ],
)
def test_a_held_key_repeats_after_10_ticks_then_every_2_and_the_later_key_wins(script, moved):
    assert play(well(), script) == [(15 + moved, 0)]


def test_a_tap_of_the_opposite_key_does_not_cancel_the_repeat_of_one_still_held():
    world = well()
    assert play(world, "left*13 ~left+right") == [(13, 0)]
    assert play(world, "~left*6") == [(10, 0)]


@pytest.mark.parametrize(("script", "row"), [("wait*59", 0), ("wait*60", 1), ("soft", 1), ("soft*31", 11)])
def test_gravity_is_a_row_a_second_and_soft_is_one_on_the_press_then_20_times_that(script, row):
    assert play(well(), script) == [(15, row)]


def test_with_no_gravity_a_piece_falls_only_when_told_to():
    assert play(well(gravity=False), "wait*600 soft wait*600") == [(15, 1)]


def test_at_any_speed_a_piece_stops_on_the_first_thing_in_its_way():
    world = well("4 / . / .", at=(0, 0))
    world.set(FallSpeed.of(0.0001))
    assert play(world, "wait") == [(0, 16)]


def test_a_plunge_takes_no_steering_and_locks_on_landing():
    world = well()
    plunge(world, 5)
    assert play(world, "left*3") == [(15, 15)]
    assert (play(world, "wait"), len(world.at(15, 19))) == ([], 1)


def test_a_piece_locks_30_ticks_after_it_lands():
    world = well(at=(0, 18))
    assert play(world, "soft wait*29")
    assert not play(world, "wait")


def test_a_move_resets_the_delay_15_times_and_no_more():
    world = well(at=(0, 19))
    assert play(world, "wait*20 right " * 15 + "wait*20 right wait*8")
    assert not play(world, "wait")


def test_a_new_lowest_row_brings_the_resets_back():
    world = well("4 " * 15, at=(0, 18))
    assert play(world, "right " * 15 + "soft " + "wait*20 right " * 15) == [(30, 19)]


def test_full_rows_that_are_not_next_to_each_other_go_in_one_move():
    world = well(". 8 . / 4 4 4 / 16 . 32 / 4 4 4 / . 64 .", at=(0, 0), size=(3, 6))
    play(world, "hard")
    assert picture(world) == ". . . / . . . / . . . / 2 8 . / 16 . 32 / . 64 ."
    (event,) = world.seen(RowsCleared)
    assert (event.rows, len(event.gone)) == ((2, 4), 6)


def test_number_tiles_can_fall_merge_and_clear_through_the_same_systems():
    def pull_down(world):
        for thing, _ in world.each(Tile):
            if not world.find(thing, Falling):
                world.put(thing, Heading(0, 1))

    world = well("2 . / 4 . / 16 32", at=(0, 0), size=(2, 5))
    play(world, "hard", [steer, fall, lock, settle(pull_down, merge), line_clear])
    assert picture(world) == ". . / . . / . . / . . / 8 ."
