"""The kinds of component. A component's base class says how the engine journals, hashes and saves it."""

import copy
from collections.abc import Callable, Iterable
from functools import cache
from typing import Any, ClassVar, Self, TypeVar

import msgspec

from tilewright.core.errors import quote, suggest

C = TypeVar("C", bound=msgspec.Struct)

KINDS: dict[str, type["Component"]] = {}
"""Every component class, by the name that saves and hashes know it under."""

# Passed as keywords so that type checkers, which do not see that msgspec inherits `frozen`,
# do not ask every subclass to repeat it.
FROZEN: dict[str, Any] = {"frozen": True}
MUTABLE: dict[str, Any] = {"frozen": False}


# Components hold plain values and form no cycles. Hiding them from the garbage collector halves the cost of `put`.
class Component(msgspec.Struct, gc=False, **FROZEN):
    """A frozen piece of state. Its fields hold finite numbers, text, None, a `Ref`, and tuples or frozensets of these.

    `stored_as` defaults to `<top package>.<class>`. Declare it to rename or move the class without
    breaking saves. Names with no dot are the engine's.
    """

    stored_as: ClassVar[str]

    def __init_subclass__(cls) -> None:
        if "stored_as" not in vars(cls):
            cls.stored_as = f"{cls.__module__.partition('.')[0]}.{cls.__qualname__}"
        KINDS[cls.stored_as] = cls

    def __deepcopy__(self, memo: object) -> Self:
        return copy.copy(self) if isinstance(self, InPlace) else self


StoredThing = dict[str, dict[str, Any]]
"""One thing's components: the stored fields of each, by its stored name."""


class Container:
    """Mixed into a component that holds whole things, so that saves can describe and upgrade those too."""

    __slots__ = ()

    def kinds_within(self) -> Iterable[type[Component]]:
        raise NotImplementedError

    @classmethod
    def rewritten(cls, fields: dict[str, Any], rewrite: Callable[[StoredThing], StoredThing]) -> dict[str, Any]:
        """The component's stored fields, with each thing in them passed through `rewrite`."""
        raise NotImplementedError


class Ref(msgspec.Struct, **FROZEN):
    """Stands for a thing in a component's field, where its id must not. `world.ref` makes one."""

    key: int
    """The number that finds the thing. Unlike an id, it is part of the state."""


class Naming(Component):
    """Gives its thing the name by which levels and reports know it. A thing has at most one."""

    @property
    def name(self) -> str:
        raise NotImplementedError


class Tally(Component):
    """A count kept for the player: saved and undone, but not hashed, so no rule may depend on it."""


class Derived(Component):
    """Worked out from the rest of the state, and kept to spare the work: saved and undone, but not hashed."""


class Transient(Component):
    """Lasts until the end of the tick, and so is never undone, saved or hashed."""


class InPlace(Component, **MUTABLE):
    """Changed by assignment, for bodies that move every tick. Each undo point copies it."""


class Packed(InPlace):
    """A component whose fields are no plain values, so that it says itself how they are stored."""

    def packed(self) -> dict[str, object]:
        raise NotImplementedError

    def hashed(self) -> object:
        """What the hash covers of it, as a JSON-like value."""
        return self.packed()

    @classmethod
    def unpacked(cls, fields: dict[str, Any]) -> Self:
        """Raises `msgspec.ValidationError`."""
        raise NotImplementedError

    @classmethod
    def column_types(cls) -> dict[str, str]:
        """For a crowd, numpy's name for the type of each column."""
        return {}


UNHASHED = (Tally, Derived, Transient)
"""What the hash and the solver's key both leave out."""


class Kinds(dict[str, type[Component]]):
    """By stored name. That of a one-file game's class begins with the file's name, and a file may be renamed."""

    def __missing__(self, name: str) -> type[Component]:
        own = name.partition(".")[2]
        moved = (kind for known, kind in reversed(KINDS.items()) if own and known.partition(".")[2] == own)
        kind = KINDS.get(name) or next(moved, None)
        if kind is None:
            raise KeyError(name)
        return self.setdefault(name, kind)


@cache
def defaults_of(kind: type[Component]) -> tuple[tuple[str, object], ...]:
    """Each field's name and default. A field that is always stored has `msgspec.NODEFAULT`."""
    return tuple((field.name, field.default) for field in msgspec.structs.fields(kind))


def stored_fields(component: Component) -> dict[str, object]:
    """The fields that differ from their defaults, so that adding a field changes no save and no hash."""
    if isinstance(component, Packed):
        return component.packed()
    return {
        name: value for name, default in defaults_of(type(component)) if (value := getattr(component, name)) != default
    }


def from_stored(kind: type[Component], fields: dict[str, Any]) -> Component:
    """Raises `msgspec.ValidationError`."""
    if issubclass(kind, Packed):
        return kind.unpacked(fields)
    if kind.__struct_fields__ != kind.__struct_encode_fields__:
        aliases = dict(zip(kind.__struct_fields__, kind.__struct_encode_fields__, strict=True))
        fields = {aliases.get(name, name): value for name, value in fields.items()}
    try:
        return msgspec.convert(fields, kind)
    except msgspec.ValidationError:
        return msgspec.convert(whole_numbers(fields), kind)  # 4 / 2 in an `int` field is saved as 2.0


def whole_numbers(value: Any) -> Any:
    """A stored value, with each number such as 2.0 as an `int`."""
    if isinstance(value, dict):
        return {key: whole_numbers(part) for key, part in value.items()}
    if isinstance(value, list | tuple):
        return [whole_numbers(part) for part in value]
    return int(value) if isinstance(value, float) and value.is_integer() else value


def replace(component: C, /, **fields: Any) -> C:
    """A copy of a component with these fields changed."""
    if not isinstance(component, msgspec.Struct):
        raise TypeError(f"replace: {component!r:.60} is not a component")
    for name in fields:
        if name not in component.__struct_fields__:
            advice = suggest(name, component.__struct_fields__)
            raise TypeError(f"replace: {type(component).__name__} has no field {quote(name)}; {advice}")
    return msgspec.structs.replace(component, **fields)


def own_copy(value: Component | None) -> Component | None:
    """A value that the world cannot change afterwards. Only an `InPlace` component needs copying for that."""
    return copy.copy(value) if isinstance(value, InPlace) else value


@cache
def speed_up_assignment(kind: type[InPlace]) -> None:
    """Give the class Python's own way to set a field, which the interpreter does twice as fast as msgspec's.

    msgspec's only adds a note for the garbage collector, which components are hidden from. It puts its way into every
    new class, so this cannot be inherited.
    """
    if not kind.__struct_config__.frozen and not any("__setattr__" in vars(base) for base in _own_bases(kind)):
        for name in ("__setattr__", "__delattr__"):
            setattr(kind, name, getattr(object, name))


def _own_bases(kind: type) -> tuple[type, ...]:
    """The class and its bases, up to `InPlace`."""
    return kind.__mro__[: kind.__mro__.index(InPlace)]
