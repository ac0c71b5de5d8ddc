"""The forms for all that a level holds beside its things and its words."""

import json
from collections.abc import Callable, Mapping
from functools import partial
from typing import Any

import msgspec

from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import extensions_of
from tilewright.app.menus.forms import Form
from tilewright.core.errors import InputError, quote
from tilewright.core.maps import MAIN
from tilewright.core.settings import checked, fields_of, from_text
from tilewright.core.values import lower_keys
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button, Entry, Stepper, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.session.plugin import Plugin


def set_title(draft: Draft, title: str) -> None:
    draft.change(title=title or draft.now.level.name)


def list_row(draft: Draft, form: Form, key: str, label: str, about: str) -> Control:
    """For one of the level's lists of texts."""
    return form.list_row(
        label, lambda: getattr(draft.now.level, key), lambda texts: draft.change(**{key: texts}), about
    )


def level_rows(draft: Draft, form: Form) -> list[Control]:
    level = draft.now.level
    of_plugins = [row for extension in extensions_of(draft.first) for row in extension.level_rows(draft, form)]
    for plugin in draft.first.plugins:
        if fields_of(plugin.level_keys):
            of_plugins.append(form.form_row(tr(plugin.name.capitalize()), "", partial(_plugin_rows, draft, plugin)))
    return [
        form.text_row(tr("Title"), level.title, partial(set_title, draft)),
        form.text_row(tr("About"), level.about, lambda text: draft.change(about=text), tr("Shown under the title."), 3),
        list_row(draft, form, "hints", tr("Hints"), tr("The player asks for them one at a time.")),
        *of_plugins,
        form.form_row(tr("Settings"), str(len(level.settings) or ""), partial(_setting_rows, draft)),
        form.form_row(tr("Size"), "{} x {}".format(*draft.board.size), partial(size_rows, draft)),
        *_grid_rows(draft),
        form.form_row(
            tr("Maps"),
            str(len(draft.now.boards)),
            partial(_map_rows, draft),
            tr("The game's systems travel between them."),
        ),
        list_row(draft, form, "solutions", tr("Solutions"), tr('A script that wins, such as "right*3 up".')),
    ]


def size_rows(draft: Draft, form: Form) -> list[Control]:
    def length(side: str) -> str:
        width, height = draft.board.size
        return tr("{count} high", count=height) if side in ("top", "bottom") else tr("{count} wide", count=width)

    sides = {
        "left": tr("At the left"),
        "right": tr("At the right"),
        "top": tr("At the top"),
        "bottom": tr("At the bottom"),
    }
    return [Stepper(label, partial(length, side), partial(draft.resize, side)) for side, label in sides.items()]


def _grid_rows(draft: Draft) -> list[Control]:
    """None where the game works on only one grid, or where a Tiled map has decided it."""
    names = draft.first.builder.grids
    if len(names) < 2 or any(board.tiled for board in draft.now.boards.values()):
        return []

    def step(by: int) -> None:
        draft.change(grid=names[(names.index(draft.grid.name) + by) % len(names)])

    return [Stepper(tr("Grid"), lambda: draft.grid.name, step)]


def _map_rows(draft: Draft, form: Form) -> list[Control]:
    rows: list[Control] = [
        Entry(name, partial(setattr, draft, "map", name), tr("on screen") if name == draft.map else "")
        for name in draft.now.boards
    ]
    rows.append(Button(tr("Add a map"), partial(form.ask, tr("A new map's name"), "", partial(draft.name_map, None))))
    if draft.map != MAIN:
        rows.append(
            Button(
                tr("Rename {map}", map=draft.map),
                partial(form.ask, tr("Its name"), draft.map, partial(draft.name_map, draft.map)),
            )
        )
        rows.append(Button(tr("Remove {map}", map=draft.map), partial(draft.name_map, draft.map, "")))
    return rows


def _setting_rows(draft: Draft, form: Form) -> list[Control]:
    def put(name: str, value: Any) -> None:
        draft.change(settings=_as_json(draft.settings_with(name, value)))

    def seed(text: str) -> None:
        if text and not text.removeprefix("-").isdecimal():
            raise InputError(tr("{text} is not a whole number", text=quote(text)))
        draft.change(seed=int(text) if text else None)

    sized_elsewhere = ("width", "height") if draft.sized_by_settings else ()
    rows = [
        _field_row(form, draft.game.settings, name, partial(draft.setting, name), partial(put, name))
        for name in draft.fields
        if name not in sized_elsewhere
    ]
    given = draft.now.level.seed
    return [
        *rows,
        form.text_row(tr("Seed"), "" if given is None else str(given), seed, tr("With none, each game draws its own.")),
    ]


def _plugin_rows(draft: Draft, plugin: Plugin, form: Form) -> list[Control]:
    fields = fields_of(plugin.level_keys)

    def given() -> dict[str, Any]:
        return lower_keys(draft.now.level.plugins.get(plugin.name, {}), plugin.name)

    def read(name: str) -> Any:
        return given().get(name, fields[name].default)

    def put(name: str, value: Any) -> None:
        draft.change(plugins={**draft.now.level.plugins, plugin.name: _as_json(given() | {name: value})})

    return [_field_row(form, plugin.level_keys, name, partial(read, name), partial(put, name)) for name in fields]


def _field_row(form: Form, kind: type, name: str, read: Callable[[], Any], put: Callable[[Any], None]) -> Control:
    """For a field of a dataclass of settings: a switch, a choice, or else text."""
    field, label = fields_of(kind)[name], name.replace("_", " ").capitalize()

    def typed(text: str) -> None:
        value = from_text(kind, name, text) if text else field.default
        put(checked(kind, {name: value}, label)[name])

    def step(by: int) -> None:
        at = field.choices.index(read()) if read() in field.choices else 0
        put(field.choices[(at + by) % len(field.choices)])

    if field.kind is bool:
        return Toggle(label, read, put)
    if field.choices:
        return Stepper(label, lambda: str(read()), step)
    about = tr(
        "{wanted}. Empty it for {default}.",
        wanted=(field.wanted() or tr("a value in JSON")).capitalize(),
        default=_shown(field.default) or tr("none"),
    )
    return form.text_row(label, _shown(read()), typed, about)


def _as_json(values: Mapping[str, Any]) -> Any:
    return json.loads(msgspec.json.encode(values))


def _shown(value: object) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
