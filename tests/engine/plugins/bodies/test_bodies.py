"""The systems for free bodies, each alone."""

from functools import partial

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import testing
from tilewright.components import Body, Velocity
from tilewright.events import Destroyed, Jumped, Landed, Shot, Struck, TimeUp
from tilewright.systems import (
    Projectile,
    Timer,
    box_of,
    count_down,
    jump,
    knock_blocks,
    launch,
    patrol,
    physics,
    projectile,
    shoot,
    stride,
)
from tilewright.testing import picture, run

MOVING = stride, jump, physics
SHOOTING = shoot, projectile, knock_blocks
TALL = ". / " * 8


def board(text, *rules, **settings):
    return testing.board("pig", text, rules=["lele is you", *rules], **settings)


def body(world, name="lele"):
    return world.get(world.named(name)[0], Body)


def highest(world, *presses):
    """How far Lele rises in these stretches of (action, ticks)."""
    floor, heights = body(world).y, []
    for action, ticks in presses:
        run(world, *MOVING, lambda world: heights.append(floor - body(world).y), action=action, ticks=ticks)
    return max(heights)


@pytest.mark.parametrize("fall_speed", [24, 10_000])
def test_a_body_dropped_from_a_thousand_cells_lands_on_a_thin_floor(fall_speed):
    world = board("lele / " + ". / " * 1000 + "# / . / .", fall_speed=fall_speed)
    events = run(world, physics, ticks=2600)
    assert body(world).y == 1000
    assert [type(event) for event in events] == [Landed]


@pytest.mark.parametrize("floor", ["#", "IS"])
@given(speed=st.floats(0.5, 40))
def test_no_body_catches_on_a_seam(floor, speed):
    world = board(f"{floor} " * 50 + "/ lele / " + f"{floor} " * 50, run_speed=speed, run_up_time=0)
    run(world, *MOVING, action="right", ticks=60)
    assert (body(world).x, body(world).y) == (pytest.approx(speed, abs=0.001), 1)


def test_a_body_slides_down_a_wall_that_it_leans_on():
    world = board("lele # / " + ". # / " * 6 + "# #")
    run(world, *MOVING, action="right", ticks=60)
    assert body(world).y == 6


@given(speed=st.floats(1, 6.5))
def test_a_running_body_drops_into_a_gap_one_cell_wide(speed):
    world = board("lele . . . . / # # . # # / # # # # #", run_speed=speed)
    run(world, *MOVING, action="right", ticks=150)
    assert picture(world) == ". . . . . / # # lele # # / # # # # #"


@pytest.mark.parametrize("drop", range(1, 30, 3))
def test_a_falling_body_slips_into_a_gap_one_cell_high(drop):
    world = board("lele # # / " + ". # # / " * drop + ". . . / . # # / . # # / # # #")
    run(world, *MOVING, action="right", ticks=150)
    assert (body(world).y, round(body(world).x)) == (drop + 1, 2)


def test_the_sides_are_solid_and_the_bottom_is_not():
    world = board(". lele . / # # .", run_speed=1000)
    run(world, *MOVING, action="left", ticks=20)
    assert box_of(world, world.named("lele")[0]).left == 0
    assert any(isinstance(event, Destroyed) for event in run(world, *MOVING, action="right", ticks=60))
    assert picture(world) == ". . . / # # ."


@given(height=st.floats(0.5, 7), seconds=st.floats(0.2, 0.8))
def test_a_held_jump_is_as_high_as_its_setting(height, seconds):
    world = board(TALL + "lele / #", jump_height=height, jump_time=seconds)
    assert highest(world, ("jump", 60)) == pytest.approx(height, abs=0.02)


def test_a_jump_held_longer_is_higher_and_a_tap_clears_one_cell():
    heights = [highest(board(TALL + "lele / #"), ("jump", ticks), ("", 60)) for ticks in (1, 4, 8)]
    assert 1 < heights[0] < heights[1] < heights[2]


def test_there_is_one_more_jump_in_the_air_and_no_third():
    world = board(TALL + "lele / #")
    assert highest(world, *[("jump", 22)] * 3) == pytest.approx(4.8, abs=0.02)


@pytest.mark.parametrize(("late", "jumps"), [(4, True), (9, False)])
def test_a_jump_counts_for_a_moment_after_the_ledge(late, jumps):
    world = board("lele . . . / # . . . / " + TALL, air_jumps=0)
    while not body(world).y:
        run(world, *MOVING, action="right")
    run(world, *MOVING, ticks=late)
    assert any(isinstance(event, Jumped) for event in run(world, *MOVING, action="jump")) == jumps


