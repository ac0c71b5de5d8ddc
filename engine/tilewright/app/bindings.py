"""Which key presses which action.

A key is named for its place on a US keyboard, whatever the layout prints on it. A pad's buttons are keys
too: `pad:a`, `pad:left`.
"""

from collections.abc import Sequence

from tilewright.app.options import Options
from tilewright.session.game import Game
from tilewright.view.look import look_of

DIRECTIONS = {
    "left": ("left", "a", "pad:left"),
    "right": ("right", "d", "pad:right"),
    "up": ("up", "w", "pad:up"),
    "down": ("down", "s", "pad:down"),
}
MENU_KEYS = DIRECTIONS | {
    "accept": ("enter", "space", "num_enter", "pad:a"),
    "back": ("escape", "pad:b", "pad:start"),
}
MENU_COMMANDS = {key: command for command, keys in MENU_KEYS.items() for key in keys}
PAUSE_KEYS = ("escape", "pad:start")
FIXED_KEYS = (*PAUSE_KEYS, "f11")
"""These cannot be rebound, so that no choice of keys locks the player out of the menu."""

_ENGINE_KEYS = {"undo": ("backspace", "u", "pad:x"), "restart": ("r", "pad:back"), "bot": ("b", "pad:rightstick")}
_SPARE_KEYS = (("space", "pad:a"), ("x", "pad:b"), ("z", "pad:y"), *((str(digit),) for digit in range(1, 10)))
_CAPS = {"escape": "Esc", "pad:leftshoulder": "LB", "pad:rightshoulder": "RB"}
_CAPS |= {"pad:lefttrigger": "LT", "pad:righttrigger": "RT", "lshift": "Shift", "lctrl": "Ctrl"}
_CAPS |= {"pad:leftstick": "L3", "pad:rightstick": "R3"}


def on_pad(key: str) -> bool:
    return key.startswith("pad:")


def cap(key: str) -> str:
    """What a key's cap shows: the name of an icon for an arrow, else text."""
    name = key.removeprefix("pad:")
    return name if name in DIRECTIONS else _CAPS.get(key, name.replace("_", " ").title())


class Bindings:
    """One game's keys: its look's, with the player's own choices over them."""

    def __init__(self, game: Game, options: Options) -> None:
        look = look_of(game)
        self._game = game.name
        self._options = options
        self._labels = look.labels
        known, spare = {**DIRECTIONS, **_ENGINE_KEYS, **look.keys}, iter(_SPARE_KEYS)
        self._defaults = {
            action: known[action] if action in known else next(spare, ())
            for action in (*game.actions, *look.keys, "undo", "restart", *["bot"] * bool(game.bot))
        }

    @property
    def actions(self) -> list[str]:
        """Those that have keys of their own; the others are pressed from a panel."""
        return [action for action, keys in self._defaults.items() if keys]

    def label(self, action: str) -> str:
        return self._labels.get(action, action.capitalize())

    def keys(self, action: str) -> Sequence[str]:
        chosen = self._options.keys.get(self._game, {})
        if action in chosen:
            return chosen[action]
        return [key for key in self._defaults[action] if not any(key in keys for keys in chosen.values())]

    def action(self, key: str) -> str | None:
        return next((action for action in self._defaults if key in self.keys(action)), None)

    def rebind(self, action: str, key: str) -> None:
        """Make this the action's key on its device. An action that loses its only key gets the freed ones."""
        freed = [old for old in self.keys(action) if on_pad(old) == on_pad(key) and old != key]
        changes = {action: [key, *(old for old in self.keys(action) if on_pad(old) != on_pad(key))]}
        if (loser := self.action(key)) not in (None, action):
            kept = [old for old in self.keys(str(loser)) if old != key]
            changes[str(loser)] = kept if any(on_pad(old) == on_pad(key) for old in kept) else kept + freed
        self._options.keys.setdefault(self._game, {}).update(changes)

    def reset(self) -> None:
        self._options.keys.pop(self._game, None)
