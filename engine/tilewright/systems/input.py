"""Turns a pressed direction into a heading."""

from tilewright.components import Controllable, Heading
from tilewright.core.world import World

DIRECTIONS = {"left": Heading(-1, 0), "right": Heading(1, 0), "up": Heading(0, -1), "down": Heading(0, 1)}


def read_input(world: World) -> None:
    """Every controllable thing heads the way that was pressed; of two at once, the first."""
    heading = next((DIRECTIONS[action] for action in world.input.pressed if action in DIRECTIONS), None)
    if heading:
        for thing, _ in world.each(Controllable):
            world.put(thing, heading)
