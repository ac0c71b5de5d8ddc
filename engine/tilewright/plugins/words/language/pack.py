"""The word pack format."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, NamedTuple

import msgspec

from tilewright.core.errors import InputError, complain, quote, suggest, tolerated
from tilewright.core.files.documents import typed
from tilewright.core.files.root import Root
from tilewright.core.input import MOST_PLAYERS
from tilewright.plugins.words.language.areas import Where
from tilewright.plugins.words.language.dialect import DialectName, dialect_named
from tilewright.plugins.words.language.meaning import Cause, Compare, Diversion, Pick, Say
from tilewright.session.packs import PackDocument, PackSource, read_pack

LONGEST_WORD = 32
_GREATEST_NUMBER = 20
_FOR_ANY = ("color", "about")
_FOR_CONDITIONS = (*_FOR_ANY, "condition", "where", "none", "edge", "other", "counter", "compare", "number")
KEYS_BY_KIND = {
    "noun": (*_FOR_ANY, "picture", "always", "covers", "blocks", "where"),
    "property": (
        *_FOR_ANY,
        "traits",
        "reactions",
        "steps",
        "direction",
        "scales",
        "underfoot",
        "within",
        "also",
        "cancels",
        "player",
        "tint",
        "hidden",
        "sparkles",
    ),
    "verb": (*_FOR_ANY, "verb", "takes", "reactions", "steps", "inherits"),
    "condition": (*_FOR_CONDITIONS, "takes"),
    "prefix": (*_FOR_CONDITIONS, "chance"),
    "number": (*_FOR_ANY, "value"),
    "and": _FOR_ANY,
    "not": _FOR_ANY,
}

Factor = Annotated[float, msgspec.Meta(ge=-100, le=100)]
Count = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Chance = Annotated[float, msgspec.Meta(ge=0, le=1)]


class ReactionEntry(msgspec.Struct, kw_only=True):
    on: str
    other: str | None = None
    when: str = msgspec.field(default="", name="if")
    where: Where | None = None
    pick: Pick = "all"
    level: bool | Literal["only"] = False
    every: Annotated[int, msgspec.Meta(ge=1, le=3600)] = 1
    chance: Chance = 1
    early: bool = False
    cause: list[Cause] = []
    key: str = ""
    held: bool = False
    counter: str = ""
    compare: Compare | None = None
    number: Count | None = None
    priority: float | None = None
    do: list[dict[str, Any]]


class StepEntry(msgspec.Struct, kw_only=True):
    role: Literal["mover", "obstacle", "either", "floor", "companion"] = msgspec.field(name="as")
    say: Say
    other: str | None = None
    when: str = msgspec.field(default="", name="if")
    cause: list[Cause] = []
    but: list[Cause] = []
    heading: Literal["left", "right", "up", "down", "forward", "back", "clockwise", "anticlockwise"] | None = None
    direction: Literal["left", "right", "up", "down", "forward", "back", "clockwise", "anticlockwise"] = "back"
    same_height: bool = False
    priority: float = 20
    to: Diversion | None = None
    only_if_blocked: bool = False
    pushes: bool = True
    where: Where | None = None
    binding: bool = False


class Definition(msgspec.Struct, kw_only=True, omit_defaults=True):
    kind: str = ""
    same_as: str = ""
    color: str = ""
    about: str = ""
    traits: list[str] = []
    reactions: list[dict[str, Any]] = []
    steps: list[dict[str, Any]] = []
    verb: str = ""
    inherits: bool = False
    takes: list[Literal["noun", "property", "direction", "number"]] = []
    condition: str = ""
    where: Where | None = None
    none: bool = False
    edge: bool = False
    other: str = ""
    blocks: bool = False
    """This noun is that of all word blocks."""
    always: list[str] = []
    """Properties that things of this noun have with no sentence."""
    covers: Literal["all", "empty", "level", "members", "pointed"] | list[str] | None = None
    picture: str = ""
    direction: Literal["left", "right", "up", "down"] | None = None
    scales: dict[str, Factor] = {}
    underfoot: dict[str, Factor] = {}
    tint: str = ""
    hidden: bool = False
    sparkles: bool = False
    within: dict[str, Factor] = {}
    also: list[str] = []
    cancels: Literal["all"] | list[str] = []
    player: Annotated[int, msgspec.Meta(ge=1, le=MOST_PLAYERS)] | None = None
    value: Count | None = None
    chance: Chance | None = None
    counter: str = ""
    compare: Compare | None = None
    number: Count | None = None


class PackFile(msgspec.Struct, kw_only=True):
    format: int = 2
    title: str = ""
    about: str = ""
    abilities: Literal["standard", "any"] = "any"
    words: dict[str, Any]


class Pack(NamedTuple):
    source: str
    words: Mapping[str, Any]
    """The words as they were written, for saves and replays to carry."""
    definitions: Mapping[str, Definition]
    folder: Path | None = None
    """Where its pictures are looked for."""
    native: bool = False
    """The pack gets the engine's own functions, whatever other packages register."""
    strict: bool = False
    """The pack is in format 2, where a key that has no effect is an error."""
    root: Root = Root()
    """The pack's pictures are read through this root."""

    def picture_of(self, word: str) -> Path | None:
        name = self.definitions[word].picture
        return self.root.path(name, self.folder) if name else None

    def with_pictures(self, pictures: Mapping[str, str]) -> "Pack":
        """With these words' pictures at other paths. `words` stays as it was written, since the hash covers it."""
        moved = {
            word: msgspec.structs.replace(definition, picture=pictures[word])
            for word, definition in self.definitions.items()
            if word in pictures and definition.picture
        }
        return self._replace(definitions={**self.definitions, **moved})


