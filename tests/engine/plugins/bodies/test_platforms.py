import random
import sys
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright.components import Body, Velocity
from tilewright.systems import Climbing, Weight, box_of, move_body, physics
from tilewright.testing import check_game, level, picture, session
from toys import HILLS


@pytest.mark.parametrize(
    ("rule", "before", "script", "after"),
    [
        ("a weight is all that it takes to fall", "ball / . / block", "wait*60", ". / ball / block"),
        ("a solid thing stops", "hero . block . / # # # #", "right*60", ". hero block . / # # # #"),
        ("a crate is pushed", "hero crate . / # # #", "right*60", ". hero crate / # # #"),
        ("a plank is jumped through", ". / plank / hero / #", "jump*60", "hero / plank / . / #"),
        ("and dropped through", "hero / plank / . / #", "wait*2 down wait*60", ". / plank / hero / #"),
        ("and walked through", "hero plank . / # # #", "right*60", ". plank hero / # # #"),
        ("a ladder's top holds", ". / ladder / hero+ladder / #", "up*60 wait*60", "hero / ladder / ladder / #"),
        ("and leads down", "hero / ladder / ladder / #", "wait down*60", ". / ladder / hero+ladder / #"),
        ("a climber hangs", "ladder / ladder / hero+ladder / #", "up*15 wait*60", "ladder / hero+ladder / ladder / #"),
        ("a slope is walked up", ". . . / hero up # / # # #", "right*60", ". . hero / . up # / # # #"),
        ("its back is a wall", ". . . / hero down . / # # #", "right*60", ". . . / hero down . / # # #"),
        ("a lift carries across", "hero . . / lift . .", "wait*60", ". . hero / . . lift"),
        ("and comes back", "hero . . / lift . .", "wait*121", "hero . . / lift . ."),
        ("and up", ". / . / hero / lift@^", "wait*60", "hero / lift / . / ."),
    ],
)
def test_bodies_need_no_words(rule, before, script, after):
    game = session(HILLS, before)
    game.play(script)
    assert picture(game) == after


@pytest.mark.parametrize("row", range(3))
@pytest.mark.parametrize("obstacle", ["block", "#"])
def test_a_large_body_is_stopped_at_any_height(row, obstacle):
    rows = [f"{'giant' if y == 2 else '.'} . . . {obstacle if y == row else '.'} . ." for y in range(3)]
    game = session(HILLS, " / ".join([*rows, "# # # # # # #"]))
    game.play("right*90")
    assert tuple(box_of(game.world, game.world.named("giant")[0])) == (2, 0, 4, 3)


def test_a_body_never_leaves_the_ground_on_a_hill():
    game = session(HILLS, ". . . . . . . / . . up # down . . / hero up # # # down . / # # # # # # #")
    game.play("wait")
    ((_, body, weight),) = game.world.each(Body, Weight)
    heights = []
    for _ in range(70):
        game.play("right")
        heights.append(body.y)
        assert weight.aloft == 0
    assert (min(heights), heights[-1], body.x > 5.9) == (0, 2, True)


def test_a_jump_lets_go_of_a_ladder():
    game = session(HILLS, "ladder / ladder / hero+ladder / #")
    game.play("up*10")
    assert game.world.each(Climbing)
    game.play("jump wait*90")
    assert picture(game) == "ladder / ladder / hero+ladder / #"


def test_all_of_it_is_deterministic():
    text = "ball . . ladder plank . . / . hero . ladder . lift . / . crate up # down . . / # # # # # # #"
    check_game(HILLS, level(HILLS, text), seeds=range(2), ticks=400)


@given(st.integers(0, 10**6))
def test_the_quick_path_for_bodies_agrees_with_the_general_one_to_the_last_bit(seed):
    def played():
        dice = random.Random(seed)
        text = " / ".join(" ".join(dice.choice(["#", "#", "ball", *"......."]) for _ in range(12)) for _ in range(12))
        game = session(HILLS, text)
        for tick in range(60):
            for _, body, velocity in game.world.each(Body, Velocity) if tick % 15 == 1 else ():
                body.w = body.w if tick > 1 else dice.choice([0.3, 0.75, 1.0])
                velocity.dx, velocity.dy = (
                    dice.choice([0, 5, -7.5, dice.uniform(-30, 30)]),
                    dice.choice([0, 0, -13, 40]),
                )
            game.play("wait")
            yield game.hash, game.world.events

    quick = list(played())
    with mock.patch.object(sys.modules[physics.__module__], "glide", lambda space, bodies, *more: bodies):
        assert list(played()) == quick


