"""The standard traits that move or turn things outside of a step."""

from collections.abc import Sequence

from tilewright.components import Facing, GridPos
from tilewright.core.world import World
from tilewright.events import Moved, Teleported
from tilewright.systems.rules.aftermath import run_destruction_reactions
from tilewright.systems.rules.contacts import sharing_a_cell
from tilewright.systems.rules.meetings import is_vetoed, meet, redirected, same_height
from tilewright.systems.rules.occupants import face, noun_of, occupants
from tilewright.systems.rules.properties import properties, refresh, rule_set
from tilewright.systems.rules.things import demolish
from tilewright.words.meaning import PUSH, UNLOCK, VETO
from tilewright.words.registry import trait

_DOWN = Facing(0, 1)
_STRENGTH = [Facing(1, 0), Facing(0, -1), Facing(-1, 0), _DOWN]
"""Of a thing's directions, the last in this list wins."""


@trait
def pointing(world: World, things: Sequence[int]) -> None:
    ways = {thing: {world.word(word).direction for word in properties(world, thing).words} for thing in things}
    for thing, own in ways.items():
        if way := next((way for way in reversed(_STRENGTH) if way in own), None):
            face(world, thing, way)


@trait
def teleporting(world: World, things: Sequence[int]) -> None:
    """Those of one kind form a ring. What touches one, and is of another kind, jumps to the next."""
    pads, rings = [thing for thing in things if thing >= 0], dict[str, list[int]]()
    for pad in pads:
        rings.setdefault(noun_of(world, pad), []).append(pad)
    following = {pad: goal for ring in rings.values() for pad, goal in zip(ring, [*ring[1:], ring[0]], strict=True)}
    order, jumps = {pad: index for index, pad in enumerate(pads)}, dict[int, GridPos]()
    for pad, thing in sorted(sharing_a_cell(world, set(pads)), key=lambda pair: order[pair[0]]):
        rides = following[pad] != pad and thing in world.places and noun_of(world, thing) != noun_of(world, pad)
        if rides and not is_vetoed(world, thing, Facing(0, 0), "teleported"):
            jumps.setdefault(thing, world.place(following[pad]))
    for thing, end in jumps.items():
        world.emit(Teleported(thing, world.place(thing)))
        world.put(thing, end)


@trait
def falling(world: World, things: Sequence[int]) -> None:
    """The lowest first, each as far as it can, with no turning or pushing."""
    for thing in sorted((thing for thing in things if thing >= 0), key=lambda thing: -world.place(thing).y):
        if thing in world:
            start, steers = world.place(thing), rule_set(world).steers
            way = redirected(world, thing, _DOWN, "falling") if steers else _DOWN
            while thing in world and _drop(world, thing, way):
                pass
            if (end := world.places.get(thing, start)) != start:
                world.emit(Moved(thing, end.x - start.x, end.y - start.y))


def _drop(world: World, thing: int, way: Facing) -> bool:
    """By one cell. It breaks the `fragile` things that it comes to touch."""
    pos = world.place(thing)
    end = GridPos(pos.x + way.dx, pos.y + way.dy)
    says = {other: meet(world, thing, other, way, "falling")[0] for other in occupants(world, end.x, end.y)}
    if not world.inside(end.x, end.y) or {VETO, PUSH} & {*says.values()} or is_vetoed(world, thing, way, "falling"):
        return False
    if (lock := next((other for other, say in says.items() if say == UNLOCK), None)) is not None:
        doomed = {thing: lock, lock: thing}
    else:
        own = properties(world, thing)
        theirs = {other: properties(world, other) for other in says}
        doomed = {other: thing for other, held in theirs.items() if "fragile" in held.traits and same_height(own, held)}
        world.put(thing, end)
        refresh(world)
    for one, by in doomed.items():
        demolish(world, one, by)
    if doomed:
        run_destruction_reactions(world)
    return lock is None