@pytest.mark.parametrize(("early", "jumps"), [(5, True), (12, False)])
def test_a_jump_counts_for_a_moment_before_the_landing(early, jumps):
    make = partial(board, "lele / " + TALL + "#", air_jumps=0)
    trial, falling = make(), 0
    while not run(trial, physics):
        falling += 1
    world = make()
    run(world, *MOVING, ticks=falling - early)
    assert any(isinstance(event, Jumped) for event in run(world, *MOVING, action="jump", ticks=20)) == jumps


def test_a_row_of_pushable_things_is_shoved_up_to_the_wall():
    world = board("lele nail nail . . # / # # # # # #", "nail is push")
    run(world, *MOVING, action="right", ticks=90)
    assert box_of(world, world.named("lele")[0]).right == 5 - 2 * 0.75


def test_walking_moves_no_block():
    world = board("lele IS . / # # #")
    run(world, *MOVING, action="right", ticks=60)
    assert picture(world) == "lele IS . / # # #"


def test_a_body_rides_on_a_solid_thing_that_moves():
    world = board("lele . . . / saw . . . / # # # #", "saw is stop")
    run(world, patrol, physics, ticks=60)
    assert (body(world).x, body(world).y) == (body(world, "saw").x, 0) == (pytest.approx(2, abs=0.01), 0)


@pytest.mark.parametrize(
    ("before", "after"),
    [
        ("lele . IS . .", "lele . . IS ."),
        ("lele . IS # .", "lele . IS # ."),
        ("lele IS YOU . .", "lele IS YOU . ."),
        ("lele . . . IS", "lele . . . IS"),
        ("lele IS pig . .", "lele . IS pig ."),
        ("lele . IS pig #", "lele . IS pig #"),
        (". IS . . lele@<", "IS . . . lele"),
        ("lele pig IS . .", "lele pig IS . ."),
        ("lele # IS . .", "lele # IS . ."),
    ],
)
@pytest.mark.parametrize("speed", [20, 10_000])
def test_a_bullet_moves_the_first_block_by_a_cell_if_that_traps_nothing(before, after, speed):
    world = board(before, bullet_speed=speed)
    run(world, *SHOOTING, action="shoot", ticks=30)
    assert picture(world) == after


def test_a_body_rides_on_a_block_that_is_shot():
    world = board(". . wawa . / lele . IS . / # # # #", "wawa is you")
    run(world, physics, *SHOOTING, action="shoot", ticks=30)
    assert picture(world) == ". . . wawa / lele . . IS / # # # #"


@pytest.mark.parametrize(("above", "after"), [(".", ". / IS / . / lele"), ("#", ". / # / IS / lele")])
def test_a_head_moves_a_block_up_if_there_is_room(above, after):
    world = board(f". / {above} / IS / lele / #")
    run(world, *MOVING, knock_blocks, action="jump", ticks=30)
    assert picture(world) == after + " / #"


@given(st.lists(st.tuples(st.sampled_from(["left", "right", "jump", "shoot", "jump+right"]), st.integers(1, 25))))
def test_no_body_is_ever_inside_a_block_or_the_ground(presses):
    def look(world):
        blocks = [box_of(world, thing) for thing in world.named("word:is")]
        for lele in world.named("lele"):
            box = box_of(world, lele)
            assert not any(box.meets(*other) for other in [*blocks, (0, 4, 9, 5), (3, 1, 4, 2)])

    rows = ". . . . . . . . . / . . . # . lele . . . / . IS . . . IS . IS . / lele . IS lele@< . . IS lele . / "
    world = board(rows + "# " * 9)
    for action, ticks in presses:
        run(world, *MOVING, *SHOOTING, look, action=action, ticks=ticks)


def test_a_bullet_tells_what_it_hit_and_who_shot():
    world = board("lele . pig slime")
    events = run(world, shoot, projectile, action="shoot", ticks=20)
    assert [event for event in events if isinstance(event, Shot)] == [Shot(*world.named("pig"), *world.named("lele"))]


@pytest.mark.parametrize("velocity", [(20, 0), (-20, 0), (0, 20), (3, -20)])
def test_a_projectile_that_leaves_the_map_is_gone(velocity):
    world = board(". . . / . lele . / . . .")
    launch(world, world.named("lele")[0], *velocity)
    assert not [event for event in run(world, projectile, ticks=10) if isinstance(event, Struck)]
    assert not world.each(Projectile, Velocity)


@pytest.mark.parametrize("text", ["# . slime . # / # # # # #", ". . slime . . / . # # # ."])
def test_a_patrol_turns_at_a_wall_and_at_an_edge(text):
    world, seen = board(text), []
    run(world, patrol, lambda world: seen.append(body(world, "slime").x), ticks=300)
    assert (min(seen), max(seen)) == (pytest.approx(1, abs=0.3), pytest.approx(3, abs=0.3))


def test_a_timer_rings_once():
    world = board("lele")
    clock = world.spawn(Timer(3))
    assert [run(world, count_down) for _ in range(4)] == [[], [], [TimeUp(clock)], []]
