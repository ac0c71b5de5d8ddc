"""The piece comes down: by gravity, by `soft`, or at once by `hard`."""

from typing import Literal

from tilewright.core.schedule import TICKS_PER_SECOND, needs_grid, needs_settings
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.falling.events import PieceMoved
from tilewright.plugins.falling.piece import SOFT_FACTOR, Descent, FallingSettings, move_piece, piece_cells, room_below

_MILLION = 1_000_000
ROW = _MILLION * TICKS_PER_SECOND


class FallSpeed(Component):
    """Board-wide. A whole number, since floating-point sums may differ between machines."""

    stored_as = "fall_speed"
    rate: int = _MILLION
    """Millionths of a row a second."""

    @classmethod
    def of(cls, seconds_a_row: float) -> "FallSpeed":
        """The speed at which one row takes this long."""
        return cls(round(_MILLION / seconds_a_row))


def plunge(world: World, rows_a_tick: int) -> None:
    """Send the piece down to lock where it lands."""
    world.set(Descent(plunge=rows_a_tick))


def rows_a_tick(world: World) -> float:
    """What gravity alone does."""
    return world[FallSpeed].rate / ROW if world.settings.gravity else 0


@needs_grid("square")
@needs_settings("gravity", of=FallingSettings)
def fall(world: World) -> None:
    """Bring the falling piece down: by gravity, faster while `soft` is held, or at once by `hard`."""
    if not world.each(Falling):
        return
    given = world.input
    if "hard" in given.pressed:
        plunge(world, world.height - min(y for _, y in piece_cells(world)))
    descent, soft = world[Descent], getattr(world.settings, "soft_factor", SOFT_FACTOR)
    cause: Literal["gravity", "soft", "plunge"]
    if descent.plunge:
        rows, cause = descent.plunge, "plunge"
    elif "soft" in given.held and not soft:
        rows, cause = 2 * world.height, "soft"
    else:
        cause, factor = ("soft", soft) if "soft" in given.held else ("gravity", world.settings.gravity)
        rows, progress = divmod(descent.progress + world[FallSpeed].rate * factor, ROW)
        if "soft" in given.pressed and not rows:
            rows, progress = 1, 0
        world.set(Descent(progress))
    if rows:
        cells = piece_cells(world)
        rows = room_below(world, cells, rows)
        if rows:
            move_piece(world, cells, PieceMoved(0, rows, cause))
