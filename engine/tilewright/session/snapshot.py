"""A world and its undo history as plain data, and back."""

import msgspec

from tilewright.core.world import Changes, World
from tilewright.errors import InputError, quote
from tilewright.session.history import History, Step
from tilewright.state import Kinds, from_stored, stored_fields
from tilewright.storage.saves import MOST_UNDO_BYTES, Entry, Snapshot, pack_step, unpack_step


def capture(world: World, history: History) -> Snapshot:
    steps, room = [], MOST_UNDO_BYTES
    for step in reversed(history.steps):
        step.encoded = step.encoded or pack_step(_entries(step))
        if (room := room - len(step.encoded)) < 0:
            break
        steps.append(step.encoded)
    return Snapshot(
        next_id=world.next_id,
        world=_entries(world.state()),
        journal=_entries(world.journal),
        move_pending=history.move_pending,
        undo=steps[::-1],
    )


def restore(snapshot: Snapshot, world: World, history: History, source: str) -> bool:
    """Fill a blank world and its empty history. False if a component has another name now, and so another hash."""
    kinds = Kinds()
    state, journal, *steps = (
        _changes(unpack_step(entries, source), kinds, source)
        for entries in (snapshot.world, snapshot.journal, *snapshot.undo)
    )
    if any(not 0 <= thing < snapshot.next_id for changes in (state, journal, *steps) for thing, _ in changes):
        raise InputError(f"{source}: has a thing whose id is not below next_id")
    world.become(state, snapshot.next_id)
    world.journal, history.move_pending = journal, snapshot.move_pending
    history.steps.extend(map(Step, steps))
    return all(kind.stored_as == name for name, kind in kinds.items())


def _entries(changes: Changes) -> list[Entry]:
    return [
        (thing, kind.stored_as, None if value is None else stored_fields(value))
        for (thing, kind), value in changes.items()
    ]


def _changes(entries: list[Entry], kinds: Kinds, source: str) -> Changes:
    changes: Changes = {}
    for thing, name, fields in entries:
        try:
            changes[thing, kinds[name]] = None if fields is None else from_stored(kinds[name], fields)
        except KeyError:
            raise InputError(f"{source}: thing {thing}: unknown component {quote(name)}") from None
        except msgspec.ValidationError as error:
            raise InputError(f"{source}: thing {thing}, component {quote(name)}: {error}") from None
    return changes
