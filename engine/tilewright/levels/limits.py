"""How large a map may be."""

from tilewright.core.errors import InputError

MAX_CELLS = 2**24
"""Over all layers: width x height x the most things in one cell."""

MAX_THINGS = 2**20
"""Each thing is an entity, and this many fit in 2.5 GB."""

MAX_MAPS = 256
MAX_STACK = 64
"""Things in one cell."""


class Room:
    """Counts what a level's maps hold together, since the limits are for all of them."""

    def __init__(self, where: str) -> None:
        self._where = where
        self._cells = self._things = 0

    def take(self, cells: int = 0, things: int = 0) -> None:
        self._cells += cells
        self._things += things
        check_room(self._where, self._cells, 1, self._things)


def check_room(where: str, cells: int, depth: int, things: int) -> None:
    """Refuse a map of this many cells once it has this many things, or a stack this deep."""
    for number, limit, what in (
        (things, MAX_THINGS, "things"),
        (depth, MAX_STACK, "things in one cell"),
        (depth * cells, MAX_CELLS, "cells over all layers"),
    ):
        if number > limit:
            raise InputError(f"{where}: takes the map past the limit of {limit:,} {what}")
