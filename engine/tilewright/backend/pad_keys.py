"""Game pads, as keys named `pad:a`, `pad2:left` and so on. A host tells it what its pads do."""

from itertools import count
from typing import Any

from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import tr

# A stick must come well back before it can press again, or it would chatter at the threshold.
_PRESS, _RELEASE = 0.6, 0.35


class PadKeys:
    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        self._held: dict[Any, dict[str, set[str]]] = {}
        """For each pad, the keys that each of its controls holds down."""
        self._names: dict[Any, str] = {}

    def plug(self, pad: Any) -> None:
        self._held[pad] = {}
        self._names[pad] = next(name for name in map(_name, count(1)) if name not in self._names.values())

    def unplug(self, pad: Any, name: str) -> None:
        for control in list(self._held[pad]):
            self._hold(pad, control, set())
        del self._held[pad], self._names[pad]
        self._shell.using_pad = False
        self._shell.interrupt()
        self._shell.notices.mention(tr("The pad {name} was unplugged.", name=name))

    def on_button_press(self, pad: Any, button: str) -> None:
        self._hold(pad, button, {button})

    def on_button_release(self, pad: Any, button: str) -> None:
        self._hold(pad, button, set())

    def on_dpad_motion(self, pad: Any, vector: Any) -> None:
        self._hold(pad, "dpad", {name for name, push in _pushes(vector).items() if push > 0})

    def on_stick_motion(self, pad: Any, stick: str, vector: Any) -> None:
        if stick == "leftstick":
            # One direction at a time: a push that is a little off the axis is still one move.
            pushes = _pushes(vector)
            kept = {name for name in self._held[pad].get("tilt", ()) if pushes[name] > _RELEASE}
            strongest = max(pushes, key=pushes.__getitem__)
            self._hold(pad, "tilt", kept or ({strongest} if pushes[strongest] > _PRESS else set()))

    def on_trigger_motion(self, pad: Any, trigger: str, value: float) -> None:
        threshold = _RELEASE if self._held[pad].get(trigger) else _PRESS
        self._hold(pad, trigger, {trigger} if value > threshold else set())

    def _hold(self, pad: Any, control: str, names: set[str]) -> None:
        before = self._held[pad].get(control, set())
        self._held[pad][control] = names
        for name in sorted(before - names):
            self._shell.key_up(f"{self._names[pad]}:{name}")
        for name in sorted(names - before):
            self._shell.key_down(f"{self._names[pad]}:{name}")


def _name(number: int) -> str:
    return "pad" if number == 1 else f"pad{number}"


def _pushes(vector: Any) -> dict[str, float]:
    return {"left": -vector.x, "right": vector.x, "up": vector.y, "down": -vector.y}
