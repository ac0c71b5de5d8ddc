"""The word pack format."""

import os
import re
import unicodedata
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tilewright.errors import InputError, complain, quote, suggest, tolerated
from tilewright.files.documents import read_json, typed
from tilewright.values import plain

PackSource = str | os.PathLike[str] | Mapping[str, Any]

LONGEST_WORD = 32
KEYS_BY_KIND = {
    "noun": ("color", "about", "blocks", "always"),
    "property": ("color", "about", "traits", "reactions"),
    "verb": ("color", "about", "verb"),
    "condition": ("color", "about", "condition"),
    "and": ("color", "about"),
    "not": ("color", "about"),
}


class ReactionEntry(msgspec.Struct, kw_only=True):
    on: str
    other: str | None = None
    priority: float | None = None
    do: list[dict[str, Any]]


class Definition(msgspec.Struct, kw_only=True, omit_defaults=True):
    kind: str = ""
    same_as: str = ""
    color: str = ""
    about: str = ""
    traits: list[str] = []
    reactions: list[dict[str, Any]] = []
    verb: str = ""
    condition: str = ""
    blocks: bool = False
    """This noun is that of all word blocks."""
    always: list[str] = []
    """Properties that things of this noun have with no sentence."""


class PackFile(msgspec.Struct, kw_only=True):
    format: int = 1
    title: str = ""
    about: str = ""
    words: dict[str, Any]


class Pack(NamedTuple):
    source: str
    words: Mapping[str, Any]
    """As they were written, for saves and replays to carry."""
    definitions: Mapping[str, Definition]


def spelling(word: str) -> str:
    """The one form in which a word is compared."""
    return unicodedata.normalize("NFC", word).strip().lower()


def load_pack(pack: PackSource) -> Pack:
    """A pack from a path or a dict, with the shape of each definition checked."""
    if isinstance(pack, str | os.PathLike):
        source, document = str(pack), read_json(Path(pack))
    else:
        source, document = "word pack", pack
    return pack_of(typed(plain(document, source), PackFile, source).words, source)


@cache
def standard_pack() -> Pack:
    return load_pack(Path(__file__).with_name("standard.json"))


def pack_of(words: Mapping[str, Any], source: str) -> Pack:
    definitions: dict[str, Definition] = {}
    for given, entry in words.items():
        word, where = spelling(given), f"{source}: word {quote(given)}"
        if word in definitions:
            complain(f"{where} is given twice; keep one")
        if not re.fullmatch(rf"[^\s:\x00-\x1f\x7f-\x9f]{{1,{LONGEST_WORD}}}", word) or word == ".":
            complain(f"{where}: a word is 1 to {LONGEST_WORD} characters, with no space or colon")
        with tolerated():
            definitions[word] = _definition(entry, where)
    return Pack(source, words, definitions)


def _definition(entry: object, where: str) -> Definition:
    definition = typed(entry, Definition, where)
    definition.kind = kind = spelling(definition.kind)
    if bool(kind) == bool(definition.same_as):
        raise InputError(f'{where}: give it either a "kind" or a "same_as"')
    if kind and kind not in KEYS_BY_KIND:
        raise InputError(f"{where}: unknown kind {quote(kind)}; {suggest(kind, KEYS_BY_KIND)}")
    allowed = KEYS_BY_KIND.get(kind, ("color", "about"))
    for key in msgspec.to_builtins(definition):
        if key not in ("kind", "same_as", *allowed):
            raise InputError(f"{where}: {quote(key)} does not apply here; it may have {', '.join(allowed)}")
    if definition.color and not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", definition.color):
        raise InputError(f'{where}: color: {quote(definition.color)} is not a colour; write one such as "#ccccff"')
    return definition
