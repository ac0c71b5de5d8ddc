"""The forms for all that a level holds beside its things and its words."""

import json
from collections.abc import Callable
from functools import partial
from typing import Any

import msgspec

from tilewright.app.screens.editor.word_forms import word_rows
from tilewright.app.screens.forms import Form
from tilewright.app.screens.items import Button, Entry, Item, Stepper, Toggle
from tilewright.core.maps import MAIN
from tilewright.core.settings import checked, from_text
from tilewright.editing.draft import Draft
from tilewright.errors import InputError, quote
from tilewright.view.translation import tr, tr_later

_LISTS = {
    "hints": (tr_later("Hints"), tr_later("The player asks for them one at a time.")),
    "rules": (tr_later("Fixed rules"), tr_later('A sentence that always holds, such as "wall is stop".')),
    "needs": (
        tr_later("Needs"),
        tr_later("A word or sentence without which it must not be won. Solve looks for a way round."),
    ),
    "solutions": (tr_later("Solutions"), tr_later('A script that wins, such as "right*3 up".')),
    "packs": (tr_later("Word packs"), tr_later("A pack's path from the level's folder.")),
}


def set_title(draft: Draft, title: str) -> None:
    draft.change(title=title or draft.now.level.name)


def level_rows(draft: Draft, form: Form) -> list[Item]:
    level, worded = draft.now.level, draft.game.words is not None

    def listed(key: str) -> Entry:
        label, about = map(tr, _LISTS[key])
        return form.list_row(
            label, lambda: getattr(draft.now.level, key), lambda texts: draft.change(**{key: texts}), about
        )

    return [
        form.text_row(tr("Title"), level.title, partial(set_title, draft)),
        form.text_row(tr("About"), level.about, lambda text: draft.change(about=text), tr("Shown under the title."), 3),
        listed("hints"),
        *([listed("rules"), listed("needs")] if worded else []),
        *([form.form_row(tr("Own words"), str(len(level.words) or ""), partial(word_rows, draft))] if worded else []),
        form.form_row(tr("Settings"), str(len(level.settings) or ""), partial(_setting_rows, draft)),
        form.form_row(tr("Size"), "{} x {}".format(*draft.board.size), partial(size_rows, draft)),
        form.form_row(
            tr("Maps"),
            str(len(draft.now.boards)),
            partial(_map_rows, draft),
            tr("The game's systems travel between them."),
        ),
        listed("solutions"),
        *([listed("packs")] if worded else []),
    ]


def size_rows(draft: Draft, form: Form) -> list[Item]:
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


def _map_rows(draft: Draft, form: Form) -> list[Item]:
    rows: list[Item] = [
        Entry(name, partial(setattr, draft, "map", name), tr("on screen") * (name == draft.map))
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


def _setting_rows(draft: Draft, form: Form) -> list[Item]:
    def put(name: str, value: Any) -> None:
        value = checked(draft.game.settings, {name: value}, draft.game.name)[name]
        settings = draft.settings_with(name, value)
        draft.change(settings=json.loads(msgspec.json.encode(settings)))

    def typed(name: str, text: str) -> None:
        put(name, from_text(draft.game.settings, name, text) if text else draft.fields[name].default)

    def step(name: str, by: int) -> None:
        choices, now = draft.fields[name].choices, draft.setting(name)
        put(name, choices[((choices.index(now) if now in choices else 0) + by) % len(choices)])

    def seed(text: str) -> None:
        if text and not text.removeprefix("-").isdecimal():
            raise InputError(tr("{text} is not a whole number", text=quote(text)))
        draft.change(seed=int(text) if text else None)

    rows: list[Item] = []
    for name, field in draft.fields.items():
        label, value = name.replace("_", " ").capitalize(), draft.setting(name)
        read: Callable[[], Any] = partial(draft.setting, name)
        if field.kind is bool:
            rows.append(Toggle(label, read, partial(put, name)))
        elif field.choices:
            rows.append(Stepper(label, partial(str, value), partial(step, name)))
        elif name not in ("width", "height") or not draft.sized_by_settings:
            about = tr(
                "{wanted}. Empty it for {default}.",
                wanted=(field.wanted() or tr("a value in JSON")).capitalize(),
                default=_shown(field.default) or tr("none"),
            )
            rows.append(form.text_row(label, _shown(value), partial(typed, name), about))
    given = draft.now.level.seed
    return [
        *rows,
        form.text_row(tr("Seed"), "" if given is None else str(given), seed, tr("With none, each game draws its own.")),
    ]


def _shown(value: object) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
