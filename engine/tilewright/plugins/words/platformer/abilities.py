"""The standard triggers and effects for free bodies."""

from collections.abc import Iterator
from typing import Annotated

import msgspec

from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import ROUNDER, body_of
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.events import Jumped, Shot
from tilewright.plugins.bodies.jump import Jumper, leap
from tilewright.plugins.bodies.physics import PhysicsSettings
from tilewright.plugins.bodies.projectile import launch
from tilewright.plugins.bodies.push import shift
from tilewright.plugins.bodies.scaling import settings_for, underfoot
from tilewright.plugins.bodies.sweep import Space
from tilewright.plugins.words.language.meaning import Direction
from tilewright.plugins.words.language.registry import Firing, Target, effect, trigger
from tilewright.plugins.words.rules.matching import Cue, Pair
from tilewright.plugins.words.rules.occupants import Tick
from tilewright.plugins.words.rules.targets import living, way_of

Speed = Annotated[float, msgspec.Meta(ge=0, le=1000)]


@trigger
def shot(world: World, cue: Cue) -> Iterator[Pair]:
    for event in world.seen(Shot):
        shooter = event.by if event.by is not None and event.by in world else None
        if event.thing in cue.holders and (cue.others is None or shooter in cue.others):
            yield event.thing, shooter


@trigger
def stood_on(world: World, cue: Cue) -> Iterator[Pair]:
    for body, weight in world.each(Weight):
        if not weight.aloft and (cue.others is None or body in cue.others):
            yield from ((floor, body) for floor in underfoot(world, body) if floor in cue.holders)


@effect
def fling(world: World, firing: Firing, speed: Speed, direction: Direction = "up", target: Target = "self") -> None:
    thing, way = living(world, firing, target), way_of(world, firing, target, direction)
    velocity = None if thing is None else world.find(thing, Velocity)
    if thing is not None and way and velocity:
        velocity.dx, velocity.dy = way.dx * speed or velocity.dx, way.dy * speed or velocity.dy
        if way.dy < 0:
            world.emit(Jumped(thing, from_air=False))


@effect
def fire(world: World, firing: Firing, direction: Direction = "forward") -> None:
    way = way_of(world, firing, "self", direction)
    if way and firing.holder in world and isinstance(world.settings, PhysicsSettings):
        speed = settings_for(world, firing.holder).bullet_speed
        launch(world, firing.holder, way.dx * speed, way.dy * speed)


@effect
def grant_jump(world: World, firing: Firing, target: Target = "self") -> None:
    thing = living(world, firing, target)
    jumper = None if thing is None else world.find(thing, Jumper)
    if jumper:
        jumper.spare = max(jumper.spare, 1)


@effect
def jump(world: World, firing: Firing, target: Target = "self") -> None:
    """At once, wherever the target is. It uses up none of its jumps."""
    thing = living(world, firing, target)
    if thing is not None and world.find(thing, Velocity) and all(one.thing != thing for one in world.seen(Jumped)):
        leap(world, thing, from_air=True)


@effect
def drift(world: World, firing: Firing, speed: Speed, direction: Direction = "holder", target: Target = "self") -> None:
    """Carry a body along for one tick. A body on two like belts is carried once."""
    thing, way = living(world, firing, target), way_of(world, firing, target, direction)
    drifted = world.scratch(Tick).drifted
    if thing is None or way is None or (thing, way, speed) in drifted or not world.find(thing, Weight):
        return
    drifted.add((thing, way, speed))
    space, step = Space(world), speed / TICKS_PER_SECOND + ROUNDER - ROUNDER
    room, _ = space.along(thing, body_of(world, thing), way.dx * step, way.dy * step)
    shift(space, thing, room * abs(way.dx), room * abs(way.dy))
