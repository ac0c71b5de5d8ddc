import pytest

from boards import level
from player import Player
from runner import runner
from tilewright import Session
from tilewright.app import start
from tilewright.app.menus.menu import Menu
from tilewright.session.playback import Playback
from tilewright.testing import picture

NEARLY_WON = level("1024 1024 . / . . .")
NEARLY_LOST = level(". 8 / 16 32", spawn=1)


def test_the_rules_come_first_and_enter_starts_and_esc_leaves():
    player = Player.playing("dropmerge")
    assert player.reads("merges with it")
    assert player.keys("left").session.tick == 0
    assert player.keys("enter").stack == ["game"]
    assert Player.playing("dropmerge").keys("escape").stack == []


def test_on_a_win_enter_continues_and_esc_goes_to_the_levels():
    player = Player.playing(level=NEARLY_WON).keys("enter left")
    assert player.reads("You win!")
    assert (player.keys("enter").stack, player.session.status) == (["game"], "playing")
    assert Player.playing(level=NEARLY_WON).keys("enter left escape").stack == ["Launcher", "LevelList"]


def test_the_final_win_offers_no_continue():
    player = Player.playing(level=level("8192 8192 .")).keys("enter left")
    assert player.reads("The final win!")
    assert not player.reads("Continue")


def test_on_game_over_enter_restarts_and_undo_still_works():
    player = Player.playing(level=NEARLY_LOST).keys("enter left")
    assert player.reads("Game over")
    assert (picture(player.keys("backspace").session.world), player.stack) == (". 8 / 16 32", ["game"])
    assert (player.keys("left enter").session.tick, player.stack) == (0, ["game"])


def test_keys_still_being_hammered_choose_nothing_on_the_last_card():
    player = Player.playing(level=NEARLY_WON).keys("enter left")
    for _ in range(21):
        player.keys("down space").frames(8)
    assert player.keys("enter").session.script == "left continue"


def test_a_solved_puzzle_leads_to_the_next_and_is_ticked_off():
    player = Player.playing(level="pillar").keys("enter")
    player.keys(player.session.level.solutions[0]).click("Next level")
    assert (player.session.level.name, player.stack) == ("two-rooms", ["game"])
    assert Player.playing("2048", "pillar").screen.playthrough.record.fastest == 5


def test_a_game_is_resumed_with_its_undo_history():
    first = Player.playing().keys("enter left up right")
    before = first.session.hash
    first.keys("down left up")
    after = first.session.report()
    first.shell.quit()
    second = Player.playing()
    assert second.session.report() == after
    assert before in [second.keys("backspace").session.hash for _ in range(3)]


def test_the_game_is_saved_while_it_is_played():
    crashed = Player.playing().keys("enter left up").frames(40)
    assert Player.playing().session.hash == crashed.session.hash


def test_a_finished_game_is_not_resumed():
    Player.playing(level=NEARLY_LOST).keys("enter left escape")
    assert Player.playing(level=NEARLY_LOST).session.status == "playing"


def test_undo_cannot_lower_the_best_score():
    player = Player.playing(level=level("8 8 .")).keys("enter left backspace")
    assert (player.session.score, player.screen.frame.best) == (0, 16)
    player.shell.quit()
    assert Player.playing(level=level("8 8 .")).screen.frame.best == 16


def test_restart_asks_first_and_deals_anew_unless_a_seed_was_chosen():
    player = Player.playing(level=level("8 8 .")).keys("enter left r")
    assert player.keys("enter").session.score == 16
    seed = player.session.setup.seed
    assert player.keys("r down enter").session.score == 0
    assert player.session.setup.seed != seed
    assert Player.playing(seed=4).keys("enter r").session.hash == Session("2048", seed=4).hash


def test_a_recording_spans_a_resume_and_a_restart(tmp_path):
    Player.playing(level=level("2 . .")).keys("enter right").shell.quit()
    Player.playing(level=level("2 . ."), record_to=tmp_path / "r.json").keys("enter left r right").shell.quit()
    playback = Playback(tmp_path / "r.json")
    playback.run()
    assert (playback.session.script, playback.diverged_at) == ("right left restart right", None)


def test_every_screen_works_by_mouse_alone():
    player = Player(start.launcher()).click("2048", "Menu", "Levels", "The pillar")
    player.shell.pointer_down(600, 300)
    player.shell.pointer_up(400, 310)
    assert player.click("Undo").session.script == "left undo"
    player.click("Menu", "Options", "Reduced motion", "Keys for 2048", "Undo", "Cancel", "Done", "Done", "Levels")
    assert (player.stack, player.shell.options.reduced_motion) == (["Launcher", "LevelList"], True)


