"""The browser's names for keys and for a pad's controls, as ours."""

import re
from collections.abc import Sequence
from types import SimpleNamespace

from tilewright.backend.pad_keys import PadKeys

_KEYS = {"backquote": "grave", "quote": "apostrophe"} | {
    f"{theirs}{side}": f"{side[0]}{ours}"
    for theirs, ours in (("shift", "shift"), ("control", "ctrl"), ("alt", "alt"))
    for side in ("left", "right")
}
_STANDARD = """a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick
up down left right"""
_XINPUT = "a b x y leftshoulder rightshoulder back start guide leftstick rightstick"
"""An Xbox pad's buttons, as Linux numbers them. The pad has eight axes, of which the last two are the d-pad."""
_GENERIC = "a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick"
"""The buttons of most other pads. Their d-pad is the last two axes, or a hat on the tenth."""
_HAT = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)]
"""A hat's axis goes through these directions in equal steps from -1 to 1, and rests past 1."""


def key_name(code: str) -> str:
    """A `KeyboardEvent.code` names a key by its place, as we do."""
    code = code.lower()
    return _KEYS.get(code) or re.sub("^(key|digit|arrow)", "", code).replace("numpad", "num_")


class PagePads(PadKeys):
    def report(
        self, number: int, name: str, pressed: Sequence[bool] | None, axes: Sequence[float], standard: bool
    ) -> None:
        """How a pad stands; with no buttons, it has gone. Only a pad that the browser knows is `standard`."""
        if pressed is None:
            self.unplug(number, name)
            return
        if number not in self._held:
            self.plug(number)
        buttons = _STANDARD
        if not standard:
            buttons = _XINPUT if (len(pressed), len(axes)) == (11, 8) else _GENERIC
            self.on_dpad_motion(number, _vector(*_dpad(axes)))
        for button, down in zip(buttons.split(), pressed, strict=False):
            (self.on_button_press if down else self.on_button_release)(number, button)
        self.on_stick_motion(number, "leftstick", _vector(*[*axes, 0, 0][:2]))


def _dpad(axes: Sequence[float]) -> Sequence[float]:
    if len(axes) == 10:
        step = (axes[9] + 1) * 3.5
        is_on_a_step = abs(step - round(step)) < 0.25  # until it is first moved, some browsers give 0
        return _HAT[round(step)] if is_on_a_step and 0 <= round(step) < len(_HAT) else (0, 0)
    return [round(axis) for axis in axes[-2:]] if len(axes) in (6, 8) else (0, 0)


def _vector(x: float, y: float) -> SimpleNamespace:
    """A browser's y grows down."""
    return SimpleNamespace(x=x, y=-y)
