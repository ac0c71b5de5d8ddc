"""Names keys by where they are. pyglet names them by the layout, in which W may be Z, or nothing at all."""

import ctypes
import sys
from typing import Any

from pyglet.window import key

_ROWS = {
    2: "1 2 3 4 5 6 7 8 9 0 minus equal",
    16: "q w e r t y u i o p bracketleft bracketright",
    30: "a s d f g h j k l semicolon apostrophe grave",
    43: "backslash z x c v b n m comma period slash",
}
PLACES = {first + index: name for first, row in _ROWS.items() for index, name in enumerate(row.split())}
"""The keys that layouts move about, by PC scan code, which Linux and Windows share."""
_CODES = {name: code for code, name in PLACES.items()}


def symbol_of(name: str) -> int:
    return int(getattr(key, f"_{name}" if name.isdigit() else name.upper()))


_NAMES = {symbol_of(name): name for name in _CODES} | {key.ENTER: "enter"}


class Keyboard:
    """For a system that reports keys by their place already."""

    def name(self, symbol: int) -> str:
        return _NAMES.get(symbol) or str(key.symbol_string(symbol)).lower()

    def printed_on(self, name: str) -> str:
        return name

    def forget_held(self) -> None:
        """The window lost focus."""

    def allow_input_method(self, allowed: bool) -> None:
        """Whether a text field has the focus, so that Chinese or Korean may be typed."""


class _X11Keyboard(Keyboard):
    _FIRST_CODE = 8

    def __init__(self, window: Any) -> None:
        self._window = window
        by_layout = window._event_text_symbol

        # pyglet passes on no key code, so it is read here, where pyglet looks up an event's symbol.
        def by_place(event: Any) -> tuple[str | None, int]:
            text, symbol = by_layout(event)
            name = PLACES.get(event.xkey.keycode - self._FIRST_CODE)
            return text, symbol_of(name) if name else symbol

        window._event_text_symbol = by_place

    def printed_on(self, name: str) -> str:
        from pyglet.libs.x11 import xlib

        if name not in _CODES:
            return name
        symbol = xlib.XKeycodeToKeysym(self._window._x_display, _CODES[name] + self._FIRST_CODE, 0)
        # Other scripts' keyboards carry the Latin letter as well.
        return chr(symbol) if 0x20 < symbol <= 0xFF else name

    def forget_held(self) -> None:
        # pyglet tells repeats from presses by this set. A key let go elsewhere stays in it, and loses its next press.
        self._window.pressed_keys.clear()


class WindowsKeyboard(Keyboard):
    _TO_SCAN_CODE, _TO_VIRTUAL_KEY, _TO_CHARACTER = 0, 1, 2

    _NO_CONTEXT, _USUAL_CONTEXT = 0, 0x10

    def __init__(self, user32: Any, imm32: Any, handle: int) -> None:
        self._user32, self._imm32, self._handle = user32, imm32, handle
        self._has_input_method = True

    def allow_input_method(self, allowed: bool) -> None:
        """While one is attached and on, every letter key arrives as VK_PROCESSKEY, so that WASD would not steer."""
        if allowed != self._has_input_method:
            self._has_input_method = allowed
            context = self._USUAL_CONTEXT if allowed else self._NO_CONTEXT
            self._imm32.ImmAssociateContextEx(ctypes.c_void_p(self._handle), None, context)

    def name(self, symbol: int) -> str:
        if symbol >> 32:  # pyglet's way to carry a virtual key that it has no name for
            virtual = symbol >> 32
        elif key.A <= symbol <= key.Z or key._0 <= symbol <= key._9:
            virtual = ord(chr(symbol).upper())
        elif 0x20 < symbol < 0x7F:
            virtual = self._user32.VkKeyScanW(symbol) & 0xFF
        else:
            return super().name(symbol)
        return PLACES.get(self._user32.MapVirtualKeyW(virtual, self._TO_SCAN_CODE)) or super().name(symbol)

    def printed_on(self, name: str) -> str:
        if name not in _CODES:
            return name
        virtual = self._user32.MapVirtualKeyW(_CODES[name], self._TO_VIRTUAL_KEY)
        character = self._user32.MapVirtualKeyW(virtual, self._TO_CHARACTER) & 0xFFFF
        return chr(character).lower() if character else name


def keyboard_of(window: Any) -> Keyboard:
    if sys.platform == "win32":
        return WindowsKeyboard(ctypes.WinDLL("user32"), ctypes.WinDLL("imm32"), window._hwnd)
    if sys.platform == "darwin":
        from pyglet.libs.darwin import quartzkey

        # pyglet looks in this table of places first, and asks the layout only for keys that are not in it.
        quartzkey.keymap.update(
            {getattr(quartzkey, f"QZ_{name}"): symbol_of(name) for name in _CODES if len(name) == 1}
        )
        return Keyboard()
    return _X11Keyboard(window) if hasattr(window, "_x_display") else Keyboard()
