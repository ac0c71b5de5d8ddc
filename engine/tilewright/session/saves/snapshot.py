"""A world and its undo history as plain data, and back."""

from collections.abc import Collection, Iterable
from contextlib import suppress
from typing import Any

import msgspec

from tilewright.core.errors import InputError, WorldError
from tilewright.core.settings import fields_of
from tilewright.core.side_world import SideWorld
from tilewright.core.state import Component, Container, Transient, stored_fields
from tilewright.core.storable import check_storable
from tilewright.core.world import BOARD, Changes, World, blank_of
from tilewright.session.history import History, UndoStep
from tilewright.session.saves.save_format import MOST_UNDO_BYTES, Description, Entry, Snapshot, pack_step, unpack_step
from tilewright.session.saves.upgrades import NeedsUpgradeError, Upgrader, description_of
from tilewright.session.setup import Setup


def capture(setup: Setup, world: World, history: History) -> Snapshot:
    """Raises `WorldError` for a value that could not be loaded again."""
    state = world.state()
    _check_terrain(world)
    kinds = _checked_kinds([*state.values(), *world.journal.values()])
    steps, room = [], MOST_UNDO_BYTES
    for step in reversed(history.steps):
        if not step.encoded:
            step.kinds = _checked_kinds(step.values())
            step.encoded = pack_step(_entries(step))
        room -= len(step.encoded)
        if room < 0:
            break
        steps.append(step.encoded)
        kinds |= step.kinds
    board = {kind for kind in world.board_kinds if blank_of(kind) is not None and not issubclass(kind, Transient)}
    return Snapshot(
        next_id=world.next_id,
        world=_entries(state),
        journal=_entries(world.journal),
        move_pending=history.move_pending,
        undo=steps[::-1],
        described=Description(
            size=setup.size,
            settings=plain_settings(setup),
            kinds={kind.stored_as: description_of(kind) for kind in kinds | board},
            board=sorted(kind.stored_as for kind in board),
            upgrades=len(setup.game.upgrades),
        ),
    )


def restore(snapshot: Snapshot, setup: Setup, world: World, history: History, source: str) -> None:
    """Fill a blank world and its empty history, by way of the upgrades that the game has gained since."""
    described, upgrades = snapshot.described, setup.game.upgrades
    if described and described.upgrades > len(upgrades):
        raise InputError(f"{source}: was saved by a later version of {setup.game.name}; update the game")
    upgrader = Upgrader(described.kinds, upgrades, described.upgrades) if described else Upgrader(None, upgrades, 0)
    board = {name: kind for name in (described.board if described else ()) if (kind := upgrader.kind_named(name))}
    kept = {name for thing, name, _ in snapshot.world if thing == BOARD}
    at_defaults: list[Entry] = [(BOARD, name, None) for name in board if name not in kept]
    try:
        state, journal, *steps = (
            _changes(unpack_step(entries, source), upgrader, board)
            for entries in ([*snapshot.world, *at_defaults], snapshot.journal, *snapshot.undo)
        )
    except NeedsUpgradeError as error:
        raise NeedsUpgradeError(f"{source}: {error}") from error.__cause__
    if any(not 0 <= thing < snapshot.next_id for changes in (state, journal, *steps) for thing, _ in changes):
        raise InputError(f"{source}: has a thing whose id is not below next_id")
    world.become(_without_blanks(state), snapshot.next_id)
    world.board_kinds.update(board.values())
    world.journal, history.move_pending = _without_blanks(journal), snapshot.move_pending
    history.steps.extend(UndoStep(_without_blanks(step)) for step in steps)


def plain_settings(setup: Setup) -> dict[str, Any]:
    """Every setting that bears on play, as JSON. No file can give a value that JSON lacks, so such are left out."""
    found = {}
    for name, field in fields_of(setup.game.settings).items():
        value = getattr(setup.settings, name)
        with suppress(TypeError):
            plain = msgspec.json.decode(msgspec.json.encode(value, order="sorted"))
            if not field.cosmetic and (plain is not None or value is None):
                found[name] = plain
    return found


def _check_terrain(world: World) -> None:
    cells = world.width * world.height
    if world.terrain and len(world.terrain.cells) != cells:
        raise WorldError(f"Terrain.cells has {len(world.terrain.cells)} bytes, and the board has {cells} cells")


def _checked_kinds(values: Iterable[Component | None]) -> frozenset[type[Component]]:
    """The kinds of these components, and of those within them."""
    components = [value for value in values if value is not None]
    kinds = {type(component) for component in components}
    for container in [component for component in components if isinstance(component, Container)]:
        kinds.update(container.kinds_within())
        if isinstance(container, SideWorld):
            components += container.parts()
    check_storable(components)
    return frozenset(kinds)


def _entries(changes: Changes) -> list[Entry]:
    return [
        (thing, kind.stored_as, None if value is None else stored_fields(value))
        for (thing, kind), value in changes.items()
    ]


def _changes(entries: list[Entry], upgrader: Upgrader, board: Collection[str]) -> Changes:
    changes: Changes = {}
    for thing, name, fields in entries:
        if fields is None and thing == BOARD and name in board:
            fields = {}
        component = None if fields is None else upgrader.component(name, fields)
        kind = upgrader.kind_named(name)
        if kind:
            changes[thing, kind] = component
    return changes


def _without_blanks(changes: Changes) -> Changes:
    """Drop board-wide components that are at today's defaults, as `World.set` does."""
    return {
        (thing, kind): None if thing == BOARD and value == blank_of(kind) else value
        for (thing, kind), value in changes.items()
    }
