"""Systems, and how a list of them is run."""

from collections.abc import Callable, Iterable

from tilewright.core.journeys import make_journey
from tilewright.core.world import World
from tilewright.errors import RunawayError
from tilewright.events import Event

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


def when(kinds: type[Event] | tuple[type[Event], ...], *systems: System) -> System:
    """A system that runs these only in a tick which has had such an event, and else costs next to nothing."""

    def if_seen(world: World) -> None:
        for event in world.events:
            if isinstance(event, kinds):
                break
        else:
            return
        for system in systems:
            system(world)

    vars(if_seen).update(systems=systems, kinds=kinds)
    return if_seen


def each_wrapped(systems: Iterable[System], wrap: Callable[[System], System]) -> list[System]:
    """The same schedule with every system passed through `wrap`, those inside a `when` one by one."""
    return [
        when(vars(one)["kinds"], *each_wrapped(vars(one)["systems"], wrap)) if _is_when(one) else wrap(one)
        for one in systems
    ]


def _is_when(system: System) -> bool:
    return getattr(system, "__qualname__", "") == "when.<locals>.if_seen"


def run(world: World, systems: Iterable[System]) -> None:
    for system in systems:
        system(world)
    if journey := world.take_journey():
        make_journey(world, journey)
    world.end_tick()
