"""The standard effects, triggers, traits, verbs and conditions. They register as another package's would."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

import msgspec

from tilewright.components import FACINGS, Facing, GridPos, Health, Outcome, Score, Velocity
from tilewright.core.world import World
from tilewright.events import Jumped, Shot
from tilewright.systems.bodies.jump import Jumper
from tilewright.systems.bodies.knock import nudge
from tilewright.systems.bodies.physics import PhysicsSettings, Weight
from tilewright.systems.bodies.projectile import launch
from tilewright.systems.bodies.scaling import settings_for, underfoot
from tilewright.systems.bodies.sweep import is_solid
from tilewright.systems.rules import grid_traits  # noqa: F401 (it registers them)
from tilewright.systems.rules.occupants import THE_LEVEL, facing, occupants, place_of, turned
from tilewright.systems.rules.occupants import face as turn_to
from tilewright.systems.rules.properties import is_waiting, refresh
from tilewright.systems.rules.reactions import Cue
from tilewright.systems.rules.things import (
    BEFORE_DESTRUCTION,
    ON_DESTRUCTION,
    can_be_made,
    create,
    demolish,
    naming,
    transform,
)
from tilewright.systems.rules.walk import step
from tilewright.words.areas import Where, area_of
from tilewright.words.behaviour import FIND
from tilewright.words.meaning import Direction
from tilewright.words.registry import Firing, Noun, Target, condition, declare, effect, trigger, verb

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
    if (thing := firing.thing(target)) is not None:
        demolish(world, thing, by=firing.other if target == "self" else firing.holder)


@effect
def become(world: World, firing: Firing, noun: Noun = _UNSAID, target: Target = "self") -> None:
    if can_be_made(world, name := noun or firing.noun):
        if (thing := _living(world, firing, target)) is not None:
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
    if not can_be_made(world, name := noun or firing.noun or firing.name) or firing.holder == THE_LEVEL:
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
    if (thing := _living(world, firing, target)) is not None and (way := _way(world, firing, target, direction)):
        (nudge if isinstance(world.settings, PhysicsSettings) else step)(world, thing, way)


@effect
def face(world: World, firing: Firing, direction: Direction, target: Target = "self") -> None:
    if (thing := _living(world, firing, target)) is not None and (way := _way(world, firing, target, direction)):
        turn_to(world, thing, way)


@effect
def fling(world: World, firing: Firing, speed: Speed, direction: Direction = "up", target: Target = "self") -> None:
    thing, way = _living(world, firing, target), _way(world, firing, target, direction)
    if thing is not None and way and (velocity := world.find(thing, Velocity)):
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
    if (thing := _living(world, firing, target)) is not None and (jumper := world.find(thing, Jumper)):
        jumper.spare = max(jumper.spare, 1)


@effect
def damage(world: World, firing: Firing, amount: Amount = 1, target: Target = "self") -> None:
    if (thing := _living(world, firing, target)) is not None:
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
    """For the target. Toward the other of the two is along the axis on which they are further apart."""
    thing, other = (firing.holder, firing.other) if target == "self" else (firing.other, firing.holder)
    if thing is None or direction == "random":
        return None if thing is None else world.random.choice(list(FACINGS.values()))
    if direction not in ("toward", "away"):
        return turned(facing(world, thing), direction)
    if other is None or other == THE_LEVEL or (other >= 0 and other not in world and other != firing.holder):
        return None
    here, there = (
        place_of(world, thing),
        world.places.get(other) or (firing.place if other == firing.holder else place_of(world, other)),
    )
    dx, dy = there.x - here.x, there.y - here.y
    way = Facing((dx > 0) - (dx < 0), 0) if abs(dx) >= abs(dy) else Facing(0, (dy > 0) - (dy < 0))
    return turned(way, "back" if direction == "away" else "forward") if dx or dy else None


def _end(world: World, outcome: Outcome) -> None:
    """The first word to end the game decides it."""
    if world[Outcome].status == "playing":
        world.set(outcome)
