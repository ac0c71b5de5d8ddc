"""What the keys that many effects share come to: the target, a direction, a place and an amount."""

from typing import Literal

from tilewright.core.components import FACINGS, Facing, GridPos
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import Direction
from tilewright.plugins.words.language.registry import Firing, Target
from tilewright.plugins.words.rules.memory import memory_of
from tilewright.plugins.words.rules.occupants import THE_LEVEL, place_of
from tilewright.plugins.words.rules.ways import way_for

Place = Literal["self", "other", "start", "mark", "earlier"]


def living(world: World, firing: Firing, target: Target) -> int | None:
    thing = firing.thing(target)
    return thing if thing is not None and thing in world else None


def way_of(world: World, firing: Firing, target: Target, direction: Direction) -> Facing | None:
    if direction == "random" and firing.thing(target) is not None:
        return world.random.choice(list(FACINGS.values()))
    return way_for(world, firing, target, direction)


def place_for(world: World, firing: Firing, place: Place, owner: int, name: str) -> GridPos | None:
    """A mark, and an earlier place, are those of the `owner`."""
    if place == "self":
        return world.places.get(firing.holder, firing.place)
    if place == "other":
        return None if firing.other is None else world.places.get(firing.other) or _empty_cell(world, firing.other)
    if place == "start":
        return firing.start
    memory = memory_of(world, owner)
    if place == "mark":
        return memory.mark(name)
    return GridPos(*memory.places[-1]) if memory.places else None


def amount_for(world: World, firing: Firing, given: int | None) -> int:
    """With none given: the number after the verb, or else 1."""
    if given is None and firing.noun and world.word(firing.noun).kind == "number":
        return int(world.word(firing.noun).value)
    return 1 if given is None else given


def _empty_cell(world: World, thing: int) -> GridPos | None:
    return place_of(world, thing) if thing < THE_LEVEL else None
