"""The forms for a level's own words."""

import json
from functools import partial
from pathlib import Path
from typing import Any

from tilewright.app.editor.draft import Draft
from tilewright.app.menus.forms import Form
from tilewright.core.errors import InputError, quote
from tilewright.core.files.documents import parse_json
from tilewright.core.values import lower_keys
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.ui.controls import Button, Entry, Toggle
from tilewright.graphics.ui.widget import Control
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.pack import KEYS_BY_KIND, spelling
from tilewright.plugins.words.language.registry import NATIVE

_TEXTS = {
    "about": (tr_later("About"), tr_later("What it does.")),
    "color": (tr_later("Colour"), tr_later("Such as #ccccff.")),
    "picture": (
        tr_later("Picture"),
        tr_later("A PNG's path from the level's folder. Or drop one on the editor, named for the noun."),
    ),
    "same_as": (tr_later("Same as"), tr_later("The word that it stands for.")),
}


def word_rows(draft: Draft, form: Form) -> list[Control]:
    def opened(word: str) -> None:
        Form(form, word.upper(), partial(_definition_rows, draft, word))

    def add(definition: dict[str, Any], name: str) -> None:
        word = spelling(name)
        if word in map(spelling, draft.now.level.words):
            raise InputError(tr("{word} is a word of this level already", word=quote(word)))
        _define(draft, word, definition)
        opened(word)

    def ask_name(definition: dict[str, Any]) -> None:
        form.ask(tr("The new word"), "", partial(add, definition), tr("In any script, with no space."))

    def choose_picture() -> None:
        assert form.shell.host.can_choose_file
        form.shell.host.choose_file()

    def like(model: str) -> None:
        language = draft.setup().blank_world().resource(Language)
        root = language.vocabulary.find(model, "the model")
        written = {spelling(word): entry for word, entry in language.vocabulary.pack_of[root].words.items()}
        ask_name({key: value for key, value in written[root].items() if key not in ("blocks", "picture")})

    return [
        *(
            Entry(word, partial(opened, word), str(_entry(draft, word).get("kind", "synonym")))
            for word in draft.now.level.words
        ),
        Button(tr("A new noun"), partial(ask_name, {"kind": "noun"})),
        *([Button(tr("A noun from a picture"), choose_picture)] if form.shell.host.can_choose_file else []),
        Button(tr("A new property"), partial(ask_name, {"kind": "property"})),
        Button(
            tr("A copy of another word"),
            partial(form.ask, tr("Which word?"), "", like, tr('Such as "sink", "eat" or "near".')),
        ),
    ]


def add_noun(draft: Draft, picture: str) -> str:
    """A noun that is named for its picture. If there is one already, it gets the picture."""
    word = "-".join(spelling(Path(picture).stem).replace(":", " ").split())[:32]
    _define(draft, word, {"kind": "noun", **_entry(draft, word), "picture": picture})
    return word


def _entry(draft: Draft, word: str) -> dict[str, Any]:
    return lower_keys(draft.now.level.words.get(word, {}), word)


def _define(draft: Draft, word: str, definition: object) -> None:
    draft.change(
        words={name: entry for name, entry in {**draft.now.level.words, word: definition}.items() if entry is not None}
    )


def _definition_rows(draft: Draft, word: str, form: Form) -> list[Control]:
    entry = _entry(draft, word)
    keys = KEYS_BY_KIND.get(spelling(entry.get("kind", "")), ("same_as", "color", "about"))

    def put(key: str, value: object) -> None:
        _define(
            draft,
            word,
            {name: part for name, part in {**_entry(draft, word), key: value}.items() if part not in ("", [])},
        )

    def traits() -> list[str]:
        return list(_entry(draft, word).get("traits", ()))

    def switch(trait: str, on: bool) -> None:
        others = [one for one in traits() if one != trait]
        put("traits", [*others, trait] if on else others)

    def trait_rows(form: Form) -> list[Control]:
        return [
            Toggle(one.capitalize(), partial(traits().__contains__, one), partial(switch, one))
            for one in sorted(NATIVE["trait"])
        ]

    def remove() -> None:
        _define(draft, word, None)
        form.close()

    return [
        *(
            form.text_row(tr(label), entry.get(key, ""), partial(put, key), tr(about))
            for key, (label, about) in _TEXTS.items()
            if key in keys
        ),
        *([form.form_row(tr("Traits"), ", ".join(traits()), trait_rows)] if "traits" in keys else []),
        form.text_row(
            tr("All of it, as JSON"),
            json.dumps(entry, ensure_ascii=False),
            lambda text: _define(draft, word, parse_json(text, "the definition")),
            tr("With its reactions and steps, as in a word pack."),
            9,
        ),
        Button(tr("Remove it"), remove),
    ]
