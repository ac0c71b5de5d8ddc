import ctypes.util
import json
import re
import signal
from pathlib import Path

import pytest
from PIL import Image

from boards import level
from terminal import python, refusal, report, tilewright
from tilewright import Session
from tilewright.core.files.text import UnreadableError
from tilewright.testing import picture
from tilewright_tools.scaffold import TEMPLATES
from xserver import XServer, eventually, needs_x

pytestmark = [needs_x, pytest.mark.slow]

BOARD, TILE_16, TILE_32 = (187, 173, 160), (245, 149, 99), (246, 124, 95)
LAUNCHER = (23, 26, 38)


@pytest.fixture
def eights(tmp_path):
    path = tmp_path / "eights.json"
    path.write_text(json.dumps(level(". . . . / . 8 8 . / . 8 8 . / . . . .", goal=32)))
    return path


def saved(home):
    try:
        return [Session.load(path) for path in home.glob("saves/*/*.json")]
    except UnreadableError:  # the window has just put a file of its own in that one's place
        return []


def script(home):
    return "".join(session.script for session in saved(home))


def test_the_mouse_digs_and_flags_in_a_real_window(x, home):
    x.start("play", TEMPLATES / "mines" / "__init__.py", "--seed", 1)
    for button, place in ((3, (480, 370)), (1, (230, 120))):
        x.tool("xdotool", "mousemove", "--window", x.window, *place, "click", button)
    eventually(lambda: x.shows((227, 211, 168)))
    x.stop()
    (save,) = home.glob("saves/*/*.json")
    assert "flag@4,4 dig@0,0" in save.read_text()


def test_a_game_is_played_closed_resumed_and_won(x, eights, home):
    x.start("play", "2048", eights)
    x.keys("Return Left")
    eventually(lambda: x.shows(TILE_16, 20_000))
    assert x.stop() == "", "no audio device and no pad are no reason to complain"
    assert picture(saved(home)[0].world) == ". . . . / 16 . . . / 16 . . . / . . . ."

    x.start("play", "2048", eights)
    x.keys("Return Up")
    eventually(lambda: [session.status for session in saved(home)] == ["won"])
    x.keys("Return")
    eventually(lambda: x.shows(TILE_32) and [session.status for session in saved(home)] == ["playing"])
    x.keys("Escape Up Return")
    x.ended()
    assert script(home) == "left up continue"


def test_fast_typing_loses_no_move_and_the_recording_replays(x, tmp_path, home):
    moves = "left up right down " * 10
    x.start("play", "2048", "--seed", 5, "--record", tmp_path / "game.json")
    x.keys(f"Return {moves.title()}", delay=1)
    eventually(lambda: script(home) == moves.strip())
    x.stop()
    assert report("replay", tmp_path / "game.json", "--headless") == report(
        "run", "2048", "--seed", 5, "--input", moves
    )


def test_the_launcher_leads_to_a_game_and_back(x):
    x.start()
    eventually(lambda: x.shows(LAUNCHER, 200_000))
    x.keys("Return")
    eventually(lambda: x.shows(BOARD, 40_000))
    x.keys("Escape Up Up Up Up Return Escape Escape")
    x.ended()


def test_a_mouse_swipe_is_a_move(x, eights, home):
    x.start("play", "2048", eights)
    x.keys("Return")
    eventually(lambda: x.shows(BOARD))
    x.tool("xdotool", "mousemove", "--window", x.window, 600, 200, "mousedown", 1)
    x.tool("xdotool", "mousemove", "--window", x.window, 610, 400, "mouseup", 1)
    eventually(lambda: script(home) == "down")


@pytest.mark.parametrize("layout", ["fr", "ru", "us -variant dvorak"])
def test_wasd_is_where_it_is_on_every_layout(x, home, layout):
    x.tool("setxkbmap", *layout.split())
    assert layout.split()[0] in x.tool("setxkbmap", "-query")
    x.start("play", "2048")
    x.keys("Return 25 38 39 40")  # key codes, not symbols
    eventually(lambda: script(home) == "up left down right")


def test_a_key_let_go_in_another_window_works_again(x, home):
    x.start("play", "2048")
    x.keys("Return")
    x.tool("xdotool", "keydown", "Left")
    eventually(lambda: script(home) == "left")
    window = x.window
    x.tool("xdotool", "mousemove", 1399, 999, "windowunmap", "--sync", window, "keyup", "Left")
    x.tool("xdotool", "windowmap", "--sync", window)
    x.focus()
    x.keys("Left")
    eventually(lambda: script(home) == "left*2")


