"""Gives things the parts that the rules in force call for."""

from tilewright.core.components import Body, Controllable
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import body_of, is_block
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.jump import Jumper
from tilewright.plugins.bodies.patrol import Patrol
from tilewright.plugins.words.components import Word
from tilewright.plugins.words.rules.properties import with_trait


class Loose(Component):
    """The thing has its weight from the trait `falling`."""

    stored_as = "loose"


def embody(world: World) -> None:
    """A controllable thing runs, jumps and falls, a `falling` one falls, and a `moving` one patrols.

    Any other stays where it is, even in the air. A word block does none of these.
    """
    for thing, _, _ in world.each(Body, Word):
        for kind in (Body, Velocity, Weight, Jumper, Patrol):
            world.remove(thing, kind)
    _embody_players(world)
    _embody_fallers(world)
    _embody_movers(world)


def _embody_players(world: World) -> None:
    for thing, _ in world.each(Jumper):
        if world.find(thing, Controllable) is None:
            for kind in (Velocity, Weight, Jumper):
                world.remove(thing, kind)
    for thing, _ in world.each(Controllable):
        if world.find(thing, Jumper) is None and not is_block(world, thing):
            body_of(world, thing)
            for part in (Velocity(), Weight(), Jumper()):
                world.put(thing, part)


def _embody_fallers(world: World) -> None:
    loose = {
        thing for thing in with_trait(world, "falling") if not (world.find(thing, Jumper) or is_block(world, thing))
    }
    for thing, _ in world.each(Loose):
        if thing not in loose:
            for part_kind in (Loose,) if world.find(thing, Jumper) else (Loose, Velocity, Weight):
                world.remove(thing, part_kind)
    for thing in loose:
        if not world.find(thing, Weight):
            body_of(world, thing)
            for piece in (Velocity(), Weight(), Loose()):
                world.put(thing, piece)


def _embody_movers(world: World) -> None:
    moving, patrolling = with_trait(world, "moving"), {thing for thing, _ in world.each(Patrol)}
    for thing in patrolling - moving:
        world.remove(thing, Patrol)
    for thing in moving - patrolling:
        if not is_block(world, thing):
            body_of(world, thing)
            world.put(thing, Patrol())
