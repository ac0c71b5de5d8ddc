"""The way that an effect's `direction` means, and the order in which `move` effects take their steps."""

from collections import defaultdict

from tilewright.core.components import Facing
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import Direction, Reaction
from tilewright.plugins.words.language.registry import Firing, Target
from tilewright.plugins.words.rules.occupants import THE_LEVEL, facing, place_of, turned
from tilewright.plugins.words.rules.sight import way_between

Match = tuple[Reaction, Firing]

STEPPING: set[object] = set()
"""The effects that take a step in their `direction`."""
TURNING: set[object] = set()
"""The effects that turn a thing to face a direction."""


def way_for(
    world: World, firing: Firing, target: Target, direction: Direction, ahead: Facing | None = None
) -> Facing | None:
    """For the target, which faces `ahead` if that is given. Toward the other is along the axis of the longer gap."""
    thing, other = (firing.holder, firing.other) if target == "self" else (firing.other, firing.holder)
    if thing is None:
        return None
    if direction in ("step", "recoil"):
        return firing.way and turned(firing.way, "back" if direction == "recoil" else "forward")
    if direction == "holder":
        return firing.facing
    if direction == "other":
        return None if firing.other is None else facing(world, firing.other)
    if direction not in ("toward", "away"):
        return turned(ahead or facing(world, thing), direction)
    if other is None or other == THE_LEVEL or (other >= 0 and other not in world and other != firing.holder):
        return None
    here = place_of(world, thing)
    there = world.places.get(other) or (firing.place if other == firing.holder else place_of(world, other))
    way = way_between(here, there)
    return way and turned(way, "back" if direction == "away" else "forward")


def front_first(world: World, matches: list[Match]) -> list[Match]:
    """The same matches, but that of things which move one way along one line, the one in front goes first.

    Otherwise a thing would be pushed by the one behind it and then take its own step too, or be blocked by the one
    ahead, and which of these happened would depend on the way.
    """
    lines: dict[tuple[Facing, int], list[tuple[int, int]]] = defaultdict(list)
    for index, (reaction, firing) in enumerate(matches):
        step = _first_step(world, reaction, firing)
        if step:
            thing, way = step
            pos = place_of(world, thing)
            lines[way, pos.y if way.dx else pos.x].append((-(pos.x * way.dx + pos.y * way.dy), index))
    ordered = list(matches)
    for movers in lines.values():
        for (_, slot), (_, index) in zip(movers, sorted(movers), strict=True):
            ordered[slot] = matches[index]
    return ordered


def _first_step(world: World, reaction: Reaction, firing: Firing) -> tuple[int, Facing] | None:
    """The thing that a reaction moves first, and its way. None if it moves none, or if the way is left to chance."""
    turned_to: dict[str, Facing | None] = {}
    for effect in reaction.effects:
        if effect.func not in STEPPING and effect.func not in TURNING:
            continue
        target, direction = effect.keywords.get("target", "self"), effect.keywords.get("direction", "forward")
        if direction == "random":
            return None
        thing, way = firing.thing(target), way_for(world, firing, target, direction, turned_to.get(target))
        if effect.func in STEPPING:
            return (thing, way) if thing is not None and way else None
        turned_to[target] = way or turned_to.get(target)
    return None
