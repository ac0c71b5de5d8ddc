"""Which things touch. A game hands one such function to `reactions`."""

from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet

from tilewright.core.world import World
from tilewright.plugins.words.rules.properties import properties

Contacts = Callable[[World, AbstractSet[int]], Iterable[tuple[int, int]]]
"""For each of these things, `(thing, other)` for each other that it touches."""


def sharing_a_cell(world: World, things: AbstractSet[int]) -> list[tuple[int, int]]:
    """Things in one cell touch, unless just one of them is `airborne`."""
    if len(world.crowded) <= len(things):
        pairs = [(one, cell) for cell in world.crowded for one in world.at(*cell) if one in things]
    else:
        places = map(world.place, things)
        pairs = [(one, (pos.x, pos.y)) for one, pos in zip(things, places, strict=True)]
    return [
        (one, other)
        for one, cell in pairs
        for other in world.at(*cell)
        if other != one and _airborne(world, one) == _airborne(world, other)
    ]


def _airborne(world: World, thing: int) -> bool:
    return "airborne" in properties(world, thing).traits
