import ctypes.util
from types import SimpleNamespace

import pytest

from player import Player
from runner import runner
from terminal import needs_opengl, python
from tilewright.backend.desktop.pads import DesktopPads
from tilewright.graphics.sound import SAMPLE_RATE, synthesise
from tilewright.view import Tone


class Pad:
    name = "Gamepad"

    def __init__(self, error=None):
        self.error = error

    def open(self):
        if self.error:
            raise self.error

    def close(self):
        raise OSError("no such device")

    def push_handlers(self, handlers): ...

    def remove_handlers(self, handlers): ...


def plugged(player, pad):
    pads = DesktopPads(player.shell)
    pads.on_connect(pad)
    return pads


def test_a_pad_unplugged_in_play_pauses_and_holds_nothing_down():
    player, pad = Player.playing(runner()), Pad()
    pads = plugged(player, pad)
    pads.on_dpad_motion(pad, SimpleNamespace(x=1, y=0))
    player.frames(4)
    pads.on_disconnect(pad)
    assert player.reads("was unplugged")
    assert player.stack == ["game", "Paused"]
    assert player.keys("enter").frames(30).session.report()["stats"]["x"] == 2


def test_a_pad_that_cannot_be_opened_is_a_notice():
    player, pad = Player.playing(), Pad(PermissionError("permission denied"))
    plugged(player, pad).on_disconnect(pad)
    assert player.reads("Gamepad cannot be opened (permission denied)")
    assert player.keys("enter left").session.tick == 1


def test_a_wobbling_stick_makes_one_move():
    player, pad = Player.playing().keys("enter"), Pad()
    pads = plugged(player, pad)
    for x, y in ((-0.3, 0), (-0.65, 0.1), (-0.55, 0.2), (-0.7, 0.68), (-0.1, 0), (0, 0.9)):
        pads.on_stick_motion(pad, "leftstick", SimpleNamespace(x=x, y=y))
    assert player.session.script == "left up"


HEADLESS = (
    "import pyglet, sys; pyglet.options.headless = sys.platform == 'linux'; pyglet.options.shadow_window = False\n"
)
PLAY_MANY = """
import gc
pyglet.options.audio = ("openal",)
from tilewright.view import Tone
from tilewright.backend.desktop.speaker import DesktopSpeaker
speaker = DesktopSpeaker()
def objects_after(count):
    for _ in range(count):
        speaker.play((Tone(60, 0.05),), 1)
    gc.collect()
    return len(gc.get_objects())
before = objects_after(50)
print(objects_after(500) - before, speaker.works)
speaker.close()
"""


@needs_opengl
@pytest.mark.skipif(not ctypes.util.find_library("openal"), reason="needs OpenAL, for its null device")
def test_memory_does_not_grow_with_each_sound():
    growth, works = python("-c", HEADLESS + PLAY_MANY, ALSOFT_DRIVERS="null").stdout.split()
    assert works == "True"
    assert int(growth) < 500, "less than one object a sound"


@needs_opengl
def test_with_no_audio_device_the_speaker_is_silent_and_says_nothing():
    result = python("-c", HEADLESS + PLAY_MANY, ALSOFT_DRIVERS="none")
    assert (result.stdout.split()[1], result.stderr) == ("False", "")


def test_a_tone_has_its_length_and_pitch_and_no_click():
    samples = memoryview(synthesise((Tone(69, 0.5),))).cast("h")
    rises = sum(samples[index] < 0 <= samples[index + 1] for index in range(SAMPLE_RATE // 4))
    assert (round(len(samples) / SAMPLE_RATE, 2), samples[0], samples[-1]) == (0.5, 0, 0)
    assert rises in (109, 110)


@needs_opengl
def test_on_windows_keys_are_named_by_place_too():
    code = """
from tilewright.backend.desktop.keyboard import WindowsKeyboard, key
class Azerty:
    def MapVirtualKeyW(self, code, mode):
        return [{ord("Z"): 17, ord("Q"): 30}, {17: ord("Z")}, {ord("Z"): ord("Z")}][mode].get(code, 0)
board = WindowsKeyboard(Azerty(), None, 0)
print(board.name(key.Z), board.name(key.Q), board.name(key.LEFT), board.printed_on("w"))
"""
    assert python("-c", HEADLESS + code).stdout.split() == ["w", "a", "left", "z"]


@needs_opengl
def test_on_windows_the_input_method_is_attached_only_while_a_text_field_has_the_focus():
    code = """
from tilewright.backend.desktop.keyboard import WindowsKeyboard
class Imm32:
    def ImmAssociateContextEx(self, window, context, flags):
        print(window.value, flags)
board = WindowsKeyboard(None, Imm32(), 7)
for typing in (False, False, True, True, False):
    board.allow_input_method(typing)
"""
    assert python("-c", HEADLESS + code).stdout.splitlines() == ["7 0", "7 16", "7 0"]
