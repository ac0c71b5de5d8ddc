"""The kinds of component. A component's base class says how the engine journals, hashes and saves it."""

import copy
from functools import cache
from typing import Any, ClassVar, Self

import msgspec

KINDS: dict[str, type["Component"]] = {}
"""Every component class, by the name that saves and hashes know it under."""

# Passed as keywords so that type checkers, which do not see that msgspec inherits `frozen`,
# do not ask every subclass to repeat it.
FROZEN: dict[str, Any] = {"frozen": True}
MUTABLE: dict[str, Any] = {"frozen": False}


class Component(msgspec.Struct, **FROZEN):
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


class Ref(msgspec.Struct, **FROZEN):
    """Stands for a thing in a component's field, where its id must not. `world.ref` makes one."""

    key: int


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
    """Its fields are no plain values, so it says itself how they are stored."""

    def packed(self) -> dict[str, object]:
        raise NotImplementedError

    @classmethod
    def unpacked(cls, fields: dict[str, Any]) -> Self:
        """Raises `msgspec.ValidationError`."""
        raise NotImplementedError


UNHASHED = (Tally, Derived, Transient)
"""What the hash and the solver's key both leave out."""


class Kinds(dict[str, type[Component]]):
    """By stored name. That of a one-file game's class begins with the file's name, and a file may be renamed."""

    def __missing__(self, name: str) -> type[Component]:
        own = name.partition(".")[2]
        moved = (kind for known, kind in reversed(KINDS.items()) if own and known.partition(".")[2] == own)
        if (kind := KINDS.get(name) or next(moved, None)) is None:
            raise KeyError(name)
        return self.setdefault(name, kind)


@cache
def _defaults(kind: type[Component]) -> tuple[tuple[str, object], ...]:
    return tuple((field.name, field.default) for field in msgspec.structs.fields(kind))


def stored_fields(component: Component) -> dict[str, object]:
    """The fields that differ from their defaults, so that adding a field changes no save and no hash."""
    if isinstance(component, Packed):
        return component.packed()
    return {
        name: value for name, default in _defaults(type(component)) if (value := getattr(component, name)) != default
    }


def from_stored(kind: type[Component], fields: dict[str, Any]) -> Component:
    return kind.unpacked(fields) if issubclass(kind, Packed) else msgspec.convert(fields, kind)
