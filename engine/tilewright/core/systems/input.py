"""Turns a pressed direction into a heading."""

from tilewright.core.components import FACINGS, Controllable, Heading
from tilewright.core.world import World

SIDES = {"left": -1, "right": 1}
DIRECTIONS = {name: Heading(way.dx, way.dy) for name, way in FACINGS.items()}


def pressed_direction(world: World, player: int = 1) -> Heading | None:
    return next((DIRECTIONS[action] for action in world.input_of(player).pressed if action in DIRECTIONS), None)


def read_input(world: World) -> None:
    """Every controllable thing heads the way that its player pressed; of two at once, the first."""
    headings = [pressed_direction(world, player) for player in range(1, len(world.input.others) + 2)]
    if any(headings):
        for thing, control in world.each(Controllable):
            heading = headings[control.player - 1] if control.player <= len(headings) else None
            if heading:
                world.put(thing, heading)