def places(game, *names):
    return [
        (box.left, box.top)
        for name in names
        for box in sorted(box_of(game.world, one) for one in game.world.named(name))
    ]


@pytest.mark.parametrize("lift", ["lift", "raft"])
@pytest.mark.parametrize(("arrow", "way"), [(">", (1, 0)), ("<", (-1, 0)), ("^", (0, -1)), ("v", (0, 1))])
def test_a_stack_rides_a_lift_that_goes_any_way_and_back(lift, arrow, way):
    middle = [".", ".", "hero", "crate", "crate", f"{lift}@{arrow}", ".", "."]
    game = session(HILLS, " / ".join(f". . {name} . ." for name in middle))
    start = places(game, "hero", "crate", lift)
    game.play("wait*60")
    assert places(game, "hero", "crate", lift) == [
        pytest.approx((x + 2 * way[0], y + 2 * way[1]), abs=0.04) for x, y in start
    ]
    game.play("wait*62")
    assert places(game, "hero", "crate", lift) == [pytest.approx(place, abs=0.04) for place in start]


def test_a_lift_turns_when_its_load_meets_the_ceiling():
    game = session(HILLS, "# / . / hero / crate / lift@^")
    for _ in range(120):
        game.play("wait")
        (_, hero), (_, crate), (_, lift) = places(game, "hero", "crate", "lift")
        assert (hero >= 1, crate - hero, lift - crate) == (True, pytest.approx(1, abs=0.04), pytest.approx(1, abs=0.04))


@pytest.mark.parametrize("lift", ["lift", "raft"])
@pytest.mark.parametrize("arrow", "><^v")
def test_over_the_seam_of_a_wide_platform_a_rider_goes_as_far_as_it_does(lift, arrow):
    empty = ". . . . . ."
    game = session(
        HILLS, f"{empty} / {empty} / . . hero . . . / . . {lift}@{arrow} {lift}@{arrow} . . / {empty} / {empty}"
    )
    move_body(game.world, game.world.named("hero")[0], 2.5, 2)
    before = places(game, "hero", lift)
    game.play("wait*30")
    gone = {
        (round(x - x0, 3), round(y - y0, 3))
        for (x, y), (x0, y0) in zip(places(game, "hero", lift), before, strict=True)
    }
    assert [abs(x) + abs(y) for x, y in gone] == [1]


def test_a_crate_is_pushed_over_a_hill_and_keeps_to_the_ground():
    rows = (
        ". . . . . . . . . . . / . . . . up # # down . . . / hero crate . up # # # # down . . / # # # # # # # # # # #"
    )
    game = session(HILLS, rows)
    game.play("wait")
    heights = []
    for _ in range(150):
        game.play("right")
        heights.append(places(game, "crate")[0][1])
        assert game.world.get(game.world.named("crate")[0], Weight).aloft == 0
    assert (min(heights), places(game, "crate")) == (0, [(10, 2)])


@pytest.mark.parametrize("side", ["#", "block"])
@pytest.mark.parametrize("x", [0.55, 0.8, 1.0, 1.3, 1.45])
def test_a_ladder_in_a_shaft_leads_down_from_anywhere_over_it(side, x):
    game = session(HILLS, f"hero . . / {side} ladder {side} / . ladder . / # # #")
    move_body(game.world, game.world.named("hero")[0], x, 0)
    game.play("wait down*90")
    assert picture(game) == f". . . / {side} ladder {side} / . hero+ladder . / # # #"


@pytest.mark.parametrize("rungs", [1, 2, 3])
def test_a_climber_steps_off_the_top_without_a_hop(rungs):
    game = session(HILLS, " / ".join([".", ".", *["ladder"] * rungs, "hero+ladder", "#"]))
    tops = []
    for _ in range(90):
        game.play("up")
        tops.append(places(game, "hero")[0][1])
    assert (min(tops), tops) == (1, sorted(tops, reverse=True))
