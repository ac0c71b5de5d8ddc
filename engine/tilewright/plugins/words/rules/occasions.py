"""The triggers that fire for something that has happened in this tick: a step, a key, a jump, or a new thing."""

from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from typing import NamedTuple

from tilewright.core.components import FACINGS, Controllable, Facing, GridPos
from tilewright.core.events import Spawned
from tilewright.core.world import World
from tilewright.plugins.bodies.events import Jumped, Landed
from tilewright.plugins.words.events import Became
from tilewright.plugins.words.language.meaning import Cause, Reaction
from tilewright.plugins.words.rules.memory import note_place
from tilewright.plugins.words.rules.occupants import Step, Tick
from tilewright.plugins.words.rules.properties import is_waiting, rule_set


class Occasion(NamedTuple):
    holder: int
    other: int | None = None
    way: Facing | None = None
    start: GridPos | None = None


def note_step(world: World, thing: int, way: Facing, cause: Cause, start: GridPos, end: GridPos) -> None:
    rules = rule_set(world)
    if rules.watches_steps:
        world.scratch(Tick).steps.append(Step(thing, way, cause, start, end))
    if rules.needs.earlier_places:
        note_place(world, thing, start)


def _steps(world: World, reaction: Reaction) -> list[Step]:
    return [step for step in world.scratch(Tick).steps if step.cause in (reaction.causes or (step.cause,))]


def _moved(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterable[Occasion]:
    return (Occasion(step.thing, None, step.way, step.start) for step in _steps(world, reaction) if step.end)


def _blocked(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterator[Occasion]:
    for step in _steps(world, reaction):
        if not step.end:
            obstacles: list[int | None] = [other for other in step.obstacles if other in world.places]
            yield from (Occasion(step.thing, other, step.way, step.start) for other in obstacles or [None])


def _entered(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterable[Occasion]:
    return _in_cells(world, [(step, step.end) for step in _steps(world, reaction) if step.end])


def _left(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterable[Occasion]:
    return _in_cells(world, [(step, step.start) for step in _steps(world, reaction) if step.end])


def _in_cells(world: World, cells: list[tuple[Step, GridPos]]) -> Iterator[Occasion]:
    """For the things that have stood still there."""
    moved = {step.thing for step in world.scratch(Tick).steps if step.end}
    for step, pos in cells:
        still = [thing for thing in world.at(pos.x, pos.y) if thing not in moved and step.thing in world]
        yield from (Occasion(thing, step.thing, step.way, step.start) for thing in still)


def _key(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterator[Occasion]:
    for holder in holders:
        control = world.find(holder, Controllable) if holder >= 0 else None
        given = world.input_of(control.player if control else 1)
        is_down = reaction.key in (given.held if reaction.held else given.pressed)
        if is_down or (reaction.key == "wait" and is_waiting(world)):
            yield Occasion(holder, None, FACINGS.get(reaction.key))


def _event(*kinds: type[Spawned | Became | Jumped | Landed]) -> "Source":
    def occasions(world: World, reaction: Reaction, holders: AbstractSet[int]) -> Iterable[Occasion]:
        return {Occasion(event.thing) for event in world.events if isinstance(event, kinds)}

    return occasions


Source = Callable[[World, Reaction, AbstractSet[int]], Iterable[Occasion]]
"""It may also give occasions of things that are not among the holders."""

SOURCES: dict[str, Source] = {
    "moved": _moved,
    "blocked": _blocked,
    "entered": _entered,
    "left": _left,
    "key": _key,
    "appeared": _event(Spawned, Became),
    "jumped": _event(Jumped),
    "landed": _event(Landed),
}
