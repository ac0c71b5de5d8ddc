"""Tells a look's author what is wrong with it, once, where it would else be silence or a traceback."""

import dis
import re
import sys
from collections.abc import Iterable
from functools import cache, cached_property
from pathlib import Path
from types import CodeType, FunctionType
from typing import Any

from tilewright.core.errors import InputError, closest, complain_or_warn, quote, suggest
from tilewright.core.input import RESERVED, of_player
from tilewright.graphics.assets.sample import Sample
from tilewright.graphics.assets.sheet import Animation, Sheet, picture_beside
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.sound import WAVES, Tone
from tilewright.session.game import Game
from tilewright.session.session import Session

_KEYS = """minus equal bracketleft bracketright semicolon apostrophe grave backslash comma period slash left right up
down space enter tab backspace insert delete home end pageup pagedown lshift rshift lctrl rctrl lalt ralt capslock
escape num_enter num_add num_subtract num_multiply num_divide num_decimal"""
_BUTTONS = """left right up down a b x y back start leftshoulder rightshoulder lefttrigger righttrigger leftstick
rightstick"""
KEY_NAMES = (
    *"abcdefghijklmnopqrstuvwxyz0123456789",
    *_KEYS.split(),
    *(f"f{number}" for number in range(1, 13)),
    *(f"num_{digit}" for digit in range(10)),
    *(f"pad:{name}" for name in _BUTTONS.split()),
)
_WINDOW_ACTIONS = (
    *RESERVED,
    "pause",
    "mute",
    "bot",
    "hint",
    "peek",
    "cursor_left",
    "cursor_right",
    "cursor_up",
    "cursor_down",
    "choose_cell",
    "focus_panel",
)
MENU_ENTRIES = ("restart", "custom", "records", "options", "files", "hint", "share", "edit", "levels", "quit")
_OTHER_SPELLINGS = {"esc": "escape", "return": "enter", "shift": "lshift", "ctrl": "lctrl", "alt": "lalt", " ": "space"}


def is_playable(sound: Any, where: str) -> bool:
    """A wrong one is a warning, since the game can go on without it."""
    try:
        if isinstance(sound, Sample):
            sound.loaded()
        elif isinstance(sound, str | Path):
            raise InputError(f"for a file, write Sample({quote(str(sound))})")
        elif not isinstance(sound, tuple) or not all(isinstance(tone, Tone) for tone in sound):
            raise InputError(f"a {type(sound).__name__} cannot be played; give a Sample, or a tuple: (Tone(60, 0.2),)")
        elif wrong := next((tone.wave for tone in sound if tone.wave not in WAVES), None):
            raise InputError(f"there is no wave {quote(wrong)}; {suggest(str(wrong), WAVES)}")
    except InputError as error:
        complain_or_warn(f"{where}: {error}")
        return False
    return True


def check_controls(kind: Any, game: Game) -> None:
    where, aimed = kind.__name__, (*game.on_cell, *game.between_cells)
    players = range(1, game.most_players + 1)
    own = [of_player(player, action) for player in players for action in game.actions]
    for action, keys in (*kind.keys.items(), *kind.shared_keys.items()):
        if action.partition("=")[0] not in (*own, *kind.own_actions, *_WINDOW_ACTIONS):
            complain_or_warn(f"{where}.keys: {game.name} has no action {quote(action)}; {suggest(action, own)}")
        if isinstance(keys, str) and len(keys) != 1:
            complain_or_warn(f"{where}.keys: {quote(action)}: write its keys as a tuple: ({quote(keys)},)")
            continue
        for key in map(str, keys):
            if re.sub("^pad[234]:", "pad:", key) not in KEY_NAMES:
                advice = suggest(_OTHER_SPELLINGS.get(key.lower(), key), KEY_NAMES)
                complain_or_warn(f"{where}.keys: {quote(action)}: there is no key {quote(key)}; {advice}")
    _check_interface(kind, game)
    for button, step in kind.pointer.items() if aimed else ():
        action = step.partition("=")[0]
        fitting = {"left": aimed, "right": game.on_cell, "drag": game.between_cells}
        if button not in fitting:
            raise InputError(f"{where}.pointer: there is no button {quote(button)}; {suggest(button, fitting)}")
        if action not in fitting[button]:
            field = "between_cells" if button == "drag" else "on_cell"
            advice = suggest(action, fitting[button])
            raise InputError(f"{where}.pointer: {quote(action)} is not among the game's {field}; {advice}")


