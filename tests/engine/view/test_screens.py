import pytest

from boards import level
from desk import Desk
from runner import runner
from tilewright import Session
from tilewright.core.playback import Playback
from tilewright.testing import picture
from tilewright.view import app
from tilewright.view.screens.menu import Menu

NEARLY_WON = level("1024 1024 . / . . .")
NEARLY_LOST = level(". 8 / 16 32", spawn=1)


def test_the_rules_come_first_and_enter_starts_and_esc_leaves():
    desk = Desk.playing()
    assert desk.reads("Make a tile of 2048 to win.")
    assert desk.keys("left").session.tick == 0
    assert desk.keys("enter").stack == ["stage"]
    assert Desk.playing().keys("escape").stack == []


def test_on_a_win_enter_continues_and_esc_ends():
    desk = Desk.playing(level=NEARLY_WON).keys("enter left")
    assert desk.reads("You win!")
    assert (desk.keys("enter").stack, desk.session.status) == (["stage"], "playing")
    assert Desk.playing(level=NEARLY_WON).keys("enter left escape").stack == []


def test_the_final_win_offers_no_continue():
    desk = Desk.playing(level=level("8192 8192 .")).keys("enter left")
    assert desk.reads("The final win!")
    assert not desk.reads("Continue")


def test_on_game_over_enter_restarts_and_undo_still_works():
    desk = Desk.playing(level=NEARLY_LOST).keys("enter left")
    assert desk.reads("Game over")
    assert (picture(desk.keys("backspace").session.world), desk.stack) == (". 8 / 16 32", ["stage"])
    assert (desk.keys("left enter").session.tick, desk.stack) == (0, ["stage"])


def test_keys_still_being_hammered_choose_nothing_on_the_last_card():
    desk = Desk.playing(level=NEARLY_WON).keys("enter left")
    for _ in range(21):
        desk.keys("down space").frames(8)
    assert desk.keys("enter").session.script == "left continue"


def test_a_solved_puzzle_leads_to_the_next_and_is_ticked_off():
    desk = Desk.playing(level="pillar").keys("enter")
    desk.keys(desk.session.level.solutions[0]).click("Next level")
    assert (desk.session.level.name, desk.stack) == ("two-rooms", ["stage", "2048"])
    assert desk.shell.store.record(Session("2048", "pillar").setup).fastest == 5


def test_a_game_is_resumed_with_its_undo_history():
    first = Desk.playing().keys("enter left up right")
    before = first.session.hash
    first.keys("down left up")
    after = first.session.report()
    first.shell.quit()
    second = Desk.playing().click("Resume")
    assert second.session.report() == after
    assert before in [second.keys("backspace").session.hash for _ in range(3)]


def test_the_game_is_saved_while_it_is_played():
    crashed = Desk.playing().keys("enter left up").frames(40)
    assert Desk.playing().session.hash == crashed.session.hash


def test_a_finished_game_is_not_resumed():
    Desk.playing(level=NEARLY_LOST).keys("enter left escape")
    assert Desk.playing(level=NEARLY_LOST).session.status == "playing"


def test_undo_cannot_lower_the_best_score():
    desk = Desk.playing(level=level("8 8 .")).keys("enter left backspace")
    assert (desk.session.score, desk.stage.frame.best) == (0, 16)
    desk.shell.quit()
    assert Desk.playing(level=level("8 8 .")).stage.frame.best == 16


def test_restart_asks_first_and_deals_anew_unless_a_seed_was_chosen():
    desk = Desk.playing(level=level("8 8 .")).keys("enter left r")
    assert desk.keys("enter").session.score == 16
    seed = desk.session.setup.seed
    assert desk.keys("r down enter").session.score == 0
    assert desk.session.setup.seed != seed
    assert Desk.playing(seed=4).keys("enter r").session.hash == Session("2048", seed=4).hash


def test_a_recording_spans_a_resume_and_a_restart(tmp_path):
    Desk.playing(level=level("2 . .")).keys("enter right").shell.quit()
    Desk.playing(level=level("2 . ."), record_to=tmp_path / "r.json").keys("enter left r right").shell.quit()
    playback = Playback(tmp_path / "r.json")
    playback.run()
    assert (playback.session.script, playback.diverged_at) == ("right left restart right", None)


