"""A world and its undo history as plain data, and back."""

from typing import Any

import msgspec

from tilewright.core.history import History
from tilewright.core.world import Changes, World
from tilewright.errors import InputError, quote
from tilewright.state import KINDS, stored_fields

Entry = tuple[int, str, dict[str, Any] | None]
"""A thing's id, a component's stored name, and its fields."""


class Snapshot(msgspec.Struct, kw_only=True):
    next_id: int
    world: list[Entry]
    journal: list[Entry]
    deed_pending: bool
    undo: list[list[Entry]]


def capture(world: World, history: History) -> Snapshot:
    state: Changes = {
        (thing, type(component)): component for thing in world.things() for component in world.components(thing)
    }
    return Snapshot(
        next_id=world.next_id,
        world=_entries(state),
        journal=_entries(world.journal),
        deed_pending=history.deed_pending,
        undo=[_entries(step) for step in history.steps],
    )


def restore(snapshot: Snapshot, world: World, history: History, source: str) -> None:
    """Fill a blank world and its empty history."""
    for thing in world.things():
        world.destroy(thing)
    world.apply(_changes(snapshot.world, source))
    world.next_id = snapshot.next_id
    world.journal = _changes(snapshot.journal, source)
    history.deed_pending = snapshot.deed_pending
    history.steps.extend(_changes(step, source) for step in snapshot.undo)


def _entries(changes: Changes) -> list[Entry]:
    return [
        (thing, kind.stored_as, None if value is None else stored_fields(value))
        for (thing, kind), value in changes.items()
    ]


def _changes(entries: list[Entry], source: str) -> Changes:
    changes: Changes = {}
    for thing, name, fields in entries:
        if name not in KINDS:
            raise InputError(f"{source}: thing {thing}: unknown component {quote(name)}")
        try:
            changes[thing, KINDS[name]] = None if fields is None else msgspec.convert(fields, KINDS[name])
        except msgspec.ValidationError as error:
            raise InputError(f"{source}: thing {thing}, component {quote(name)}: {error}") from None
    return changes
