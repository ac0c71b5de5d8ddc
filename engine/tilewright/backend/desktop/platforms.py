"""Where pyglet's window differs from one system to another."""

import os
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

SYSTEM: str = sys.platform

_SHARE_OF_SCREEN = 0.94
_TIMER_SECONDS = 1 / 240
_kept_alive: list[object] = []


def window_size(wanted: tuple[int, int], screen: Any) -> tuple[int, int]:
    """In points. macOS gives a screen's size in those already, and the others in pixels."""
    scale = 1 if SYSTEM == "darwin" else screen.get_scale()
    shrink = min(1, _SHARE_OF_SCREEN * min(screen.width / wanted[0], screen.height / wanted[1]) / scale)
    return round(wanted[0] * shrink), round(wanted[1] * shrink)


def upward(notches: float) -> float:
    """On macOS pyglet turns the wheel's sign round, as it does that of the pointer's motion."""
    return -notches if SYSTEM == "darwin" else notches


def run_event_loop(app: Any, window: Any) -> None:
    """On macOS and Windows our code runs inside ctypes callbacks, which swallow exceptions; this raises the first."""
    swallowed: list[BaseException] = []
    usual = sys.unraisablehook

    def hook(report: "sys.UnraisableHookArgs") -> None:
        if report.exc_value and "ctypes callback" in (report.err_msg or ""):
            swallowed.append(report.exc_value)
            app.exit()
        else:
            usual(report)

    # The loop for some Apple Silicon machines runs on a timer, and with no interval it spins. We draw for ourselves.
    on_timer = type(app.event_loop).__name__ == "CocoaAlternateEventLoop"
    sys.unraisablehook, window.draw = hook, lambda seconds: None
    try:
        app.run(_TIMER_SECONDS if on_timer else None)
    finally:
        sys.unraisablehook = usual
    if swallowed:
        raise swallowed[0]


def take_over_quitting(window: Any, save: Callable[[], None]) -> None:
    """Cmd-Q and the loss of an X display each end the process from C, where no `finally` runs."""
    if SYSTEM == "darwin":
        from pyglet.libs.darwin import cocoapy

        menu = cocoapy.ObjCClass("NSApplication").sharedApplication().mainMenu().itemAtIndex_(0).submenu()
        item = menu.itemAtIndex_(menu.numberOfItems() - 1)
        item.setAction_(cocoapy.get_selector("performClose:"))
        item.setKeyEquivalent_(cocoapy.CFSTR(""))  # the window now hears the key, also when it fills the screen
    elif hasattr(window, "_x_display"):
        from pyglet.libs.x11 import xlib

        def lost(display: object) -> int:
            try:
                save()
                with suppress(OSError):
                    print("tilewright: the display was lost. What was open has been kept.", file=sys.stderr, flush=True)
            finally:
                os._exit(2)

        _kept_alive.append(handler := xlib.XIOErrorHandler(lost))
        xlib.XSetIOErrorHandler(handler)
