import pytest

from player import Player
from tilewright import Session
from tilewright.app import incoming, start
from tilewright.app.shell import Shell
from tilewright.backend.fingers import Fingers
from tilewright.graphics.look import Cells
from tilewright.session.setup import Setup
from tilewright.testing import picture
from tilewright.view import BoardLook
from toys import HILLS, LAMPS, showdown

SIZES = [(390, 780), (780, 390), (360, 640), (1024, 768)]


def on_phone(player, size=SIZES[0]):
    player.size, player.fingers, player.shell.using_touch = size, Fingers(player.shell), True
    return player.frames(20)


def spot(player, meaning):
    return next((box.cx, box.cy) for box, found in player.draw().hotspots if found == meaning)


@pytest.mark.parametrize("size", SIZES)
def test_a_game_with_no_look_gets_a_button_for_each_action_of_each_player(size):
    meanings = {meaning for _, meaning in on_phone(Player.playing(showdown()), size).draw().hotspots}
    assert meanings >= {f"{player}{action}" for player in ("", "2:", "3:", "4:") for action in ("fire", "left")}


def test_two_fingers_hold_two_buttons_and_a_thumb_rolls_to_the_next():
    player = on_phone(Player.playing(HILLS, {"game": "hills", "map": [["hero", None], ["wall", "wall"]]}))
    left, right, jump = (spot(player, action) for action in ("left", "right", "jump"))
    player.fingers.down(7, *right)
    player.fingers.down(8, *jump)
    assert player.frames(3).session.world.input.held == ("right", "jump")
    player.fingers.moved(7, *left)
    player.fingers.moved(8, 200, 300)
    assert player.frames(3).session.world.input.held == ("jump", "left")
    player.fingers.up(8, 200, 300)
    player.fingers.up(7, *left, cancelled=True)
    assert player.frames(1).session.world.input.held == ()


def test_a_tap_is_a_click_a_long_press_a_right_click_and_a_cancelled_touch_nothing():
    player = on_phone(Player.playing(LAMPS))
    place = next((box.x + 9, box.y + 9) for box, meaning in player.draw().hotspots if isinstance(meaning, Cells))
    for frames, cancelled in ((5, False), (5, True), (40, False)):
        player.fingers.down(1, *place)
        player.frames(frames).fingers.up(1, *place, cancelled)
    assert player.session.script == "light@0,0 douse@0,0"


def test_a_drag_scrolls_a_list_and_chooses_nothing():
    player = on_phone(Player(start.launcher()).keys("enter escape").click("Levels"), SIZES[1])
    assert not player.reads("The pillar")
    player.fingers.down(1, 200, 280)
    player.fingers.moved(1, 200, 20)
    player.fingers.up(1, 200, 20)
    assert (player.reads("The pillar"), player.stack) == (True, ["Launcher", "LevelList"])


def test_dropmerges_tile_follows_a_finger_and_drops_when_it_lifts():
    player = on_phone(Player.playing("dropmerge", seed=1).keys("enter"))
    board = next(box for box, meaning in player.draw().hotspots if isinstance(meaning, Cells))
    player.fingers.down(1, board.right - 5, board.cy)
    assert player.frames(5).session.report()["things"][0]["x"] == 4
    player.fingers.moved(1, board.x + 5, board.cy)
    player.fingers.up(1, board.x + 5, board.cy)
    assert picture(player.frames(8).session).split(" / ")[-1].split()[0] != "."


def test_a_look_that_draws_more_than_its_base_is_scaled_down_whole():
    class Mine(BoardLook):
        def draw(self, canvas, area, frame):
            canvas.text(f"{area.w:.0f} wide", 100, 100, 20, self.palette.text)

    assert on_phone(Player.playing(showdown(look=Mine, players=1))).reads("720 wide")


def test_a_save_from_elsewhere_counts_for_its_level_and_no_game_is_lost(tmp_path):
    other = Session("words", "too-hot")
    other.play("right up")
    path = tmp_path / "theirs.json"
    other.save(path)
    player = Player.playing("words", "too-hot").keys("down")
    incoming.open_file(player.shell, path)
    assert (player.session.script, path.exists()) == ("right up", True)
    player.shell.quit()
    again = Player.playing("words", "too-hot")
    assert (again.session.script, again.keys("escape").click("Other games").reads("1 move")) == ("right up", True)


def test_a_thumb_that_is_still_tapping_chooses_nothing_in_the_ending():
    player = on_phone(Player.playing("words", "good-morning")).keys("right " * 8)
    player.shell.now += 0.6
    twin = on_phone(Player.playing("words", "good-morning")).keys("right " * 8).frames(60)
    place = twin.point("Undo")
    for _ in range(8):
        player.draw()
        player.fingers.down(1, *place)
        player.fingers.up(1, *place)
        player.frames(12)
    assert player.session.status == "won"
    assert player.click("Undo").session.status == "playing"


def test_gestures_are_explained_to_fingers_only():
    def rules_card(using_touch):
        shell = Shell()
        shell.using_touch = using_touch
        return Player(start.player(Setup.of("dropmerge"), shell=shell))

    assert (rules_card(True).reads("Tap a column"), rules_card(False).reads("Tap")) == (True, False)


def test_dropmerges_columns_have_pads_as_wide_as_a_finger_on_a_phone_held_sideways():
    player = on_phone(Player.playing("dropmerge", seed=1).keys("enter"), (844, 340))
    pads = next(box for box, meaning in player.draw().hotspots if isinstance(meaning, Cells))
    player.fingers.down(1, pads.x + 22, pads.cy)
    player.frames(5).fingers.up(1, pads.x + 22, pads.cy)
    assert (pads.w / 5 >= 44, player.frames(8).session.report()["things"][-1]["x"]) == (True, 0)
