"""Which bodies touch."""

from collections.abc import Set as AbstractSet

from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import around, box_of

_GRAZE = 0.125, 0.25
"""Across and down, in cells."""


def overlapping(world: World, things: AbstractSet[int]) -> list[tuple[int, int]]:
    """Things touch when their boxes overlap by more than a graze, so that a near miss is a miss."""
    pairs = []
    for one in things:
        box = box_of(world, one)
        core = box.left + _GRAZE[0], box.top + _GRAZE[1], box.right - _GRAZE[0], box.bottom - _GRAZE[1]
        pairs += [(one, other) for other in around(world, *box) if other != one and box_of(world, other).meets(*core)]
    return pairs
