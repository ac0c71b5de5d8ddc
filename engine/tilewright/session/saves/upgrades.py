"""Describes the kinds of component in a save, and turns what an earlier version of a game saved into today's."""

import base64
import copy
import math
from collections.abc import Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import msgspec

from tilewright.core.errors import InputError, quote
from tilewright.core.state import (
    Component,
    Container,
    Kinds,
    Packed,
    StoredThing,
    defaults_of,
    from_stored,
    stored_fields,
)
from tilewright.session.game import Upgrade
from tilewright.session.saves.save_format import KindDescription

Fields = dict[str, Any]

_NOT_FINITE = "$float"
"""JSON has no infinity, so such a default is written as `{"$float": "inf"}`."""
_MEMBERS = "#"


class NeedsUpgradeError(InputError):
    """A saved component does not fit today's class."""


@cache
def description_of(kind: type[Component]) -> KindDescription:
    if issubclass(kind, Packed):
        return KindDescription(columns=kind.column_types())
    defaults = {name: default for name, default in defaults_of(kind) if default is not msgspec.NODEFAULT}
    return KindDescription(defaults=_as_json(msgspec.to_builtins(defaults, str_keys=True, order="sorted")))


class Upgrader:
    """Reads the components of one save. `described` is None for the formats that describe nothing."""

    def __init__(self, described: Mapping[str, KindDescription] | None, upgrades: Sequence[Upgrade], done: int) -> None:
        self._kinds = Kinds()
        self._described = described
        self._due = list(enumerate(upgrades, 1))[done:]

    def kind_named(self, name: str) -> type[Component] | None:
        try:
            return self._kinds[name]
        except KeyError:
            return None

    def component(self, name: str, stored: Fields) -> Component | None:
        """The upgraded component, or None if an upgrade drops it. Raises `NeedsUpgradeError`."""
        try:
            return self._component(name, stored)
        except (msgspec.MsgspecError, KeyError, TypeError, ValueError, OverflowError, MemoryError) as error:
            problem, _, place = str(error).replace("`", "").partition(" - at $.")
            problem = problem[:1].lower() + problem[1:]
            raise _needs_upgrade(name, f"field {quote(place)}: {problem}" if place else problem) from None

    def _component(self, name: str, stored: Fields) -> Component | None:
        fields: Fields | None = self._all_fields(name, stored)
        for number, upgrade in self._due:
            if fields is not None:
                fields = _upgraded(name, fields, upgrade, number)
        if fields is None:
            return None
        kind = self.kind_named(name)
        if kind is None:
            raise _needs_upgrade(name, "the game has no such component any more")
        if issubclass(kind, Container):
            fields = kind.rewritten(fields, self._thing)
        return _built(name, kind, fields)

    def _thing(self, thing: StoredThing) -> StoredThing:
        components = (self.component(name, fields) for name, fields in thing.items())
        return {one.stored_as: _plain(stored_fields(one)) for one in components if one is not None}

    def _all_fields(self, name: str, stored: Fields) -> Fields:
        if self._described is not None:
            described = self._described.get(name, KindDescription())
            if described.columns:
                return _columns_as_lists(stored, described.columns)
            left_out = {field: _from_json(value) for field, value in described.defaults.items() if field not in stored}
            return left_out | stored
        kind = self.kind_named(name)
        today = description_of(kind) if kind else KindDescription()
        if today.columns:
            dropped = stored.keys() - {*today.columns, _MEMBERS}
            return _columns_as_lists(stored, today.columns) | {field: stored[field] for field in dropped}
        return _UndescribedFields(stored, today.defaults)


class _UndescribedFields(Fields):
    """Formats 1 and 2 did not save defaults. An upgrade that asks for such a field gets today's default."""

    def __init__(self, stored: Fields, defaults: Fields) -> None:
        super().__init__(stored)
        self._defaults = defaults

    def __missing__(self, name: str) -> Any:
        return _from_json(self._defaults[name])


