"""Number tiles that fall one at a time."""

from collections.abc import Sequence

from tilewright.core.components import GridPos, Heading, Outcome
from tilewright.core.schedule import System
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.falling.events import Dealt, Locked
from tilewright.plugins.falling.piece import fits, piece_cells, start_piece
from tilewright.plugins.tiles.components import Tile

_DOWN = Heading(0, 1)


class Upcoming(Component):
    """Board-wide: the value of the tile that `deal_tiles` brings next."""

    stored_as = "upcoming"
    value: int = 0
    """The number on the next tile."""


def deal_tiles(values: Sequence[int]) -> System:
    """The system that starts a tile in the middle of the top row whenever no piece falls. With no room, it is lost."""

    def deal_tile(world: World) -> None:
        if piece_cells(world) or world[Outcome].status != "playing":
            return
        entry = [(world.width // 2, 0)]
        if not fits(world, entry):
            world.set(Outcome("lost"))
            return
        start_piece(world, entry, Tile(world[Upcoming].value or world.random.choice(values)))
        world.set(Upcoming(world.random.choice(values)))
        world.emit(Dealt())

    return deal_tile


def weigh_down(world: World) -> None:
    """In a tick in which a piece locked, every tile heads down, for `slide` and `merge` to act on."""
    for thing, _, _ in world.each(Tile, GridPos) if world.seen(Locked) else ():
        world.put(thing, _DOWN)
