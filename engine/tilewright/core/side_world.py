"""A second board, for a game in which each player has their own."""

import copy
from collections.abc import Iterable
from typing import Annotated, Any, Self

import msgspec

from tilewright.core.hashing import fingerprint
from tilewright.core.input import Input
from tilewright.core.schedule import System, run
from tilewright.core.world import World, stepping_aside
from tilewright.state import Kinds, Packed, from_stored, stored_fields

_Side = Annotated[int, msgspec.Meta(ge=1, le=4096)]


class _Stored(msgspec.Struct):
    size: tuple[_Side, _Side]
    things: Annotated[list[dict[str, dict[str, Any]]], msgspec.Meta(min_length=1)]
    """The board-wide components come first."""


class SideWorld(Packed, eq=False):
    """Board-wide: a whole world within this one, which the same systems can run. It is hashed, saved and undone.

    Its things are not in the report, and all of its components count for the hash.
    """

    stored_as = "side_world"
    inner: World

    @classmethod
    def copy_of(cls, world: World) -> Self:
        with stepping_aside():
            return cls(copy.copy(world))

    def beside(self, world: World) -> World:
        """To read and write, with the settings of the world that holds it."""
        self.inner.settings = world.settings
        return self.inner

    def play(self, world: World, systems: Iterable[System], given: Input | str) -> World:
        """One tick, with a player's input, or with one action pressed, or "" for none."""
        inner = self.beside(world)
        inner.pause_journal()
        inner.begin_tick(given if isinstance(given, Input) else Input.press(*given.split()))
        run(inner, systems)
        return inner

    def packed(self) -> dict[str, object]:
        world = self.inner
        with stepping_aside():
            things = [{part.stored_as: stored_fields(part) for part in world.components(one)} for one in world.things()]
        return {"size": (world.width, world.height), "things": things}

    @classmethod
    def unpacked(cls, fields: dict[str, Any]) -> Self:
        stored, kinds = msgspec.convert(fields, _Stored), Kinds()
        state = {
            (thing, kinds[name]): from_stored(kinds[name], values)
            for thing, parts in enumerate(stored.things)
            for name, values in parts.items()
        }
        (world := World(*stored.size)).become(dict(state), len(stored.things))
        return cls(world)

    def __copy__(self) -> Self:
        return self.copy_of(self.inner)

    def __eq__(self, other: object) -> bool:
        return self is other or (isinstance(other, SideWorld) and self.packed() == other.packed())

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"<SideWorld {fingerprint(self.packed()):x}>"
