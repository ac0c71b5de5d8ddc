"""A body's own settings, which what it is and what it stands on may scale."""

from dataclasses import replace
from typing import Any

from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.boxes import HAIR, around, box_of

GRAVITY = "gravity"
"""The one factor that scales no setting."""

_SOLE = 0.125


def underfoot(world: World, thing: int) -> list[int]:
    """The things that a body stands on, or in."""
    box = box_of(world, thing)
    sole = box.left, box.bottom - _SOLE, box.right, box.bottom + 3 * HAIR
    if gravity_of(world, thing) < 0:
        sole = box.left, box.top - 3 * HAIR, box.right, box.top + _SOLE
    return [other for other in around(world, *sole) if other != thing and box_of(world, other).meets(*sole)]


def gravity_of(world: World, thing: int) -> float:
    """How strongly a body is pulled down, as a share of the usual. Below 0, it falls up and stands on ceilings."""
    return world.resource(BodyRules).factors(world, thing, footing=False).get(GRAVITY, 1)


def settings_for(world: World, thing: int, footing: bool = False) -> Any:
    """With `footing`, what the body stands on counts too."""
    settings = world.settings
    factors = world.resource(BodyRules).factors(world, thing, footing)
    if not factors:
        return settings
    scaled = {name: getattr(settings, name) * factor for name, factor in factors.items() if name != GRAVITY}
    return replace(settings, **scaled)
