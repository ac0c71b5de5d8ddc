"""Systems, and how a list of them is run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from types import FunctionType
from typing import TypeVar
from weakref import WeakKeyDictionary

from tilewright.core.errors import RunawayError, quote, suggest
from tilewright.core.events import Event
from tilewright.core.geometry import GRIDS
from tilewright.core.journeys import drop_maps, make_journey
from tilewright.core.settings import fields_of
from tilewright.core.world import World

TICKS_PER_SECOND = 60

System = Callable[[World], None]
Kinds = type[Event] | tuple[type[Event], ...]
S = TypeVar("S", bound=System)

_NEEDS: WeakKeyDictionary[System, tuple[Sequence[str], type | None]] = WeakKeyDictionary()
_GRIDS: WeakKeyDictionary[System, Sequence[str]] = WeakKeyDictionary()


class _Settle:
    def __init__(self, systems: Sequence[System], limit: int) -> None:
        self.systems, self._limit = systems, limit
        self._names = ", ".join(map(name_of_system, systems))
        self.__name__ = f"settle({self._names})"

    def __call__(self, world: World) -> None:
        for _ in range(self._limit):
            writes = world.writes
            for system in self.systems:
                system(world)
            if world.writes == writes:
                return
        raise RunawayError(
            f"{self._names}: still changing the board after the limit of {self._limit} rounds in one tick"
        )


class _When:
    def __init__(self, kinds: Kinds, systems: Sequence[System]) -> None:
        self.kinds, self.systems = kinds, systems
        self.__name__ = f"when({', '.join(map(name_of_system, systems))})"

    def __call__(self, world: World) -> None:
        for event in world.events:
            if isinstance(event, self.kinds):
                for system in self.systems:
                    system(world)
                return


def settle(*systems: System, limit: int = 1000) -> System:
    """A system that runs these in order, again and again, until a round changes nothing."""
    return _Settle(systems, limit)


def when(kinds: Kinds, *systems: System) -> System:
    """A system that runs these only in a tick which has had such an event, and else costs next to nothing."""
    return _When(kinds, systems)


def needs_settings(*names: str, of: type | None = None) -> Callable[[S], S]:
    """Says which settings a system reads, so that a `Game` which lacks one is refused when it is made.

    `of` is a dataclass that has them, which the message suggests.
    """

    def declare(system: S) -> S:
        _NEEDS[system] = names, of
        return system

    return declare


def needs_grid(*names: str) -> Callable[[S], S]:
    """Says which grids a system works on, such as `"square"`. A level with any other is refused when it is opened."""
    for name in names:
        if name not in GRIDS:
            raise ValueError(f"needs_grid: there is no grid {quote(name)}; {suggest(str(name), GRIDS)}")

    def declare(system: S) -> S:
        _GRIDS[system] = names
        return system

    return declare


def grids_needed(systems: Iterable[System]) -> Iterator[tuple[str, Sequence[str]]]:
    """The name of each system that works only on some grids, and those grids."""
    for system in flattened(systems):
        if isinstance(system, FunctionType) and system in _GRIDS:
            yield name_of_system(system), _GRIDS[system]


def beat(world: World) -> None:
    """A system that calls `world.beat()`, for use between other systems."""
    world.beat()


def check_settings(systems: Iterable[System], settings: type) -> None:
    """Raises `ValueError` if a system needs a setting that this dataclass lacks."""
    for system in flattened(systems):
        names, model = _NEEDS.get(system, ((), None)) if isinstance(system, FunctionType) else ((), None)
        missing = [name for name in names if name not in fields_of(settings) and not hasattr(settings, name)]
        if missing:
            way = f"let the game's settings derive from {model.__name__}" if model else "add it to the game's settings"
            raise ValueError(f"settings: the system {name_of_system(system)} reads {quote(missing[0])}; {way}")


def flattened(systems: Iterable[System]) -> Iterator[System]:
    """Each system, and those inside a `settle` or a `when` too."""
    for system in systems:
        yield system
        if isinstance(system, _Settle | _When):
            yield from flattened(system.systems)


def each_wrapped(systems: Iterable[System], wrap: Callable[[System], System]) -> list[System]:
    """The same schedule with every system passed through `wrap`, those inside a `when` one by one."""
    return [
        _When(one.kinds, each_wrapped(one.systems, wrap)) if isinstance(one, _When) else wrap(one) for one in systems
    ]


def name_of_system(system: System) -> str:
    return getattr(system, "__name__", repr(system))


def run(world: World, systems: Iterable[System], *, linger: bool = False) -> None:
    for system in systems:
        system(world)
    journey = world.take_journey()
    if journey:
        make_journey(world, journey)
    if world.dropped_maps:
        drop_maps(world)
    world.end_tick(linger=linger)
