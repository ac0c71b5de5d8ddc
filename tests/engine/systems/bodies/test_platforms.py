import random
import sys
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright.components import Body, Velocity
from tilewright.systems import Climbing, Weight, box_of, physics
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
