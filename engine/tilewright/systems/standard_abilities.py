"""The standard effects, triggers, traits, verbs and conditions. They register as another package's would."""

from collections.abc import Callable, Iterator, Sequence
from typing import Annotated, Literal

import msgspec

from tilewright.components import FACINGS, Facing, Health, Outcome, Score
from tilewright.core.world import World
from tilewright.events import Shot
from tilewright.systems.bodies.jump import Jumper
from tilewright.systems.bodies.knock import nudge
from tilewright.systems.bodies.physics import PhysicsSettings
from tilewright.systems.rules.reactions import ON_DESTRUCTION, Cue
from tilewright.systems.rules.things import create, demolish, facing, naming, transform
from tilewright.systems.rules.walk import step
from tilewright.words.registry import Firing, Noun, Target, condition, declare, effect, trigger, verb

Pairs = Iterator[tuple[int, int | None]]
Amount = Annotated[int, msgspec.Meta(ge=-(10**9), le=10**9)]

declare("trait", "controlled", "solid", "pushable", "moving", "towed", "conveying", "airborne", "unlocking", "locked")
declare("trigger", ON_DESTRUCTION)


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
    if (thing := _living(world, firing, target)) is not None:
        demolish(world, thing, by=firing.other if target == "self" else firing.holder)


@effect
def become(world: World, firing: Firing, noun: Noun, target: Target = "self") -> None:
    if (thing := _living(world, firing, target)) is not None:
        transform(world, thing, noun)
    elif firing.destroyed and target == "self":
        create(world, noun, firing)


@effect
def spawn(world: World, firing: Firing, noun: Noun) -> None:
    create(world, noun, firing._replace(place=world.place(firing.holder)) if firing.holder in world else firing)


@effect
def move(
    world: World,
    firing: Firing,
    direction: Literal["left", "right", "up", "down", "forward", "back"] = "forward",
    target: Target = "self",
) -> None:
    if (thing := _living(world, firing, target)) is not None:
        way = facing(world, thing)
        way = (FACINGS | {"forward": way, "back": Facing(-way.dx, -way.dy)})[direction]
        (nudge if isinstance(world.settings, PhysicsSettings) else step)(world, thing, way)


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
    if subject.holder in world:
        transform(world, subject.holder, nouns[0])
        leave(world, subject, nouns[1:])


@verb(when="destroyed")
def leave(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    for noun in nouns:
        create(world, noun, subject)


@verb()
def produce(world: World, subject: Firing, nouns: Sequence[str]) -> None:
    here = {world.name(thing) for thing in world.at(subject.place.x, subject.place.y)}
    leave(world, subject, [noun for noun in nouns if naming(world, noun, subject.name).name not in here])


@condition(reach=0)
def sharing(world: World, thing: int, matches: Callable[[int], bool]) -> bool:
    pos = world.place(thing)
    return any(other != thing and matches(other) for other in world.at(pos.x, pos.y))


def _living(world: World, firing: Firing, target: Target) -> int | None:
    thing = firing.thing(target)
    return thing if thing is not None and thing in world else None


def _end(world: World, outcome: Outcome) -> None:
    """The first word to end the game decides it."""
    if world[Outcome].status == "playing":
        world.set(outcome)
