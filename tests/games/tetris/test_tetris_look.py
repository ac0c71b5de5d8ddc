import math

import pytest

from player import Player
from tilewright import Session
from tilewright.core.script import inputs
from tilewright.view import Frame
from tilewright_games.tetris import effects
from tilewright_games.tetris.score_counter import ScoreCounter


def started(**settings):
    return Player.playing("tetris", seed=1, **settings).keys("enter")


def test_the_score_rolls_through_each_change_in_turn():
    roll = ScoreCounter(0)
    roll.follow(100, now=0)
    roll.follow(300, now=0.1)
    assert [roll.shown(Frame(now=now, calm=False)) for now in (0.2, 0.4, 0.6, 0.81)] == [50, 100, 200, 300]


def test_a_flood_of_changes_still_ends_soon_on_the_true_score():
    roll = ScoreCounter(0)
    for tick in range(600):
        roll.follow(tick, now=tick / 60)
    assert roll.shown(Frame(now=11.3, calm=False)) == 599


@pytest.mark.parametrize(("action", "reach"), [("rocket", 0.2), ("hard", 0)])
def test_only_the_rocket_shakes_the_camera_and_it_ends_where_it_began(action, reach):
    session, seen = Session("tetris"), effects.Effects({})
    for step in (action, *["wait"] * 4):
        session.play(step)
        list(seen.follow(session.world, now=0))
    shakes = [math.hypot(*seen.shake(Frame(now=now, calm=False))) for now in (0, 0.02, 0.05)]
    assert (max(shakes), shakes[-1], seen.shake(Frame(calm=True))) == (reach, 0, (0, 0))


def test_what_stood_between_cleared_rows_is_drawn_where_it_was():
    assert [effects.Effects({}, rows=(16, 18)).row_before(y) for y in (19, 18, 17)] == [19, 17, 15]


def test_move_drop_lock_and_clear_each_have_a_sound():
    player = Player.playing("tetris", {"game": "tetris", "legend": {"#": "block"}, "map": ["###..#####"]}, queue="O")
    player.keys("enter left space").frames(30).shell.key_down("down")
    heard = [sound for sound, _ in player.frames(120).sounds]
    assert all(s in heard for s in (effects.MOVE_SOUNDS["steer"], effects.DROP, effects.clear_sound(1), effects.LOCK))


def test_every_action_has_a_button_on_a_touch_screen():
    player = started()
    player.shell.using_touch = True
    for box, meaning in player.draw().hotspots:
        if meaning in player.session.game.actions:
            player.shell.pointer_down(box.cx, box.cy)
            player.frames(2).shell.pointer_up(box.cx, box.cy)
    assert {step.partition("*")[0] for step in player.session.script.split()} == set(player.session.game.actions)


def test_a_click_on_the_well_brings_buttons_for_the_mouse_until_a_key_is_pressed():
    player = started()

    def has_buttons():
        return "hard" in [meaning for _, meaning in player.draw().hotspots]

    assert not has_buttons()
    player.shell.pointer_down(480, 300)
    player.shell.pointer_up(480, 300)
    assert has_buttons()
    player.keys("left")
    assert not has_buttons()


def test_a_slow_frame_loses_no_input_and_keeps_its_order():
    player = started().keys("left up space right right space c z v left left left")
    for _ in range(2):
        player.shell.update(1.0)
    assert player.session.script == "left cw hard right right hard hold ccw rocket left left left wait*4"


def test_the_difficulty_and_custom_panels_start_a_game_with_their_settings():
    player = started().keys("escape").click("Difficulty", "Hard (level 10)", "Start")
    assert (player.stack, player.session.report()["stats"]["level"]) == (["game"], 10)
    player.keys("escape").click("Difficulty", "Custom", "Back")
    assert player.stack == ["game", "Paused"]
    player.click("Difficulty", "Custom").keys("left " * 9).click("Play")
    assert (player.session.world.width, player.session.report()["stats"]["level"]) == (4, 10)


def lose(player):
    while player.session.status == "playing":
        player.keys("space").frames(2)
    return player


def test_a_finished_game_sets_a_record_that_is_cleared_only_after_a_confirmation():
    score = lose(started()).session.score
    player = lose(started()).keys("enter escape").click("Records")
    assert player.reads(f"{score} Marathon")
    assert player.click("Clear data").keys("enter").reads("Marathon")
    assert player.click("Clear data", "Erase").reads("There are none yet")
    assert started().screen.frame.best == 0


def test_a_game_with_an_undo_sets_no_record_even_across_a_save():
    player = started().keys("space space").frames(400).keys("backspace").frames(2)
    player.shell.quit()
    lose(started()).shell.quit()
    assert started().screen.frame.best == 0


def test_the_stack_that_is_drawn_follows_locks_and_undo():
    session = Session("tetris", "dig", seed=1)
    seen = effects.Effects(effects.settled_rows(session.world))
    for given in inputs(session.parse("hard left*9 hard undo wait hard")):
        session.step(given)
        list(seen.follow(session.world, 0))
        blocks = {(thing["x"], thing["y"]) for thing in session.report()["things"] if thing["name"] == "block"}
        assert {(x, y) for y, row in seen.stack.items() for x, _ in row} == blocks
