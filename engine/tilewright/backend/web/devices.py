"""The browser's names for keys and for a pad's controls, as ours."""

import re
from collections.abc import Sequence
from types import SimpleNamespace

from tilewright.app.pad_keys import PadKeys

_KEYS = {"backquote": "grave", "quote": "apostrophe"} | {
    f"{theirs}{side}": f"{side[0]}{ours}"
    for theirs, ours in (("shift", "shift"), ("control", "ctrl"), ("alt", "alt"))
    for side in ("left", "right")
}
_BUTTONS = """a b x y leftshoulder rightshoulder lefttrigger righttrigger back start leftstick rightstick
up down left right"""


def key_name(code: str) -> str:
    """A `KeyboardEvent.code` names a key by its place, as we do."""
    code = code.lower()
    return _KEYS.get(code) or re.sub("^(key|digit|arrow)", "", code).replace("numpad", "num_")


class Pads(PadKeys):
    def report(self, number: int, name: str, pressed: Sequence[bool] | None, x: float, y: float) -> None:
        """How a pad stands, in the standard mapping; with no buttons, it has gone."""
        if pressed is None:
            self.unplug(number, name)
            return
        if number not in self._held:
            self.plug(number)
        for button, down in zip(_BUTTONS.split(), pressed, strict=False):
            (self.on_button_press if down else self.on_button_release)(number, button)
        self.on_stick_motion(number, "leftstick", SimpleNamespace(x=x, y=-y))
