"""Counts ticks down."""

from tilewright.core.world import World
from tilewright.events import TimeUp
from tilewright.state import InPlace


class Timer(InPlace):
    stored_as = "timer"
    ticks: int


def count_down(world: World) -> None:
    """A timer that runs out is removed, and emits `TimeUp`."""
    for thing, timer in world.each(Timer):
        timer.ticks -= 1
        if timer.ticks <= 0:
            world.remove(thing, Timer)
            world.emit(TimeUp(thing))
