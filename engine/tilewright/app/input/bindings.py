"""Which key presses which action.

A key is named for its place on a US keyboard, whatever the layout prints on it. A pad's buttons are keys
too: `pad:a`, and on the second pad `pad2:a`. A further player's actions are written as in scripts: `2:left`.
"""

import re
from collections.abc import Sequence

from tilewright.app.options import Options
from tilewright.core.input import of_player
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.look import Look, has_cursor
from tilewright.graphics.look_loading import look_of
from tilewright.session.game import Game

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
_SEATS = (
    "a d w s space q e f",
    "left right up down enter rshift slash period",
    "j l i k o y h n",
    "num_4 num_6 num_8 num_5 num_0 num_7 num_9 num_1",
)
"""Where several share a keyboard: each one's directions, then keys for other actions."""
_SPARE_BUTTONS = ("a", "b", "y", "rightshoulder", "leftshoulder")
CURSOR = "cursor_"
"""Before a direction: the action that moves the cursor over the cells."""
CHOOSE_CELL, FOCUS_PANEL = "choose_cell", "focus_panel"
_WINDOW_LABELS = {CHOOSE_CELL: tr_later("Select"), FOCUS_PANEL: tr_later("Panel")}

_SAID = (
    *(tr_later("left"), tr_later("right"), tr_later("up"), tr_later("down")),
    tr_later("Wait"),
    tr_later("Peek"),
    tr_later("Bot"),
)
"""Names that reach the screen from an action's own."""

_CAPS = {"escape": "Esc", "pad:leftshoulder": "LB", "pad:rightshoulder": "RB"}
_CAPS |= {
    "pad:lefttrigger": "LT",
    "pad:righttrigger": "RT",
    "lshift": "Shift",
    "rshift": "Right Shift",
    "lctrl": "Ctrl",
}
_CAPS |= {"pad:leftstick": "L3", "pad:rightstick": "R3"}


def on_pad(key: str) -> bool:
    return key.startswith("pad") and ":" in key


def as_first_pad(key: str) -> str:
    return f"pad:{key.rpartition(':')[2]}" if on_pad(key) else key


def owner(action: str) -> tuple[int, str]:
    """`2:left` is the second player's `left`."""
    player, _, name = action.partition(":")
    return (int(player), name) if player.isdecimal() else (1, action)


def cap(key: str) -> str:
    """What a key's cap shows: the name of an icon for an arrow, else text."""
    name = key.rpartition(":")[2]
    return name if name in DIRECTIONS else _CAPS.get(as_first_pad(key), name.replace("_", " ").title())


class Bindings:
    """One game's keys: its look's, with the player's own choices over them."""

    def __init__(self, game: Game, options: Options, players: int | None = None) -> None:
        """`players` is how many act at once at this keyboard. Those who take turns share one set of keys."""
        look, most = look_of(game), 1 if game.to_move else game.players
        self.players = players = 1 if game.to_move else players or most
        self._game = game.name if players == most else f"{game.name}:{players}"
        given = look.keys if players <= game.players else look.shared_keys
        own = {action: keys for action, keys in given.items() if owner(action)[0] <= players}
        self._options = options
        self._labels = look.labels
        spare = iter(_SPARE_KEYS)
        of_window = _window_keys(game, look)
        seated = _seated(game, players) if players > 1 else {}
        keyless = [*game.with_value, *((*game.on_cell, *game.between_cells) if CHOOSE_CELL in of_window else ())]
        silenced: dict[str, Sequence[str]] = {
            of_player(player, name): () for player in range(1, players + 1) for name in keyless
        }
        known = {**DIRECTIONS, **_ENGINE_KEYS, **of_window, **seated, **silenced, **own}
        if CHOOSE_CELL in of_window:
            next(spare)  # the first spare keys choose a cell
        actions = [*of_window, *game.actions, *seated, *own, *look.own_actions]
        if game.undo.enabled:
            actions.append("undo")
        actions.append("restart")
        if game.bot:
            actions.append("bot")
        self._defaults = {action: known[action] if action in known else next(spare, ()) for action in actions}
        self.is_shared, self._own = players > 1, game.actions

    @property
    def actions(self) -> list[str]:
        """The actions that have keys of their own. The others are pressed from a panel."""
        return [action for action, keys in self._defaults.items() if keys]

    def label(self, action: str) -> str:
        player, name = owner(action)
        usual = tr_later("Move") if name.startswith(CURSOR) else re.sub("[_=]", " ", name).capitalize()
        label = self._labels.get(name, _WINDOW_LABELS.get(name, usual))
        if label and self.is_shared and name in self._own:
            return tr("P{player} {action}", player=player, action=tr(label).lower())
        return tr(label)

    def keys(self, action: str) -> Sequence[str]:
        chosen = self._options.keys.get(self._game, {})
        if action in chosen:
            return chosen[action]
        return [key for key in self._defaults.get(action, ()) if not any(key in keys for keys in chosen.values())]

    def action(self, key: str) -> str | None:
        return next((action for action in self._defaults if key in self.keys(action)), None)

    def rebind(self, action: str, key: str) -> None:
        """Make this the action's key on its device. An action that loses its only key gets the freed ones."""
        freed = [old for old in self.keys(action) if on_pad(old) == on_pad(key) and old != key]
        changes = {action: [key, *(old for old in self.keys(action) if on_pad(old) != on_pad(key))]}
        loser = self.action(key)
        if loser not in (None, action):
            kept = [old for old in self.keys(str(loser)) if old != key]
            changes[str(loser)] = kept if any(on_pad(old) == on_pad(key) for old in kept) else kept + freed
        self._options.keys.setdefault(self._game, {}).update(changes)

    def reset(self) -> None:
        self._options.keys.pop(self._game, None)


def _window_keys(game: Game, look: type[Look]) -> dict[str, Sequence[str]]:
    """For the cursor, and for the look's own interface."""
    keys = _cursor_keys(game) if has_cursor(look, game) else {}
    if look.has_own("choose_cell"):
        keys[CHOOSE_CELL] = MENU_KEYS["accept"]
    if look.has_own("build_panel"):
        keys[FOCUS_PANEL] = ("tab", "pad:leftshoulder")
    return keys


def _cursor_keys(game: Game) -> dict[str, Sequence[str]]:
    """The direction keys, unless the game has a use for those."""
    free, others = DIRECTIONS.keys().isdisjoint(game.actions), dict(zip(DIRECTIONS, "jlik", strict=True))
    return {CURSOR + way: keys if free else (others[way],) for way, keys in DIRECTIONS.items()}


def _seated(game: Game, players: int) -> dict[str, Sequence[str]]:
    """Each player has a part of the keyboard, and a pad."""
    keys: dict[str, Sequence[str]] = {}
    for player, seat in enumerate(_SEATS[:players], 1):
        own = seat.split()
        pad, prefix = (f"pad{player}", f"{player}:") if player > 1 else ("pad", "")
        ways = {way: (key, f"{pad}:{way}") for way, key in zip(DIRECTIONS, own, strict=False)}
        spare = iter([(key, f"{pad}:{button}") for key, button in zip(own[4:], _SPARE_BUTTONS, strict=False)])
        keys |= {prefix + action: ways.get(action) or next(spare, ()) for action in game.actions}
    return keys
