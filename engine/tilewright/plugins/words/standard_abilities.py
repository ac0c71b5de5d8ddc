"""The standard effects, triggers, traits, verbs and conditions. They register as another package's would."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

import msgspec

from tilewright.core.components import GridPos, Health, Outcome, Score
from tilewright.core.world import World
from tilewright.plugins.bodies.physics import PhysicsSettings
from tilewright.plugins.bodies.sweep import is_solid
from tilewright.plugins.words import memory_abilities
from tilewright.plugins.words.language.areas import Where, area_of
from tilewright.plugins.words.language.behaviour import FIND
from tilewright.plugins.words.language.meaning import Direction
from tilewright.plugins.words.language.pack import Count
from tilewright.plugins.words.language.registry import (
    Firing,
    MemoryName,
    Noun,
    Target,
    condition,
    declare,
    effect,
    trigger,
    verb,
)
from tilewright.plugins.words.platformer import abilities  # noqa: F401 (as above)
from tilewright.plugins.words.platformer.knock import nudge
from tilewright.plugins.words.rules import grid_traits  # noqa: F401 (it registers them)
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.matching import Cue, Pair
from tilewright.plugins.words.rules.occasions import SOURCES
from tilewright.plugins.words.rules.occupants import THE_LEVEL, Tick, occupants, place_of
from tilewright.plugins.words.rules.occupants import face as turn_to
from tilewright.plugins.words.rules.properties import is_waiting, rule_set
from tilewright.plugins.words.rules.reading import refresh
from tilewright.plugins.words.rules.targets import Place, amount_for, living, place_for, way_of
from tilewright.plugins.words.rules.things import (
    BEFORE_DESTRUCTION,
    ON_DESTRUCTION,
    can_be_made,
    create,
    demolish,
    naming,
    transform,
)
from tilewright.plugins.words.rules.walk import step
from tilewright.plugins.words.rules.ways import STEPPING, TURNING

Pairs = Iterator[Pair]
Steps = Annotated[int, msgspec.Meta(ge=1, le=1024)]

_UNSAID = Noun("")

declare("trait", "controlled", "solid", "pushable", "moving", "towed", "conveying", "airborne", "unlocking", "locked")
declare("trait", "fragile", "asleep", "legible")
declare("trigger", ON_DESTRUCTION, BEFORE_DESTRUCTION, FIND, *SOURCES)
declare("setting", "run_speed", "run_up_time", "jump_height", "jump_time", "fall_speed", "bullet_speed", "gravity")


@trigger
def touch(world: World, cue: Cue) -> Pairs:
    holders, others = cue.holders, cue.others
    if others is None:
        yield from cue.contacts(world, holders)
        return
    if len(others) < len(holders):
        yield from ((holder, other) for other, holder in cue.contacts(world, others) if holder in holders)
    else:
        yield from ((holder, other) for holder, other in cue.contacts(world, holders) if other in others)
    if cue.reflexive:
        yield from ((holder, holder) for holder in holders & others)


@trigger
def all_touch(world: World, cue: Cue) -> Pairs:
    """For each holder, once every one of them is touching."""
    if len({holder for holder, _ in touch(world, cue)}) == len(cue.holders):
        yield from tick(world, cue)


@trigger
def tick(world: World, cue: Cue) -> Pairs:
    return ((holder, None) for holder in cue.holders)


@effect
def veto(world: World, firing: Firing) -> None:
    """`demolish` looks for it."""


@effect
def win(world: World, firing: Firing) -> None:
    _end(world, Outcome("won"))


@effect
def lose(world: World, firing: Firing) -> None:
    _end(world, Outcome("lost"))


@effect
def score(world: World, firing: Firing, amount: Count | None = None) -> None:
    world.set(Score(world[Score].points + amount_for(world, firing, amount)))


@effect
def destroy(world: World, firing: Firing, target: Target = "self") -> None:
    thing = firing.thing(target)
    if thing is not None:
        demolish(world, thing, by=firing.other if target == "self" else firing.holder)


@effect
def become(world: World, firing: Firing, noun: Noun = _UNSAID, target: Target = "self") -> None:
    name = noun or firing.noun
    if can_be_made(world, name):
        thing = living(world, firing, target)
        if thing is not None:
            transform(world, thing, name)
        elif target == "self" and (firing.destroyed or firing.holder < THE_LEVEL):
            create(world, name, firing)


@effect
def spawn(
    world: World,
    firing: Firing,
    noun: Noun = _UNSAID,
    where: Where = "here",
    unless: Literal["never", "same", "blocked"] = "never",
    at: Place = "self",
    name: MemoryName = memory_abilities.OWN,
) -> None:
    """With no noun: the one after the verb, or else a copy."""
    kind, pos = noun or firing.noun or firing.name, place_for(world, firing, at, firing.holder, name)
    if not can_be_made(world, kind) or firing.holder == THE_LEVEL or pos is None:
        return
    area, made = area_of(where), naming(world, kind, firing.name).name
    for x, y in Judge(world, rule_set(world)).sight.cells(firing.holder, area, firing.facing, pos):
        others = () if unless == "never" else occupants(world, x, y)
        if unless == "blocked":
            refresh(world)
        blocked = unless == "blocked" and any(is_solid(world, other) for other in others)
        if (world.inside(x, y) or (x, y) == (pos.x, pos.y)) and not blocked and made not in map(world.name, others):
            create(world, kind, firing._replace(place=GridPos(x, y)))


@effect
def move(
    world: World,
    firing: Firing,
    direction: Direction = "forward",
    target: Target = "self",
    steps: Steps | None = None,
    until_blocked: bool = False,
    pushes: bool = True,
) -> None:
    """A thing that is led round in a circle stops where it has been before."""
    thing = living(world, firing, target)
    way = None if thing is None else way_of(world, firing, target, direction)
    if thing is None or way is None:
        return
    been = set[GridPos]()
    for _ in range(world.width * world.height if until_blocked else amount_for(world, firing, steps)):
        if thing not in world or world.place(thing) in been:
            return
        been.add(world.place(thing))
        if isinstance(world.settings, PhysicsSettings):
            nudge(world, thing, way)
        else:
            step(world, thing, way, may_push=pushes)


@effect
def rest(world: World, firing: Firing, target: Target = "self") -> None:
    """The target takes no step of its own in the rest of this turn."""
    thing = living(world, firing, target)
    if thing is not None:
        world.scratch(Tick).resting.add(thing)


@effect
def face(world: World, firing: Firing, direction: Direction, target: Target = "self") -> None:
    thing = living(world, firing, target)
    if thing is None:
        return
    way = way_of(world, firing, target, direction)
    if way:
        turn_to(world, thing, way)


STEPPING.add(move)
TURNING.add(face)


@effect
def damage(world: World, firing: Firing, amount: Count | None = None, target: Target = "self") -> None:
    thing = living(world, firing, target)
    if thing is not None:
        left = Health((world.find(thing, Health) or Health()).lives - amount_for(world, firing, amount))
        if left.lives <= 0:
            destroy(world, firing, target)
        elif left == Health():
            world.remove(thing, Health)
        else:
            world.put(thing, left)


@verb()
def be(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    made = [noun for noun in nouns if can_be_made(world, noun)]
    if subject.holder in world and made:
        transform(world, subject.holder, made.pop(0))
    elif subject.holder in world:
        world.destroy(subject.holder)
    elif subject.holder >= 0:
        return
    leave(world, subject, made)


@verb()
def write(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    """The rule set hands its words to `be`, as blocks."""


@verb(when="destroyed")
def leave(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    for noun in nouns:
        if can_be_made(world, noun):
            create(world, noun, subject)


@verb()
def produce(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    here = {world.name(thing) for thing in world.at(subject.place.x, subject.place.y)}
    leave(world, subject, [noun for noun in nouns if naming(world, noun, subject.name).name not in here])


@condition(reads="waiting")
def waiting(world: World, thing: int, matches: Callable[[int], bool]) -> bool:
    return is_waiting(world)


@condition(reach=0)
def sharing(world: World, thing: int, matches: Callable[[int], bool]) -> bool:
    pos = place_of(world, thing)
    return any(other != thing and matches(other) for other in world.at(pos.x, pos.y))


def _end(world: World, outcome: Outcome) -> None:
    """The first word to end the game decides it."""
    if world[Outcome].status == "playing":
        world.set(outcome)
