"""Deaths, the end of a level, and the safe footings that undo returns to."""

from tilewright import World
from tilewright.components import Body, Controllable, Outcome
from tilewright.events import Destroyed, Event
from tilewright.systems import Patrol, Projectile, Weight, properties
from tilewright_games.pig.boss import Defeated, attacking

_WARY_OF_STILL, _WARY_OF_MOVING = 1.5, 3
"""How near, in cells, a thing that reacts to touch may be to a safe footing."""


class Died(Event):
    """Something that the player controlled is gone, or the level is lost."""


class Footing(Event):
    """All that the player controls stands still enough, and far enough from harm, to be returned to."""


def judge(world: World) -> None:
    if world[Outcome].status == "playing":
        if world.seen(Defeated):
            world.set(Outcome("won"))
        elif not world.each(Controllable):
            world.set(Outcome("lost"))
    if world[Outcome].status == "lost" or any("controlled" in gone.properties.traits for gone in world.seen(Destroyed)):
        world.emit(Died())


def mark_footing(world: World) -> None:
    if world.events or world[Outcome].status != "playing" or world.each(Projectile) or attacking(world):
        return
    if all(not weight.aloft and _is_safe(world, thing, body) for thing, body, weight in world.each(Body, Weight)):
        world.emit(Footing())


def _is_safe(world: World, thing: int, body: Body) -> bool:
    """Whether the body's middle is over something, so that it can stop in time, and nothing that reacts is near."""
    pos = world.place(thing)
    if not world.at(pos.x, pos.y + 1):
        return False
    near = [
        other
        for x in range(round(body.x - _WARY_OF_STILL), round(body.x + _WARY_OF_STILL) + 1)
        for y in (pos.y, pos.y + 1)
        for other in world.at(x, y)
    ]
    near += [
        other
        for other, theirs, _ in world.each(Body, Patrol)
        if abs(theirs.x - body.x) < _WARY_OF_MOVING and abs(theirs.y - body.y) < _WARY_OF_STILL
    ]
    return not any(
        world.word(word).reactions for other in near if other != thing for word in properties(world, other).words
    )
