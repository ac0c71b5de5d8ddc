"""The save format."""

from typing import Any

import msgspec

from tilewright.storage.stored_setup import StoredSetup

Entry = tuple[int, str, dict[str, Any] | None]
"""A thing's id, a component's stored name, and its fields."""


class Snapshot(msgspec.Struct, kw_only=True):
    next_id: int
    world: list[Entry]
    journal: list[Entry]
    move_pending: bool = msgspec.field(name="deed_pending")
    undo: list[list[Entry]]


class SaveFile(msgspec.Struct, kw_only=True):
    format: int = 1
    kind: str = "save"
    setup: StoredSetup
    inputs: str
    tick: int
    started: int
    undone: bool
    hash: str
    state: Snapshot
