"""Touches: any number hold a game's buttons, and one other is the pointer."""

import math
from collections.abc import Hashable
from dataclasses import dataclass

from tilewright.app.shell import Shell

LONG_PRESS = 0.45
"""Seconds after which a finger that has not moved is a right click."""

_STILL = 12


@dataclass
class _Pointer:
    finger: int
    x: float
    y: float
    since: float
    meaning: Hashable
    """What it went down on."""
    moved: bool = False
    scrolls: bool = False


class Fingers:
    """Places are in device pixels."""

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._holding: dict[int, object] = {}
        self._pointer: _Pointer | None = None
        shell.tasks.append(self._notice_long_press)

    def down(self, finger: int, x: float, y: float) -> None:
        shell = self._shell
        shell.using_touch, shell.using_pad = True, False
        meaning = shell.meaning_at(x, y)
        if shell.panels and shell.top.hold(f"finger{finger}", meaning):
            self._holding[finger] = meaning
        elif not self._pointer:
            self._pointer = _Pointer(finger, x, y, shell.now, meaning)
            shell.pointer_down(x, y)

    def moved(self, finger: int, x: float, y: float) -> None:
        shell, pointer = self._shell, self._pointer
        if not shell.panels:
            return
        if finger in self._holding:  # a thumb rolls from one button to the next, and holds on when it strays off
            meaning = shell.meaning_at(x, y)
            if meaning != self._holding[finger] and shell.top.hold(f"finger{finger}", meaning):
                self._holding[finger] = meaning
        elif pointer and pointer.finger == finger:
            dx, dy, pitch = x - pointer.x, y - pointer.y, shell.top.scroll_pitch(pointer.meaning) * shell.density
            if not pointer.moved and math.hypot(dx, dy) > _STILL * shell.density:
                pointer.moved, pointer.scrolls = True, bool(pitch) and abs(dy) > abs(dx)
            if not pointer.scrolls:
                shell.pointer_moved(x, y)
            elif pitch and (rows := round(dy / pitch)):
                pointer.y += rows * pitch
                shell.top.scroll(-rows, pointer.meaning)

    def up(self, finger: int, x: float, y: float, cancelled: bool = False) -> None:
        shell, pointer = self._shell, self._pointer
        if self._holding.pop(finger, None):
            shell.key_up(f"finger{finger}")
        elif pointer and pointer.finger == finger:
            if not cancelled and not pointer.scrolls:
                shell.pointer_up(x, y)
            self._pointer = None
            shell.pointer_gone()

    def _notice_long_press(self) -> None:
        shell, pointer = self._shell, self._pointer
        if pointer and not pointer.moved and shell.now - pointer.since >= LONG_PRESS:
            pointer.moved = True
            if shell.right_click(pointer.x, pointer.y):
                self._pointer = None
                shell.pointer_gone()