def test_every_screen_works_by_pad_alone_and_names_its_buttons():
    player = Player(start.launcher()).keys("pad:a pad:start " + "pad:down " * 3 + "pad:a pad:down pad:a pad:left pad:x")
    assert (player.session.level.name, player.session.script) == ("cascade", "left undo")
    assert player.reads("X Undo")
    player.keys("pad:start " + "pad:down " * 4 + "pad:a pad:left pad:b pad:up " + "pad:a pad:b")
    assert (player.stack, player.shell.options.volume) == (["Launcher"], 0.6)


def test_options_are_kept_and_obeyed():
    player = Player.playing(level=level("2 . .")).keys("enter escape").click("Options")
    x, y = player.point("Volume")
    player.shell.pointer_down(x + 180, y)
    player.shell.pointer_up(x + 900, y)
    assert player.sounds[-1][1] == 1
    player.click("Mute", "Full screen")
    again = Player.playing(level=level("2 . .")).keys("enter right")
    assert (again.shell.options.volume, again.shell.options.full_screen, again.sounds) == (1, True, [])
    assert again.keys("m left").sounds


def test_a_rebound_key_is_kept_and_no_action_is_left_without_one():
    player = Player.playing().keys("enter escape").click("Options", "Keys for 2048", "Slide left").keys("r")
    again = Player.playing()
    assert list(map(again.screen.bindings.action, ["r", "left", "pad:left"])) == ["left", "restart", "left"]
    player.click("Reset to defaults")
    assert Player.playing().screen.bindings.action("r") == "restart"


def test_a_panel_is_on_the_stack_once_and_says_whether_it_comes_back():
    player = Player.playing().keys("enter")
    menus = [Menu(player.shell, player.screen.palette, name) for name in ("a", "b", "c", "a")]
    menus[2].comes_back = False
    for menu in menus:
        player.shell.open(menu)
    assert player.stack == ["game", "b", "c", "a"]
    assert player.keys("escape").stack == ["game", "b"]


def test_a_held_direction_repeats_in_a_menu_until_it_is_let_go():
    player = Player.playing().keys("enter escape").click("Options")
    player.shell.key_down("right")
    player.frames(60).shell.key_up("right")
    assert player.shell.options.volume == 1
    assert player.keys("left").frames(60).shell.options.volume == 0.9


def stats(player):
    return player.session.report()["stats"]


def test_no_key_is_stuck_after_the_window_loses_focus():
    player = Player.playing(runner())
    player.shell.key_down("right")
    player.frames(4).shell.interrupt()
    assert player.frames(30).stack == ["game", "Paused"]
    assert stats(player.keys("enter").frames(30))["x"] == 2


def test_presses_inside_one_frame_all_count():
    assert stats(Player.playing(runner()).keys("space space space right").frames(9)) == {"x": 0.5, "jumps": 3}


def test_after_a_stall_only_a_few_ticks_are_caught_up():
    player = Player.playing(runner())
    player.shell.update(2.0)
    assert player.session.tick == 8


def test_watching_a_replay_writes_nothing_and_survives_a_missing_theme(tmp_path, home):
    session = Session("2048", settings={"theme": "on/another/machine"})
    session.play("left up right")
    session.record(tmp_path / "r.json")
    player = Player(start.replay_viewer(Playback(tmp_path / "r.json"))).frames(70)
    assert player.reads("End of the replay")
    assert player.session.hash == session.hash
    player.click("Watch again").keys("escape").click("Quit")
    assert not home.exists()


@pytest.mark.parametrize("size", [(200, 200), (1900, 240), (300, 1400), (3840, 2160)])
def test_no_text_falls_off_the_window_in_any_shape(size):
    player = Player(start.launcher(), size)
    for keys in ("", "enter", "enter", "enter", "escape", "down down down enter", "up up enter"):
        for text, (x, y, w, h) in player.keys(keys).frames(20).texts():
            assert (x >= -2, y + h * 0.2 >= 0, x + w <= size[0] + 2, y + h * 0.8 <= size[1]) == (True,) * 4, text


def test_a_slow_frame_does_not_turn_a_tap_into_a_repeat():
    player = Player.playing("words", "too-hot")
    player.shell.key_down("right")
    player.shell.update(1.5)
    player.shell.key_up("right")
    assert player.session.script == "right"
