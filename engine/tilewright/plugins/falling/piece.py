"""The falling piece: all the things that have `Falling`, moved as one. The board is open at the top."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from tilewright.core.components import GridPos
from tilewright.core.settings import setting
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.falling.events import PieceMoved

Cell = tuple[int, int]

SOFT_FACTOR = 20
"""How many times as fast `soft` falls, unless the setting `soft_factor` says otherwise."""


@dataclass(frozen=True)
class FallingSettings:
    """For `steer`, `fall` and `lock`. Times are in ticks."""

    gravity: bool = True
    """If false, the piece falls only when told to."""
    repeat_delay: int = setting(10, low=1, high=30, handling=True)
    """How long a key is held before it repeats."""
    repeat_every: int = setting(2, low=0, high=15, handling=True)
    """With 0, a key that repeats takes the piece as far as it can go."""
    lock_delay: int = setting(30, low=1, high=600)
    """How long a piece rests before it locks."""
    lock_resets: int = setting(15, low=0, high=100)
    """How many times a move or a turn may start that delay again."""
    soft_factor: int = setting(SOFT_FACTOR, low=0, high=100, handling=True)
    """How many times as fast `soft` falls. With 0, it is down at once."""


class Descent(Component):
    """Board-wide: how the piece is coming down."""

    stored_as = "descent"
    progress: int = 0
    """Towards the next row, which is `fall.ROW` away."""
    plunge: int = 0
    """Rows a tick of a dive that ends in a lock, and in which the piece takes no orders."""


class Landing(Component):
    """Board-wide: how near the piece is to locking."""

    stored_as = "landing"
    lowest: int = 0
    rested: int | None = None
    """Ticks since it touched down or was last reset; None if it has not touched since it reached its lowest row."""
    resets: int = 0


def piece_cells(world: World) -> list[Cell]:
    """Where the piece is; nowhere, if there is none."""
    places = world.places
    return [(places[thing].x, places[thing].y) for thing, _ in world.each(Falling) if thing in places]


def fits(world: World, cells: Iterable[Cell], dx: int = 0, dy: int = 0) -> bool:
    """Whether the piece could be in these cells, shifted so."""
    width, height, occupied, terrain = world.width, world.height, world.occupied, world.terrain
    for x, y in cells:
        x, y = x + dx, y + dy
        if not (0 <= x < width and y < height) or ((terrain or (x, y) in occupied) and _is_taken(world, x, y)):
            return False
    return True


def room_below(world: World, cells: Sequence[Cell], most: int | None = None) -> int:
    """How many rows the piece could fall from these cells."""
    if not cells or most == 0:
        return 0
    rows, occupied, terrain = world.height - 1 - max(y for _, y in cells), world.occupied, world.terrain
    rows = rows if most is None or not 0 < most < rows else most
    for x, y in cells:
        for below in range(y + 1, y + 1 + rows):
            if not 0 <= x < world.width or ((terrain or (x, below) in occupied) and _is_taken(world, x, below)):
                rows = below - y - 1
                break
    return max(0, rows)


def _is_taken(world: World, x: int, y: int) -> bool:
    for thing in world.at(x, y):  # noqa: SIM110 (a generator would double the cost of the commonest test)
        if world.find(thing, Falling) is None:
            return True
    return False


def move_piece(world: World, cells: Sequence[Cell], event: PieceMoved) -> None:
    """Put the piece in these cells, shifted as the event says."""
    for (thing, _), (x, y) in zip(world.each(Falling), cells, strict=True):
        world.put(thing, GridPos(x + event.dx, y + event.dy))
    world.emit(event)


def start_piece(world: World, cells: Sequence[Cell], *components: Component) -> None:
    """A new piece, each of whose cells has these components, in place of any that is falling."""
    for thing, _ in world.each(Falling):
        world.destroy(thing)
    for x, y in cells:
        world.spawn(GridPos(x, y), Falling(), *components)
    world.set(Descent())
    world.set(Landing(lowest=max(y for _, y in cells), rested=None if fits(world, cells, 0, 1) else 0))


def takes_orders(world: World) -> bool:
    """False with no piece, in a plunge, and once the piece has run out of both time and resets."""
    landing, settings = world[Landing], world.settings
    overdue = landing.resets >= settings.lock_resets and (landing.rested or 0) >= settings.lock_delay
    return bool(world.each(Falling)) and not world[Descent].plunge and not (overdue and settings.gravity)
