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

_LISTS = {
    "hints": ("Hints", "The player asks for them one at a time."),
    "rules": ("Fixed rules", 'A sentence that always holds, such as "wall is stop".'),
    "needs": ("Needs", "A word or sentence without which it must not be won. Solve looks for a way round."),
    "solutions": ("Solutions", 'A script that wins, such as "right*3 up".'),
    "packs": ("Word packs", "A pack's path from the level's folder."),
}


def set_title(draft: Draft, title: str) -> None:
    draft.change(title=title or draft.now.level.name)


def level_rows(draft: Draft, form: Form) -> list[Item]:
    level, worded = draft.now.level, draft.game.words is not None

    def listed(key: str) -> Entry:
        label, about = _LISTS[key]
        return form.list_row(
            label, lambda: getattr(draft.now.level, key), lambda texts: draft.change(**{key: texts}), about
        )

    return [
        form.text_row("Title", level.title, partial(set_title, draft)),
        form.text_row("About", level.about, lambda text: draft.change(about=text), "Shown under the title.", 3),
        listed("hints"),
        *([listed("rules"), listed("needs")] if worded else []),
        *([form.form_row("Own words", str(len(level.words) or ""), partial(word_rows, draft))] if worded else []),
        form.form_row("Settings", str(len(level.settings) or ""), partial(_setting_rows, draft)),
        form.form_row("Size", "{} x {}".format(*draft.board.size), partial(size_rows, draft)),
        form.form_row(
            "Maps", str(len(draft.now.boards)), partial(_map_rows, draft), "The game's systems travel between them."
        ),
        listed("solutions"),
        *([listed("packs")] if worded else []),
    ]


def size_rows(draft: Draft, form: Form) -> list[Item]:
    def length(side: str) -> str:
        return f"{draft.board.size[1]} high" if side in ("top", "bottom") else f"{draft.board.size[0]} wide"

    sides = ("left", "right", "top", "bottom")
    return [Stepper(f"At the {side}", partial(length, side), partial(draft.resize, side)) for side in sides]


def _map_rows(draft: Draft, form: Form) -> list[Item]:
    rows: list[Item] = [
        Entry(name, partial(setattr, draft, "map", name), "on screen" * (name == draft.map))
        for name in draft.now.boards
    ]
    rows.append(Button("Add a map", partial(form.ask, "A new map's name", "", partial(draft.name_map, None))))
    if draft.map != MAIN:
        rows.append(
            Button(f"Rename {draft.map}", partial(form.ask, "Its name", draft.map, partial(draft.name_map, draft.map)))
        )
        rows.append(Button(f"Remove {draft.map}", partial(draft.name_map, draft.map, "")))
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
            raise InputError(f"{quote(text)} is not a whole number")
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
            about = (
                f"{(field.wanted() or 'a value in JSON').capitalize()}. Empty it for {_shown(field.default) or 'none'}."
            )
            rows.append(form.text_row(label, _shown(value), partial(typed, name), about))
    given = draft.now.level.seed
    return [
        *rows,
        form.text_row("Seed", "" if given is None else str(given), seed, "With none, each game draws its own."),
    ]


def _shown(value: object) -> str:
    return value if isinstance(value, str) else msgspec.json.encode(value).decode()
