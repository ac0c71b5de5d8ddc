"""A second board, for a game in which each player has their own."""

from collections.abc import Callable, Iterable
from typing import Annotated, Any, Self

import msgspec

from tilewright.core.hashing import as_text, fingerprint
from tilewright.core.input import Input
from tilewright.core.schedule import System, run
from tilewright.core.state import (
    Component,
    Container,
    Kinds,
    Packed,
    StoredThing,
    from_stored,
    own_copy,
    stored_fields,
)
from tilewright.core.world import Changes, World, preserving_esper_world

_Side = Annotated[int, msgspec.Meta(ge=1, le=4096)]


class _Stored(msgspec.Struct):
    size: tuple[_Side, _Side]
    things: Annotated[list[StoredThing], msgspec.Meta(min_length=1)]
    """The board-wide components come first."""


class _Board:
    """A world, or a note of all its components from which the world is made when it is first needed.

    An undo point copies the board. The copy shares the note, which the world's own journal keeps up to date.
    """

    def __init__(self, size: tuple[int, int], state: Changes, next_id: int, digest: int | None = None) -> None:
        self._size, self._state, self._next_id, self._digest = size, state, next_id, digest
        self._world: World | None = None

    def __reduce__(self) -> tuple[Any, ...]:
        return _Board, (self._size, self._current_state(), self._next_id)

    @property
    def world(self) -> World:
        if self._world is None:
            with preserving_esper_world():
                self._world = World(*self._size)
                self._world.become({entry: own_copy(part) for entry, part in self._state.items()}, self._next_id)
                self._world.cut_journal()
        return self._world

    def digest(self) -> int:
        if self._world is None and self._digest is not None:
            return self._digest
        with preserving_esper_world():
            return self.world.digest()

    def parts(self) -> list[Component]:
        return [part for part in self._current_state().values() if part is not None]

    def copy(self) -> "_Board":
        return _Board(self._size, self._current_state(), self._next_id, self.digest())

    def _current_state(self) -> Changes:
        if self._world is not None:
            self._next_id = self._world.next_id
            self._state = dict(self._state)
            for entry in self._world.cut_journal():
                part = self._world.find(*entry)
                if part is None:
                    del self._state[entry]
                else:
                    self._state[entry] = own_copy(part)
        return self._state


class SideWorld(Packed, Container, eq=False):
    """Board-wide: a whole world within this one, which the same systems can run. It is hashed, saved and undone.

    Its things are not in the report.
    """

    stored_as = "side_world"
    _board: _Board

    @classmethod
    def copy_of(cls, world: World) -> Self:
        """A second board that begins as a copy of this world."""
        return cls(_Board((world.width, world.height), world.state(), world.next_id))

    def beside(self, world: World) -> World:
        """To read and write, with the settings and resources of the world that holds it."""
        inner = self._board.world
        inner.share_setup_of(world)
        return inner

    def play(self, world: World, systems: Iterable[System], given: Input | str, player: int = 2) -> World:
        """Play one tick, with a player's input, or with one action pressed, or "" for none.

        Its systems read that player's handling from `settings`.
        """
        inner = self.beside(world)
        inner.settings = world.settings_of(player)
        inner.begin_tick(given if isinstance(given, Input) else Input.press(*given.split()))
        run(inner, systems)
        return inner

    def packed(self) -> dict[str, object]:
        """The second board as a save holds it."""
        world = self._board.world
        with preserving_esper_world():
            things = [{part.stored_as: stored_fields(part) for part in world.components(one)} for one in world.things()]
        return {"size": (world.width, world.height), "things": things}

    @classmethod
    def unpacked(cls, fields: dict[str, Any]) -> Self:
        """The second board that a save holds."""
        stored, kinds = msgspec.convert(fields, _Stored), Kinds()
        state = {
            (thing, kinds[name]): from_stored(kinds[name], values)
            for thing, parts in enumerate(stored.things)
            for name, values in parts.items()
        }
        return cls(_Board(stored.size, dict(state), len(stored.things)))

    def hashed(self) -> object:
        """The second board's own hash."""
        return as_text(self._board.digest())

    def kinds_within(self) -> Iterable[type[Component]]:
        """The kinds of component on the second board."""
        return {type(part) for part in self.parts()}

    def parts(self) -> list[Component]:
        """Every component in it."""
        return self._board.parts()

    @classmethod
    def rewritten(cls, fields: dict[str, Any], rewrite: Callable[[StoredThing], StoredThing]) -> dict[str, Any]:
        """The stored fields, with each thing in them passed through `rewrite`."""
        return fields | {"things": [rewrite(thing) for thing in msgspec.convert(fields, _Stored).things]}

    def __copy__(self) -> Self:
        return type(self)(self._board.copy())

    def __eq__(self, other: object) -> bool:
        if self is other:
            return True
        return isinstance(other, SideWorld) and self.hashed() == other.hashed() and self.packed() == other.packed()

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __repr__(self) -> str:
        return f"<SideWorld {fingerprint(self.packed()):x}>"