def test_every_screen_works_by_mouse_alone():
    desk = Desk(app.launcher()).click("2048", "The pillar", "Start")
    desk.shell.pointer_down(600, 300)
    desk.shell.pointer_up(400, 310)
    assert desk.click("Undo").session.script == "left undo"
    desk.click("Menu", "Options", "Reduced motion", "Keys for 2048", "Undo", "Cancel", "Done", "Done", "Levels")
    assert (desk.stack, desk.shell.options.reduced_motion) == (["Launcher", "LevelList"], True)


def test_every_screen_works_by_pad_alone_and_names_its_buttons():
    desk = Desk(app.launcher()).keys("pad:a pad:down pad:a pad:a pad:left pad:x")
    assert (desk.session.level.name, desk.session.script) == ("cascade", "left undo")
    assert desk.reads("X Undo")
    desk.keys("pad:start pad:down pad:down pad:down pad:a pad:left pad:b pad:down pad:a pad:b")
    assert (desk.stack, desk.shell.options.volume) == (["Launcher"], 0.6)


def test_options_are_kept_and_obeyed():
    desk = Desk.playing(level=level("2 . .")).keys("enter escape").click("Options")
    x, y = desk.point("Volume")
    desk.shell.pointer_down(x + 180, y)
    desk.shell.pointer_up(x + 900, y)
    assert desk.sounds[-1][1] == 1
    desk.click("Mute", "Full screen")
    again = Desk.playing(level=level("2 . .")).keys("enter right")
    assert (again.shell.options.volume, again.shell.options.full_screen, again.sounds) == (1, True, [])
    assert again.keys("m left").sounds


def test_a_rebound_key_is_kept_and_no_action_is_left_without_one():
    desk = Desk.playing().keys("enter escape").click("Options", "Keys for 2048", "Slide left").keys("r")
    again = Desk.playing()
    assert list(map(again.stage.bindings.action, ["r", "left", "pad:left"])) == ["left", "restart", "left"]
    desk.click("Reset to defaults")
    assert Desk.playing().stage.bindings.action("r") == "restart"


def test_a_panel_is_on_the_stack_once_and_says_whether_it_comes_back():
    desk = Desk.playing().keys("enter")
    menus = [Menu(desk.shell, desk.stage.palette, name) for name in ("a", "b", "c", "a")]
    menus[2].comes_back = False
    for menu in menus:
        desk.shell.open(menu)
    assert desk.stack == ["stage", "b", "c", "a"]
    assert desk.keys("escape").stack == ["stage", "b"]


def test_a_held_direction_repeats_in_a_menu_until_it_is_let_go():
    desk = Desk.playing().keys("enter escape").click("Options")
    desk.shell.key_down("right")
    desk.frames(60).shell.key_up("right")
    assert desk.shell.options.volume == 1
    assert desk.keys("left").frames(60).shell.options.volume == 0.9


def stats(desk):
    return desk.session.report()["stats"]


def test_no_key_is_stuck_after_the_window_loses_focus():
    desk = Desk.playing(runner())
    desk.shell.key_down("right")
    desk.frames(4).shell.interrupt()
    assert desk.frames(30).stack == ["stage", "Paused"]
    assert stats(desk.keys("enter").frames(30))["x"] == 2


def test_presses_inside_one_frame_all_count():
    assert stats(Desk.playing(runner()).keys("space space space right").frames(9)) == {"x": 0.5, "jumps": 3}


def test_after_a_stall_only_a_few_ticks_are_caught_up():
    desk = Desk.playing(runner())
    desk.shell.update(2.0)
    assert desk.session.tick == 8


def test_watching_a_replay_writes_nothing_and_survives_a_missing_theme(tmp_path, home):
    session = Session("2048", settings={"theme": "on/another/machine"})
    session.play("left up right")
    session.record(tmp_path / "r.json")
    desk = Desk(app.watcher(Playback(tmp_path / "r.json"))).frames(70)
    assert desk.reads("End of the replay")
    assert desk.session.hash == session.hash
    desk.click("Watch again").keys("escape").click("Quit")
    assert not home.exists()


@pytest.mark.parametrize("size", [(200, 200), (1900, 240), (300, 1400), (3840, 2160)])
def test_no_text_falls_off_the_window_in_any_shape(size):
    desk = Desk(app.launcher(), size)
    for keys in ("", "enter", "enter", "enter", "escape", "down down down enter", "up up enter"):
        for text, (x, y, w, h) in desk.keys(keys).frames(20).texts():
            assert (x >= -2, y + h * 0.2 >= 0, x + w <= size[0] + 2, y + h * 0.8 <= size[1]) == (True,) * 4, text
