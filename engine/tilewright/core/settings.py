"""Typed, checked settings. A game's settings are a dataclass, and may inherit those of its systems."""

import dataclasses
import typing
from collections.abc import Mapping
from functools import cache
from typing import Any, NamedTuple, TypeVar

import msgspec

from tilewright.core.errors import InputError, complain, quote, suggest, tolerated
from tilewright.core.values import lower_keys, whole

T = TypeVar("T")

_TRUTH = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_WANTED = {int: "a whole number", float: "a number", bool: "true or false", str: "text"}


def setting(
    default: T, *, low: float | None = None, high: float | None = None, cosmetic: bool = False, handling: bool = False
) -> T:
    """A field with limits. A cosmetic one changes only the look: no hash, save or record depends on it.

    One of `handling`, such as the speed of a held key, changes play but is no part of a record.
    """
    return dataclasses.field(
        default=default, metadata={"low": low, "high": high, "cosmetic": cosmetic, "handling": handling}
    )


@dataclasses.dataclass(frozen=True)
class NoSettings:
    """For a game that has none."""


class PlayerSettings(dict[int, Any]):
    """A resource: by player, the settings of each whose handling is not the first player's."""


class Field(NamedTuple):
    kind: Any
    default: Any
    low: float | None = None
    high: float | None = None
    cosmetic: bool = False
    handling: bool = False

    @property
    def choices(self) -> tuple[Any, ...]:
        return typing.get_args(self.kind) if typing.get_origin(self.kind) is typing.Literal else ()

    def clamped(self, value: int) -> int:
        value = value if self.low is None else max(value, int(self.low))
        return value if self.high is None else min(value, int(self.high))

    def wanted(self) -> str:
        if self.choices:
            return "one of " + ", ".join(map(str, self.choices))
        what = _WANTED.get(self.kind, "")
        if self.low is not None and self.high is not None:
            return f"{what} from {self.low} to {self.high}"
        if self.low is not None:
            return f"{what}, {self.low} or more"
        return what if self.high is None else f"{what}, {self.high} or less"


@cache
def fields_of(kind: type) -> dict[str, Field]:
    hints, defaults = typing.get_type_hints(kind), kind()
    return {
        field.name: Field(hints[field.name], getattr(defaults, field.name), **field.metadata)
        for field in dataclasses.fields(kind)
    }


def checked(kind: type, given: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The given settings as values of their declared types, or an error that names the one at fault."""
    fields = fields_of(kind)
    values = {}
    for name, value in lower_keys(given, where).items():
        if name not in fields:
            complain(f"{where}: unknown setting {quote(name)}; {suggest(name, fields)}")
            continue
        with tolerated():
            values[name] = _convert(value, fields[name], f"{where}: setting {quote(name)}")
    return values


def from_text(kind: type, name: str, text: str) -> object:
    """What `--set name=text` means. Text that does not fit comes back unchanged, for `checked` to refuse."""
    field = fields_of(kind).get(name.strip().lower())
    if field is None or field.kind is str or field.choices:
        return text
    if field.kind is bool:
        return (_TRUTH | {"1": True, "0": False}).get(text.strip().lower(), text)
    try:
        return field.kind(text) if field.kind in (int, float) else msgspec.json.decode(_bracketed(field, text))
    except ValueError:
        return text


def deciding(settings: object) -> dict[str, Any]:
    """The settings that bear on play and are not at their default."""
    kind: type = type(settings)
    return {
        name: value
        for name, field in fields_of(kind).items()
        if not field.cosmetic and (value := getattr(settings, name)) != field.default
    }


def _bracketed(field: Field, text: str) -> str:
    """A list may be typed without its brackets: `100,250`."""
    return f"[{text}]" if typing.get_origin(field.kind) is tuple and not text.lstrip().startswith("[") else text


def _convert(given: object, field: Field, where: str) -> Any:
    value = whole(given)
    if field.choices and isinstance(value, str) and value not in field.choices:
        value = value.strip().lower()
    try:
        value = msgspec.convert(value, field.kind)
    except msgspec.ValidationError as error:
        problem = f"{quote(given)} is not {field.wanted()}" if field.wanted() else str(error)
        raise InputError(f"{where}: {problem}") from None
    if (field.low is None or value >= field.low) and (field.high is None or value <= field.high):
        return value
    raise InputError(f"{where}: {quote(given)} is not {field.wanted()}")
