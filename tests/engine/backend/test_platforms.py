"""The ways of macOS and Windows, on stand-ins."""

import ctypes
import sys
from types import SimpleNamespace
from unittest import mock

import pytest

from player import Player
from tilewright.backend.desktop import platforms


@pytest.mark.parametrize(("system", "screen"), [("darwin", (1440, 900)), ("win32", (2880, 1800))])
def test_a_window_has_its_full_size_on_a_screen_of_double_density(monkeypatch, system, screen):
    monkeypatch.setattr(platforms, "SYSTEM", system)
    retina = SimpleNamespace(width=screen[0], height=screen[1], get_scale=lambda: 2)
    assert platforms.window_size((960, 720), retina) == (960, 720)


@pytest.mark.parametrize(("system", "sign"), [("darwin", -1), ("win32", 1)])
def test_a_trackpads_fractions_add_up_to_steps_the_right_way(monkeypatch, system, sign):
    monkeypatch.setattr(platforms, "SYSTEM", system)
    shell = Player.playing("words").keys("escape").shell
    for _ in range(25):
        shell.scroll(platforms.upward(-0.1 * sign))
    assert shell.top.focus == 2


def test_the_timer_loop_does_not_spin_and_what_a_callback_swallows_is_raised():
    def frame():
        raise KeyError("a game's fault")

    app = mock.Mock(event_loop=type("CocoaAlternateEventLoop", (), {})())
    app.run.side_effect = lambda interval: ctypes.CFUNCTYPE(None)(frame)()
    with pytest.raises(KeyError, match="a game's fault"):
        platforms.run_event_loop(app, mock.Mock())
    assert (app.run.call_args.args[0] > 0.001, app.exit.called) == (True, True)


def test_on_macos_quit_closes_the_window_and_does_not_terminate(monkeypatch):
    cocoa = mock.MagicMock(get_selector=str, CFSTR=str)
    menu = cocoa.ObjCClass().sharedApplication().mainMenu().itemAtIndex_().submenu()
    monkeypatch.setattr(platforms, "SYSTEM", "darwin")
    monkeypatch.setitem(sys.modules, "pyglet.libs.darwin", SimpleNamespace(cocoapy=cocoa))
    platforms.take_over_quitting(object(), print)
    assert menu.itemAtIndex_().method_calls == [mock.call.setAction_("performClose:"), mock.call.setKeyEquivalent_("")]
