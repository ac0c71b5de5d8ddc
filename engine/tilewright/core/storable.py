"""Finds a value in a component that a save could not give back."""

from collections import defaultdict
from collections.abc import Iterable
from typing import Any

import msgspec

from tilewright.core.errors import WorldError
from tilewright.core.state import Component, Packed, from_stored, stored_fields, whole_numbers

_FAILURES = (msgspec.MsgspecError, TypeError, ValueError, OverflowError)


def check_storable(components: Iterable[Component]) -> None:
    """Raises `WorldError`, which names the component and the field, if one of these could not be loaded again."""
    by_kind: dict[type[Component], list[Component]] = defaultdict(list)
    for component in components:
        by_kind[type(component)].append(component)
    for kind, alike in by_kind.items():
        if not issubclass(kind, Packed) and not _all_load(kind, alike):
            for component in alike:
                reloaded(component)


def check_exact(component: Component) -> None:
    """Also refuses a value that would come back as another, as a list in a tuple's field does."""
    if not isinstance(component, Packed):
        again = reloaded(component)
        for field in msgspec.structs.fields(component):
            if getattr(again, field.name) != getattr(component, field.name):
                raise _wrong_value(component, field)


def reloaded(component: Component) -> Component:
    """The component as a save would give it back."""
    try:
        return from_stored(type(component), _through_json(stored_fields(component)))
    except _FAILURES as error:
        for field in msgspec.structs.fields(component):
            if field.name in stored_fields(component) and not _loads(getattr(component, field.name), field.type):
                raise _wrong_value(component, field) from None
        raise WorldError(f"{type(component).__name__}: cannot be saved: {error}") from None


def _all_load(kind: Any, components: list[Component]) -> bool:
    """Check all components of a kind in one quick pass. This is stricter than a load, so False is no verdict."""
    try:
        msgspec.json.decode(msgspec.json.encode(components), type=list[kind])
    except _FAILURES:
        return False
    return True


def _loads(value: object, kind: Any) -> bool:
    try:
        msgspec.convert(whole_numbers(_through_json(value)), kind)
    except _FAILURES:
        return False
    return True


def _through_json(value: object) -> Any:
    return msgspec.json.decode(msgspec.json.encode(value, order="sorted"))


def _wrong_value(component: Component, field: msgspec.structs.FieldInfo) -> WorldError:
    wanted = field.type.__name__ if isinstance(field.type, type) else str(field.type).replace("typing.", "")
    value = repr(getattr(component, field.name))[:60]
    return WorldError(
        f"{type(component).__name__}.{field.name} holds {value}, which a save cannot give back as {wanted}; "
        "convert the value, or change the field's type"
    )
