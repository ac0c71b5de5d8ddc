"""Where pyglet's window differs from one system to another."""

import ctypes.util
import os
import re
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

SYSTEM: str = sys.platform

_SHARE_OF_SCREEN = 0.94
_TIMER_SECONDS = 1 / 240
_USUAL_DPI = 96
_EGL_ON_DEVICE = 0x313F
_kept_alive: list[object] = []


def window_size(wanted: tuple[int, int], screen: Any) -> tuple[int, int]:
    """In points. macOS gives a screen's size in those already, and the others in pixels."""
    scale = 1 if SYSTEM == "darwin" else screen.get_scale()
    shrink = min(1, _SHARE_OF_SCREEN * min(screen.width / wanted[0], screen.height / wanted[1]) / scale)
    return round(wanted[0] * shrink), round(wanted[1] * shrink)


def allow_fractional_dpi() -> None:
    """pyglet takes X11's `Xft.dpi` for a whole number, and fails on one such as 96.1025390625."""
    module = sys.modules.get("pyglet.display.xlib")
    if module is None:
        return

    def get_dpi(screen: Any) -> int:
        resources = module.xlib.XResourceManagerString(screen.display._display) or b""
        found = re.search(rb"(?m)^Xft\.dpi:\s*([1-9][0-9]*\.?[0-9]*)", resources)
        return round(float(found[1])) if found else _USUAL_DPI

    module.XlibScreen.get_dpi = get_dpi


def has_egl_device() -> bool:
    """On Linux, whether EGL can draw. Its library may be there with no driver behind it."""
    name = ctypes.util.find_library("EGL")
    if name is None:
        return False
    egl = ctypes.CDLL(name)
    egl.eglGetProcAddress.restype = ctypes.c_void_p
    query, get_display = map(egl.eglGetProcAddress, (b"eglQueryDevicesEXT", b"eglGetPlatformDisplayEXT"))
    if not query or not get_display:
        return False
    device, count, pointer = ctypes.c_void_p(), ctypes.c_int(), ctypes.c_void_p
    ctypes.CFUNCTYPE(ctypes.c_uint, ctypes.c_int, pointer, pointer)(query)(1, ctypes.byref(device), ctypes.byref(count))
    if not count.value:
        return False
    display = ctypes.CFUNCTYPE(pointer, ctypes.c_uint, pointer, pointer)(get_display)(_EGL_ON_DEVICE, device, None)
    return bool(display and egl.eglInitialize(pointer(display), None, None))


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

        handler = xlib.XIOErrorHandler(lost)
        _kept_alive.append(handler)
        xlib.XSetIOErrorHandler(handler)