def _check_interface(kind: Any, game: Game) -> None:
    for name in kind.dropped_menu_entries:
        if name not in MENU_ENTRIES:
            complain_or_warn(
                f"{kind.__name__}.dropped_menu_entries: there is no {quote(name)}; {suggest(name, MENU_ENTRIES)}"
            )
    for name in kind.own_actions:
        if isinstance(kind.own_actions, str) or name in (*game.actions, *_WINDOW_ACTIONS):
            raise InputError(f"{kind.__name__}.own_actions: give a tuple of names that are not those of other actions")


def check_spelling(kind: type) -> None:
    for message in _misspellings(kind):
        complain_or_warn(message)


@cache
def _misspellings(kind: type) -> list[str]:
    """An attribute is taken for a slip if it is close to one of the engine's, and the look's own code never uses it."""
    engines = [base for base in kind.__mro__ if base.__module__.startswith("tilewright.")]
    authors = [base for base in kind.__mro__ if base not in engines and base is not object]
    known = {name for base in engines for name in vars(base) if not name.startswith("_")}
    messages = []
    for base in authors:
        for name in vars(base):
            meant = None if name in known or name.startswith("_") or name.isupper() else closest(name, known)
            if meant and meant not in vars(base) and not _is_used(name, authors):
                messages.append(f"{base.__name__}.{name}: a look has no such attribute; did you mean {quote(meant)}?")
    return messages


def _is_used(name: str, classes: Iterable[type]) -> bool:
    """Whether any code in the packages of these classes reads an attribute of this name."""
    packages = {one.__module__.partition(".")[0] for one in classes}
    modules = [module for title, module in list(sys.modules.items()) if title.partition(".")[0] in packages]
    holders = [
        *classes,
        *modules,
        *(one for module in modules for one in vars(module).values() if isinstance(one, type)),
    ]
    functions = (_function_in(value) for holder in holders for value in vars(holder).values())
    return any(_mentions(function.__code__, name) for function in functions if isinstance(function, FunctionType))


def _function_in(value: object) -> object:
    if isinstance(value, property):
        return value.fget
    if isinstance(value, cached_property):
        return value.func
    return value.__func__ if isinstance(value, classmethod | staticmethod) else value


def _mentions(code: CodeType, name: str) -> bool:
    inner = (constant for constant in code.co_consts if isinstance(constant, CodeType))
    reads = name in code.co_names and any(
        one.argval == name and one.opname.startswith("LOAD_") for one in dis.get_instructions(code)
    )
    return reads or any(_mentions(one, name) for one in inner)


def check_art(kind: Any) -> None:
    """Read every picture of a look, so that none fails in the middle of a game."""
    for name, one in kind.art.items():
        try:
            if isinstance(one, Path | Animation):
                (picture_beside(kind, one) if isinstance(one, Path) else one).loaded()
            elif isinstance(one, Sheet):
                raise InputError("is a whole Sheet; choose from it, as in .frames(0, 1)")
            elif isinstance(one, str) and one:
                _check_color(one)
            elif one and not callable(one):
                raise InputError(f'a {type(one).__name__} is no art; give "#ffcc00", a Path, frames or a function')
        except InputError as error:
            raise InputError(f"{kind.__name__}.art: {quote(name)}: {error}") from None


def check_following(kind: Any, session: Session) -> None:
    view = kind.view
    if not isinstance(view, tuple | list) or [isinstance(side, int) and side > 0 for side in view] != [True, True]:
        raise InputError(f"{kind.__name__}.view: {quote(view)} is not the cells across and down, such as (20, 15)")
    known = sorted({*session.setup.palette, *session.world.names(), *kind.art})
    if kind.follow not in known:
        complain_or_warn(
            f"{kind.__name__}.follow: there is no thing {quote(kind.follow)}; {suggest(kind.follow, known)}"
        )


def _check_color(text: str) -> None:
    try:
        Color.of(text)
    except ValueError:
        advice = f"for a picture, write Path({quote(text)})" if Path(text).suffix else 'write it as "#ffcc00" or "gold"'
        raise InputError(f"{quote(text)} is not a colour; {advice}") from None
