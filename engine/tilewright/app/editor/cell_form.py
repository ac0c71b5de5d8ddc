"""The form for the things in one cell: their order, and their own properties, such as a sign's text."""

import json
from contextlib import suppress
from fnmatch import fnmatchcase
from functools import partial
from typing import Any

from tilewright.app.editor.draft import Draft
from tilewright.app.menus.forms import Form
from tilewright.core.components import FACINGS
from tilewright.core.errors import InputError
from tilewright.core.geometry import Cell
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button, Stepper, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.levels.model import CLOCKWISE, Placed
from tilewright.session.game import Game


class _Asked(dict[str, Any]):
    """Properties that note which of them a game's maker looks for, and with what default."""

    def __init__(self) -> None:
        self.defaults: dict[str, Any] = {}

    def get(self, key: str, default: Any = None) -> Any:
        self.defaults[key] = default
        return default

    def __missing__(self, key: str) -> Any:
        self.defaults[key] = None
        raise KeyError(key)


def _properties_of(game: Game, name: str) -> dict[str, Any]:
    asked = _Asked()
    maker = game.things.get(name) or next(
        (one for pattern, one in game.things.items() if fnmatchcase(name, pattern)), None
    )
    if maker is None:
        return {} if name in game.terrain else {"facing": "right", "health": 1}
    with suppress(ValueError, KeyError):
        list(maker(Placed(name, asked)))
    return asked.defaults


def cell_rows(draft: Draft, cell: Cell, form: Form) -> list[Control]:
    """From the top down."""
    stack = draft.board.at(cell)
    if len(stack) == 1:
        return thing_rows(draft, cell, 0, form)

    def lower(depth: int) -> None:
        draft.change_stack(cell, (*stack[: depth - 1], stack[depth], stack[depth - 1], *stack[depth + 1 :]))

    rows: list[Control] = []
    for depth, thing in reversed(list(enumerate(stack))):
        rows.append(form.form_row(thing.name, ", ".join(thing.properties), partial(thing_rows, draft, cell, depth)))
        if depth:
            rows.append(Button(tr("Swap these two"), partial(lower, depth)))
    return rows


def thing_rows(draft: Draft, cell: Cell, depth: int, form: Form) -> list[Control]:
    stack = draft.board.at(cell)
    if depth >= len(stack):
        return []
    thing = stack[depth]
    defaults = _properties_of(draft.game, thing.name)

    def put(key: str, value: object) -> None:
        properties = {
            name: one for name, one in {**thing.properties, key: value}.items() if one not in ("", defaults.get(name))
        }
        draft.change_stack(cell, (*stack[:depth], Placed(thing.name, properties), *stack[depth + 1 :]))

    def typed(key: str, text: str) -> None:
        put(key, text if isinstance(defaults.get(key), str) else _value_of(text))

    def add(text: str) -> None:
        key, equals, value = text.partition("=")
        if not equals or key.strip().lower() in ("", "name"):
            raise InputError(tr("write a property other than name as KEY=VALUE, as in health=3"))
        typed(key.strip().lower(), value.strip())

    def turn(by: int) -> None:
        put("facing", CLOCKWISE[([FACINGS[way] for way in CLOCKWISE].index(thing.facing) + by) % 4])

    rows: list[Control] = []
    for key, value in {**defaults, **thing.properties}.items():
        if key == "facing":
            rows.append(Stepper(tr("Facing"), partial(str, value or "right"), turn))
        elif isinstance(value, bool):
            rows.append(Toggle(key.capitalize(), partial(bool, value), partial(put, key)))
        else:
            rows.append(form.text_row(key.capitalize(), _text_of(value), partial(typed, key), lines=3))
    return [
        *rows,
        Button(tr("Another property"), partial(form.ask, tr("A property"), "", add, tr("As KEY=VALUE."))),
        Button(tr("Remove it"), partial(_remove, draft, cell, depth, form)),
    ]


def _remove(draft: Draft, cell: Cell, depth: int, form: Form) -> None:
    stack = draft.board.at(cell)
    draft.put({cell: (*stack[:depth], *stack[depth + 1 :])})
    form.close()


def _text_of(value: object) -> str:
    if value is None:
        return ""
    return value if isinstance(value, str) else json.dumps(value)


def _value_of(text: str) -> object:
    """What was typed, read as JSON if it is that."""
    try:
        return json.loads(text, parse_constant=str)
    except ValueError:
        return text
