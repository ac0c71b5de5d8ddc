"""Words that scale a body's settings: its own, and those of what it stands on."""

from dataclasses import replace
from typing import Any

from tilewright.core.world import World
from tilewright.systems.bodies.boxes import HAIR, around, box_of
from tilewright.systems.rules.properties import properties, rule_set

_SOLE = 0.125


def underfoot(world: World, thing: int) -> list[int]:
    """The things that a body stands on, or in."""
    box = box_of(world, thing)
    sole = box.left, box.bottom - _SOLE, box.right, box.bottom + 3 * HAIR
    return [other for other in around(world, *sole) if other != thing and box_of(world, other).meets(*sole)]


def factors_for(world: World, thing: int, footing: bool = False) -> dict[str, float]:
    """By setting. With `footing`, those of the words under it too, each word once."""
    factors: dict[str, float] = {}
    if rule_set(world).scales:
        below = (
            {word for other in underfoot(world, thing) for word in properties(world, other).words} if footing else ()
        )
        scales = [world.word(word).scales for word in sorted(properties(world, thing).words)]
        for name, factor in sum((*scales, *(world.word(word).underfoot for word in sorted(below))), ()):
            factors[name] = min(max(factors.get(name, 1) * factor, 0.01), 100)
    return factors


def settings_for(world: World, thing: int, footing: bool = False) -> Any:
    settings, factors = world.settings, factors_for(world, thing, footing)
    return (
        replace(settings, **{name: getattr(settings, name) * by for name, by in factors.items()})
        if factors
        else settings
    )
