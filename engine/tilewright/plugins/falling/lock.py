"""A piece that has landed becomes part of the board."""

from tilewright.core.schedule import needs_grid, needs_settings
from tilewright.core.world import World
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.falling.events import Locked, PieceMoved
from tilewright.plugins.falling.piece import Descent, FallingSettings, Landing, fits, piece_cells


@needs_grid("square")
@needs_settings("lock_delay", "lock_resets", of=FallingSettings)
def lock(world: World) -> None:
    """It locks after a plunge, or `lock_delay` ticks after touching down.

    A move or turn starts the delay again, `lock_resets` times at most; only a new lowest row brings those back.
    The delay runs on while a kick holds the piece in the air, or turning it would keep it alive for ever.
    """
    cells, settings = piece_cells(world), world.settings
    if not cells:
        return
    landing, grounded = world[Landing], not fits(world, cells, 0, 1)
    lowest, rested, resets = landing.lowest, landing.rested, landing.resets
    bottom = max([y for _, y in cells])
    if bottom > lowest:
        lowest, rested, resets = bottom, None, 0
    if rested is None:
        rested = 0 if grounded else None
    elif resets < settings.lock_resets and any(move.cause in ("steer", "turn") for move in world.seen(PieceMoved)):
        rested, resets = 0, resets + 1
    else:
        rested = min(rested + 1, settings.lock_delay)

    if grounded and (rested == settings.lock_delay or world[Descent].plunge):
        things = tuple(thing for thing, _ in world.each(Falling))
        for thing in things:
            world.remove(thing, Falling)
        world.set(Descent())
        world.set(Landing())
        world.emit(Locked(things, tuple(cells)))
    else:
        world.set(Landing(lowest, rested, resets))
