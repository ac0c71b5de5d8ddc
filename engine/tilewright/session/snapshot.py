"""A world and its undo history as plain data, and back."""

import copy
from typing import Any

import msgspec

from tilewright.core.world import Changes, World
from tilewright.errors import InputError, quote
from tilewright.session.history import History, Step
from tilewright.state import KINDS, stored_fields
from tilewright.storage.saves import Entry, Snapshot


def state_of(world: World) -> Changes:
    return {(thing, type(part)): copy.copy(part) for thing in world.things() for part in world.components(thing)}


def capture(world: World, history: History) -> Snapshot:
    return Snapshot(
        next_id=world.next_id,
        world=_entries(state_of(world)),
        journal=_entries(world.journal),
        move_pending=history.move_pending,
        undo=[_encoded(step) for step in history.steps],
    )


def restore(snapshot: Snapshot, world: World, history: History, source: str) -> None:
    """Fill a blank world and its empty history."""
    world.become(_changes(snapshot.world, source), snapshot.next_id)
    world.journal = _changes(snapshot.journal, source)
    history.move_pending = snapshot.move_pending
    history.steps.extend(Step(_changes(step, source)) for step in snapshot.undo)


def _encoded(step: Step) -> Any:
    if step.encoded is None:
        step.encoded = msgspec.Raw(msgspec.json.encode(_entries(step), order="deterministic"))
    return step.encoded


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
