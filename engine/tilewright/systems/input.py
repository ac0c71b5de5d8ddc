"""Turns a pressed direction into a heading."""

from tilewright.components import FACINGS, Controllable, Heading
from tilewright.core.world import World

DIRECTIONS = {name: Heading(way.dx, way.dy) for name, way in FACINGS.items()}


def pressed_direction(world: World) -> Heading | None:
    return next((DIRECTIONS[action] for action in world.input.pressed if action in DIRECTIONS), None)


def read_input(world: World) -> None:
    """Every controllable thing heads the way that was pressed; of two at once, the first."""
    if heading := pressed_direction(world):
        for thing, _ in world.each(Controllable):
            world.put(thing, heading)


SIDES = {"left": -1, "right": 1}