def edge_is_sharp(image):
    """Whether some row goes from the background to the board with no pixel between them."""
    row = [image.getpixel((x, image.height // 2)) for x in range(image.width)]
    return BOARD in row and row[row.index(BOARD) - 1][0] > 240


def test_at_125_percent_every_device_pixel_is_drawn(x):
    x.tool("xprop", "-root", "-f", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi: 120")
    x.start("play", "2048")
    x.keys("Return")
    assert x.picture().size == (1200, 900)
    eventually(lambda: edge_is_sharp(x.picture()))


def test_the_window_stays_crisp_in_any_shape_and_at_full_screen(x):
    x.start("play", "2048")
    x.keys("Return")
    for size in ((1333, 401), (417, 893), (203, 205)):
        x.tool("xdotool", "windowsize", "--sync", x.window, *size)
        eventually(lambda size=size: (image := x.picture()).size == size and edge_is_sharp(image))
    x.keys("F11")
    eventually(lambda: (image := x.picture()).size == (1400, 1000) and edge_is_sharp(image))
    assert x.stop() == ""


def test_a_replay_plays_in_the_window(x, eights, tmp_path):
    report("run", "2048", eights, "--set", "goal=0", "--input", "left up wait*40", "--record", tmp_path / "r.json")
    x.start("replay", tmp_path / "r.json")
    eventually(lambda: x.shows(TILE_32))
    x.stop()


def test_a_display_without_opengl_gets_one_message():
    server = XServer("-extension", "GLX")
    try:
        message = refusal("play", "2048", DISPLAY=server.display)
    finally:
        server.close()
    assert "OpenGL 3.3" in message
    assert "apt install" in message
    assert "tilewright run" in message


@pytest.mark.skipif(not ctypes.util.find_library("openal"), reason="needs OpenAL, which can play into a file")
def test_sounds_reach_the_device(x, eights, tmp_path):
    heard = tmp_path / "heard.wav"
    (tmp_path / "alsoft.conf").write_text(f"drivers=wave\nsample-type=int16\n[wave]\nfile={heard}\n")
    x.start("play", "2048", eights, ALSOFT_CONF=str(tmp_path / "alsoft.conf"), PULSE_SERVER=f"unix:{tmp_path}/none")
    x.keys("Return Left")
    eventually(lambda: heard.exists() and len(set(heard.read_bytes()[100:])) > 200)
    x.stop()


def test_tetris_is_played_by_keys_and_by_mouse_alone(x, home):
    def click(*place):
        x.tool("xdotool", "mousemove", "--window", x.window, *place, "sleep", 0.3, "click", 1)

    x.start("play", "tetris", "--set", "gravity=false")
    click(480, 332)  # Start
    click(480, 300)  # the well, which brings the buttons
    for place in ((42, 678), (854, 678), (918, 678)):  # left, turn right, hard drop
        click(*place)
    x.keys("Right z space")
    steps = ["left", "cw", "hard", "right", "ccw", "hard"]
    eventually(lambda: re.findall(r"(?<![~a-z])(?!wait)[a-z]+", script(home)) == steps)


def test_a_level_of_words_is_won_in_the_window(x, home):
    x.start("play", "words")
    x.keys("Right " * 8)
    eventually(lambda: [json.loads(path.read_text())["fastest"] for path in home.glob("records/words/*")] == [8])


def test_a_level_is_painted_and_saved_in_the_editor(x, tmp_path):
    x.start("edit", tmp_path / "new.json", "--game", "2048")
    x.keys("w w w w space Right space")
    eventually(lambda: x.shows(TILE_16, 3000))
    x.keys("Escape Return")
    x.ended()
    assert picture(Session("2048", tmp_path / "new.json").world).startswith("16 16 . . / . .")


def test_a_title_is_typed_in_any_script_and_goes_through_the_clipboard(x, tmp_path):
    x.tool("setxkbmap", "ru")
    x.start("edit", tmp_path / "new.json", "--game", "words")
    x.keys("46 Return shift+52 58 ctrl+38 ctrl+54 End ctrl+55 BackSpace Return Escape Escape Return")  # key codes
    x.ended()
    assert Session("words", tmp_path / "new.json").level.title == "ЯьЯ"


def test_the_pig_story_is_played_by_keys_from_the_menu_to_the_end(x):
    result = python(Path(__file__).with_name("story_player.py"), DISPLAY=x.display)
    assert result.returncode == 0, result.stderr
    assert result.stdout.splitlines()[-3:] == ["boss won", "then spring-chicken", "5 won"]


def test_f12_saves_what_the_window_shows(x, eights, home):
    x.start("play", "2048", eights)
    x.keys("Left")
    eventually(lambda: x.shows(TILE_16, 20_000))
    x.stop()
    x.start("play", "2048", eights)  # a game that is resumed has no fading line about how to play
    eventually(lambda: x.shows(TILE_16, 20_000))
    shown = x.picture()
    x.keys("F12")
    (path,) = eventually(lambda: list(home.glob("screenshots/*.png")))
    assert Image.open(path).tobytes() == shown.convert("RGB").tobytes()
    assert str(path) in x.stop()


@pytest.mark.parametrize("end", ["hang up", "lose the display", "kill"])
def test_a_recording_and_a_save_outlive_any_end(x, tmp_path, home, end):
    replay = tmp_path / "game.json"
    x.start("play", "2048", "--seed", 5, "--record", replay)
    x.keys("Return Left Up")
    eventually(lambda: script(home) == "left up" and replay.exists() and "left up" in replay.read_text())
    if end == "lose the display":
        x.unplug()
    else:
        x.game.send_signal(signal.SIGHUP if end == "hang up" else signal.SIGKILL)
    errors = x.game.communicate(timeout=30)[1]
    assert (x.game.returncode, "Traceback" in errors) == ({"hang up": 0, "kill": -9}.get(end, 2), False)
    assert report("replay", replay, "--headless")["tick"] == 2
    x.game = None


def test_it_opens_on_a_desktop_with_a_fractional_dpi(x):
    x.tool(
        "xprop", "-root", "-format", "RESOURCE_MANAGER", "8s", "-set", "RESOURCE_MANAGER", "Xft.dpi:\t96.1025390625\n"
    )
    x.start("play", "2048")
    assert (x.picture().size, x.stop()) == ((960, 720), "")


def test_a_picture_is_drawn_on_the_display_where_egl_has_no_driver(x, tmp_path):
    no_driver = {"__EGL_VENDOR_LIBRARY_FILENAMES": str(tmp_path / "none.json")}
    result = tilewright("run", "2048", "--screenshot", tmp_path / "a.png", DISPLAY=x.display, **no_driver)
    assert (result.stderr, Image.open(tmp_path / "a.png").getcolors(50)) == ("", None)
