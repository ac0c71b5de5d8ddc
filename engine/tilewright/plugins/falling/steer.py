"""`left` and `right` move the falling piece, and repeat while they are held."""

from tilewright.core.schedule import needs_grid, needs_settings
from tilewright.core.state import Component
from tilewright.core.systems.input import SIDES
from tilewright.core.world import World
from tilewright.plugins.falling.events import PieceMoved
from tilewright.plugins.falling.piece import FallingSettings, fits, move_piece, piece_cells, takes_orders


class Steering(Component):
    """Board-wide: each side key that is down, the latest last, with the ticks until it repeats."""

    stored_as = "steering"
    keys: tuple[tuple[str, int], ...] = ()


_HANDS_OFF = Steering()


@needs_grid("square")
@needs_settings("repeat_delay", "repeat_every", "lock_delay", "lock_resets", "gravity", of=FallingSettings)
def steer(world: World) -> None:
    """The later key wins. The other keeps counting, so it takes over at full speed when the later is let go."""
    given, settings = world.input, world.settings
    if SIDES.keys().isdisjoint(given.held):
        world.set(_HANDS_OFF)
        return
    waits = {
        key: (wait or settings.repeat_every or 1) - 1
        for key, wait in world[Steering].keys
        if key in given.held and key not in given.pressed
    }
    waits |= {key: settings.repeat_delay for key in given.held if key in SIDES and key not in waits}
    world.set(Steering(tuple(waits.items())))
    if waits:
        key, wait = waits.popitem()
        if (key in given.pressed or wait == 0) and takes_orders(world):
            cells, steps = piece_cells(world), 0
            most = 1 if wait or settings.repeat_every else world.width
            while steps < most and fits(world, cells, SIDES[key] * (steps + 1)):
                steps += 1
            if steps:
                move_piece(world, cells, PieceMoved(SIDES[key] * steps, 0, "steer"))
