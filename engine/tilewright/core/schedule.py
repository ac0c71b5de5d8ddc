"""Systems, and how a list of them is run."""

from collections.abc import Callable, Iterable

from tilewright.core.journeys import make_journey
from tilewright.core.world import World
from tilewright.errors import RunawayError

TICKS_PER_SECOND = 60

System = Callable[[World], None]


def settle(*systems: System, limit: int = 1000) -> System:
    """A system that runs these in order, again and again, until a round changes nothing."""

    names = ", ".join(getattr(system, "__name__", repr(system)) for system in systems)

    def settled(world: World) -> None:
        for _ in range(limit):
            writes = world.writes
            for system in systems:
                system(world)
            if world.writes == writes:
                return
        raise RunawayError(f"{names}: still changing the board after the limit of {limit} rounds in one tick")

    settled.__name__ = f"settle({names})"
    vars(settled)["systems"] = systems
    return settled


def run(world: World, systems: Iterable[System]) -> None:
    for system in systems:
        system(world)
    if journey := world.take_journey():
        make_journey(world, journey)
    world.end_tick()
