"""The standard effects, triggers, traits, verbs and conditions. They register as another package's would."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

import msgspec

from tilewright.core.components import FACINGS, Facing, GridPos, Health, Outcome, Score
from tilewright.core.world import World
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.events import Jumped, Shot
from tilewright.plugins.bodies.jump import Jumper
from tilewright.plugins.bodies.physics import PhysicsSettings
from tilewright.plugins.bodies.projectile import launch
from tilewright.plugins.bodies.scaling import settings_for, underfoot
from tilewright.plugins.bodies.sweep import is_solid
from tilewright.plugins.words.language.areas import Where, area_of
from tilewright.plugins.words.language.behaviour import FIND
from tilewright.plugins.words.language.meaning import Direction
from tilewright.plugins.words.language.registry import Firing, Noun, Target, condition, declare, effect, trigger, verb
from tilewright.plugins.words.platformer.knock import nudge
from tilewright.plugins.words.rules import grid_traits  # noqa: F401 (it registers them)
from tilewright.plugins.words.rules.occupants import THE_LEVEL, occupants, place_of
from tilewright.plugins.words.rules.occupants import face as turn_to
from tilewright.plugins.words.rules.properties import is_waiting
from tilewright.plugins.words.rules.reactions import Cue
from tilewright.plugins.words.rules.reading import refresh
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
from tilewright.plugins.words.rules.ways import STEPPING, TURNING, way_for

Pairs = Iterator[tuple[int, int | None]]
Amount = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]
Speed = Annotated[float, msgspec.Meta(ge=0, le=1000)]

_UNSAID = Noun("")

declare("trait", "controlled", "solid", "pushable", "moving", "towed", "conveying", "airborne", "unlocking", "locked")
declare("trait", "fragile", "asleep", "legible")
declare("trigger", ON_DESTRUCTION, BEFORE_DESTRUCTION, FIND)
declare("setting", "run_speed", "run_up_time", "jump_height", "jump_time", "fall_speed", "bullet_speed")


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


@trigger
def shot(world: World, cue: Cue) -> Pairs:
    for event in world.seen(Shot):
        shooter = event.by if event.by is not None and event.by in world else None
        if event.thing in cue.holders and (cue.others is None or shooter in cue.others):
            yield event.thing, shooter


@trigger
def stood_on(world: World, cue: Cue) -> Pairs:
    for body, weight in world.each(Weight):
        if not weight.aloft and (cue.others is None or body in cue.others):
            yield from ((floor, body) for floor in underfoot(world, body) if floor in cue.holders)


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
def score(world: World, firing: Firing, amount: Amount = 1) -> None:
    world.set(Score(world[Score].points + amount))


@effect
def destroy(world: World, firing: Firing, target: Target = "self") -> None:
    thing = firing.thing(target)
    if thing is not None:
        demolish(world, thing, by=firing.other if target == "self" else firing.holder)


@effect
def become(world: World, firing: Firing, noun: Noun = _UNSAID, target: Target = "self") -> None:
    name = noun or firing.noun
    if can_be_made(world, name):
        thing = _living(world, firing, target)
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
) -> None:
    """With no noun: the one after the verb, or else a copy."""
    name = noun or firing.noun or firing.name
    if not can_be_made(world, name) or firing.holder == THE_LEVEL:
        return
    pos, made = world.places.get(firing.holder, firing.place), naming(world, name, firing.name).name
    for x, y in area_of(where).around(pos.x, pos.y, firing.facing, world.width, world.height):
        others = () if unless == "never" else occupants(world, x, y)
        if unless == "blocked":
            refresh(world)
        blocked = unless == "blocked" and any(is_solid(world, other) for other in others)
        if (world.inside(x, y) or (x, y) == (pos.x, pos.y)) and not blocked and made not in map(world.name, others):
            create(world, name, firing._replace(place=GridPos(x, y)))


@effect
def move(world: World, firing: Firing, direction: Direction = "forward", target: Target = "self") -> None:
    thing = _living(world, firing, target)
    if thing is None:
        return
    way = _way(world, firing, target, direction)
    if way and isinstance(world.settings, PhysicsSettings):
        nudge(world, thing, way)
    elif way:
        step(world, thing, way)


@effect
def face(world: World, firing: Firing, direction: Direction, target: Target = "self") -> None:
    thing = _living(world, firing, target)
    if thing is None:
        return
    way = _way(world, firing, target, direction)
    if way:
        turn_to(world, thing, way)


STEPPING.add(move)
TURNING.add(face)


@effect
def fling(world: World, firing: Firing, speed: Speed, direction: Direction = "up", target: Target = "self") -> None:
    thing, way = _living(world, firing, target), _way(world, firing, target, direction)
    velocity = None if thing is None else world.find(thing, Velocity)
    if thing is not None and way and velocity:
        velocity.dx, velocity.dy = way.dx * speed or velocity.dx, way.dy * speed or velocity.dy
        if way.dy < 0:
            world.emit(Jumped(thing, from_air=False))


@effect
def fire(world: World, firing: Firing, direction: Direction = "forward") -> None:
    way = _way(world, firing, "self", direction)
    if way and firing.holder in world and isinstance(world.settings, PhysicsSettings):
        speed = settings_for(world, firing.holder).bullet_speed
        launch(world, firing.holder, way.dx * speed, way.dy * speed)


@effect
def grant_jump(world: World, firing: Firing, target: Target = "self") -> None:
    thing = _living(world, firing, target)
    jumper = None if thing is None else world.find(thing, Jumper)
    if jumper:
        jumper.spare = max(jumper.spare, 1)


@effect
def damage(world: World, firing: Firing, amount: Amount = 1, target: Target = "self") -> None:
    thing = _living(world, firing, target)
    if thing is not None:
        left = Health((world.find(thing, Health) or Health()).lives - amount)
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


def _living(world: World, firing: Firing, target: Target) -> int | None:
    thing = firing.thing(target)
    return thing if thing is not None and thing in world else None


def _way(world: World, firing: Firing, target: Target, direction: Direction) -> Facing | None:
    if direction == "random" and firing.thing(target) is not None:
        return world.random.choice(list(FACINGS.values()))
    return way_for(world, firing, target, direction)


def _end(world: World, outcome: Outcome) -> None:
    """The first word to end the game decides it."""
    if world[Outcome].status == "playing":
        world.set(outcome)
