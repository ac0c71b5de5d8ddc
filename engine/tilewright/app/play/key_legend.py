"""Says which keys do what in a game, for the device that the player is using."""

from collections.abc import Mapping
from itertools import groupby
from typing import NamedTuple

from tilewright.app.input.bindings import PAUSE_KEYS, Bindings
from tilewright.app.shell import Shell
from tilewright.graphics.languages.translation import language, tr
from tilewright.graphics.look import TOOL_ICONS
from tilewright.graphics.paint.icons import ICONS
from tilewright.graphics.ui.drawing import Hint


class Legend(NamedTuple):
    hints: list[Hint]
    """The row along the bottom of the window."""
    caps: dict[str, str]
    """The key cap or icon of each action."""


class KeyLegend:
    def __init__(self, shell: Shell, bindings: Bindings, touch_faces: Mapping[str, str]) -> None:
        self._shell, self._bindings = shell, bindings
        self._touch_faces = touch_faces
        self._known: dict[tuple[bool, bool, str], Legend] = {}
        """By the use of touch, the use of a pad, and the language."""

    def current(self) -> Legend:
        key = self._shell.using_touch, self._shell.using_pad, language()
        if key not in self._known:
            self._known[key] = self._for_touch() if self._shell.using_touch else self._worked_out()
        return self._known[key]

    def forget(self) -> None:
        """Call this when keys may have been bound anew."""
        self._known.clear()

    def _for_touch(self) -> Legend:
        faces = {action: face if face in ICONS else tr(face) for action, face in self._touch_faces.items()}
        return Legend([], {"undo": "undo", **TOOL_ICONS, **faces})

    def _worked_out(self) -> Legend:
        shell, bindings = self._shell, self._bindings
        hints: list[Hint] = []
        for label, actions in groupby(bindings.actions, bindings.label):
            if label:
                hints.append((shell.caps(*map(bindings.keys, actions)), label))
        hints.append((shell.caps(PAUSE_KEYS), tr("Menu")))
        caps = {"accept": shell.menu_caps("accept")[0]}
        for action in bindings.actions:
            for cap in shell.caps(bindings.keys(action)):
                caps[action] = cap
        return Legend(hints, caps)