def _upgraded(name: str, fields: Fields, upgrade: Upgrade, number: int) -> Fields | None:
    where = f"component {quote(name)}: upgrade {number}"
    try:
        result = upgrade(name, copy.deepcopy(fields))
    except Exception as error:  # the game's own code
        raise NeedsUpgradeError(f"{where} failed with {type(error).__name__}: {error}") from error
    if result is not None and not isinstance(result, dict):
        raise NeedsUpgradeError(f"{where} returned {quote(result)}, and not a dict of fields or None")
    return result


def _built(name: str, kind: type[Component], fields: Fields) -> Component:
    columns = description_of(kind).columns
    if issubclass(kind, Packed) and not columns:
        return from_stored(kind, fields)
    for field in fields:
        if field not in kind.__struct_fields__ and field not in kind.__struct_encode_fields__:
            raise _needs_upgrade(name, f"it has no field {quote(field)} any more")
    if columns:
        return from_stored(kind, _columns_as_text(name, fields, columns))
    plain = {field: _plain(value) for field, value in fields.items()}
    component = from_stored(kind, plain)
    _refuse_lost_inner_field(name, plain, component)
    return component


def _refuse_lost_inner_field(name: str, fields: Fields, component: Component) -> None:
    """A struct within a field would drop in silence what it no longer has."""
    saved = {key for value in fields.values() for key in _keys_within(value)}
    lost = saved - set(_keys_within(msgspec.to_builtins(component, str_keys=True))) if saved else None
    if lost:
        raise _needs_upgrade(name, f"a value in it has no field {quote(min(lost))} any more")


def _keys_within(value: object) -> Iterator[str]:
    if isinstance(value, dict):
        yield from map(str, value)
        value = list(value.values())
    if isinstance(value, list | tuple):
        for part in value:
            if isinstance(part, dict | list | tuple):
                yield from _keys_within(part)


def _needs_upgrade(name: str, problem: str) -> NeedsUpgradeError:
    return NeedsUpgradeError(f"component {quote(name)}: {problem}; the game needs an upgrade for it in Game.upgrades")


def _columns_as_lists(stored: Fields, types: Mapping[str, str]) -> Fields:
    """A crowd's columns, as upgrades see them. A column of zeros is not stored."""
    import numpy as np  # only now: most games have no crowd

    columns = {}
    for name, dtype in types.items():
        if name in stored:
            columns[name] = np.frombuffer(base64.b64decode(stored[name]), dtype).tolist()
        else:
            columns[name] = np.zeros(stored[_MEMBERS], dtype).tolist()
    return columns


def _columns_as_text(name: str, columns: Fields, types: Mapping[str, str]) -> Fields:
    import numpy as np  # as above

    stored: Fields = {_MEMBERS: max(map(len, columns.values()), default=0)}
    for field, values in columns.items():
        converted = np.array(values).astype(types[field])
        if converted.dtype.kind != "f" and converted.tolist() != list(values):
            raise _needs_upgrade(name, f"field {quote(field)}: its values do not fit the column's type")
        stored[field] = base64.b64encode(converted.tobytes()).decode()
    return stored


def _plain(value: Any) -> Any:
    """An upgrade may return a `Ref`, a tuple or an enum where a save has plain JSON."""
    return value if value is None or type(value) in (int, float, str, bool) else msgspec.to_builtins(value)


def _as_json(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _as_json(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [_as_json(part) for part in value]
    if isinstance(value, float) and not math.isfinite(value):
        return {_NOT_FINITE: str(value)}
    return value


def _from_json(value: Any) -> Any:
    if isinstance(value, list):
        return [_from_json(part) for part in value]
    if not isinstance(value, dict):
        return value
    if _NOT_FINITE in value:
        return float(value[_NOT_FINITE])
    return {key: _from_json(part) for key, part in value.items()}
