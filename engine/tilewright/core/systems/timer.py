"""Counts ticks down."""

from tilewright.core.events import TimeUp
from tilewright.core.state import InPlace
from tilewright.core.world import World


class Timer(InPlace):
    """Counts down in `count_down`, which then removes it and emits `TimeUp`."""

    stored_as = "timer"
    ticks: int
    """The ticks that are left."""


def count_down(world: World) -> None:
    """A timer that runs out is removed, and emits `TimeUp`."""
    for thing, timer in world.each(Timer):
        timer.ticks -= 1
        if timer.ticks <= 0:
            world.remove(thing, Timer)
            world.emit(TimeUp(thing))