def spelling(word: str) -> str:
    """The one form in which a word is compared."""
    return unicodedata.normalize("NFC", word).strip().lower()


def load_pack(pack: PackSource, root: Root | None = None) -> Pack:
    """A pack from a path or a dict."""
    return pack_in(read_pack(pack, root))


def pack_in(document: PackDocument) -> Pack:
    """With the shape of each definition checked."""
    file = typed(document.content, PackFile, document.source)
    loaded = pack_of(file.words, document.source, document.folder)
    return loaded._replace(native=file.abilities == "standard", strict=file.format > 1, root=document.root)


def level_packs(
    paths: Iterable[str], words: Mapping[str, Any], source: str, folder: Path | None, root: Root
) -> list[Pack]:
    """The packs that a level names, and last its own words as one more."""
    named = [load_pack(root.path(path, folder), root) for path in paths]
    return [*named, pack_of(words, source, folder)._replace(root=root)]


@cache
def standard_pack() -> Pack:
    return load_pack(Path(__file__).with_name("standard.json"))


@cache
def extra_pack() -> Pack:
    return load_pack(Path(__file__).with_name("extra.json"))


@cache
def numbers_pack() -> Pack:
    """It is loaded only beside a word that takes a number."""
    words = {
        str(value): {"kind": "number", "value": value, "color": "#e6e0f5"} for value in range(_GREATEST_NUMBER + 1)
    }
    return pack_of(words, "the numbers")._replace(native=True)


@cache
def own_packs(dialect: DialectName = "standard") -> tuple[Pack, ...]:
    """The engine's, which are always loaded."""
    changes = pack_of(dialect_named(dialect).words, f"the dialect {dialect}")._replace(native=True)
    return standard_pack(), extra_pack(), changes


def pack_of(words: Mapping[str, Any], source: str, folder: Path | None = None) -> Pack:
    definitions: dict[str, Definition] = {}
    for given, entry in words.items():
        word, where = spelling(given), f"{source}: word {quote(given)}"
        if word in definitions:
            complain(f"{where} is given twice; keep one")
        if not re.fullmatch(rf"[^\s:\x00-\x1f\x7f-\x9f]{{1,{LONGEST_WORD}}}", word) or word == ".":
            complain(f"{where}: a word is 1 to {LONGEST_WORD} characters, with no space or colon")
        with tolerated():
            definitions[word] = _definition(entry, where)
    return Pack(source, words, definitions, folder)


def _definition(entry: object, where: str) -> Definition:
    definition = typed(entry, Definition, where)
    definition.kind = kind = spelling(definition.kind)
    if bool(kind) == bool(definition.same_as):
        raise InputError(f'{where}: give it either a "kind" or a "same_as"')
    if kind and kind not in KEYS_BY_KIND:
        raise InputError(f"{where}: unknown kind {quote(kind)}; {suggest(kind, KEYS_BY_KIND)}")
    allowed = KEYS_BY_KIND.get(kind, _FOR_ANY)
    for key in msgspec.to_builtins(definition):
        if key not in ("kind", "same_as", *allowed):
            raise InputError(f"{where}: {quote(key)} does not apply here; it may have {', '.join(allowed)}")
    for key, code in (("color", definition.color), ("tint", definition.tint)):
        if code and not re.fullmatch("#([0-9a-fA-F]{3}){1,2}", code):
            raise InputError(f'{where}: {key}: {quote(code)} is not a colour; write one such as "#ccccff"')
    _check_needed_keys(definition, where)
    return definition


def _check_needed_keys(definition: Definition, where: str) -> None:
    kind = definition.kind
    sources = [definition.condition, definition.where, definition.counter, definition.chance is not None]
    if kind in ("condition", "prefix") and sum(map(bool, sources)) != 1:
        more = '"counter" or "chance"' if kind == "prefix" else '"counter"'
        raise InputError(f'{where}: give it either a "where", such as "here", or a "condition", or else a {more}')
    if (definition.counter or definition.compare) and definition.number is None and "number" not in definition.takes:
        raise InputError(f'{where}: there is nothing to compare with; give it a "number", or let it take one')
    if kind == "number" and definition.value is None:
        raise InputError(f'{where}: the key "value" is missing; add it')
    if kind == "verb" and not (definition.verb or definition.reactions or definition.steps or definition.inherits):
        raise InputError(f'{where}: a verb needs "reactions", "steps", "inherits", or a "verb" such as "produce"')
