"""The standard traits that move or turn things outside of a step."""

from collections.abc import Sequence

from tilewright.core.components import Facing, GridPos
from tilewright.core.events import Moved, Teleported
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import PUSH, UNLOCK, VETO
from tilewright.plugins.words.language.registry import trait
from tilewright.plugins.words.rules.aftermath import run_destruction_reactions
from tilewright.plugins.words.rules.contacts import sharing_a_cell
from tilewright.plugins.words.rules.meetings import is_vetoed, meet, redirected, same_height
from tilewright.plugins.words.rules.occasions import note_step
from tilewright.plugins.words.rules.occupants import face, facing, noun_of, occupants
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.reading import refresh
from tilewright.plugins.words.rules.things import demolish

_DOWN = Facing(0, 1)
_STRENGTH = [Facing(1, 0), Facing(0, -1), Facing(-1, 0), _DOWN]
"""If a thing has several directions, the last in this list wins."""


@trait
def pointing(world: World, things: Sequence[int]) -> None:
    ways = {thing: {world.word(word).direction for word in properties(world, thing).words} for thing in things}
    for thing, own in ways.items():
        way = next((way for way in reversed(_STRENGTH) if way in own), None)
        if way:
            face(world, thing, way)


@trait
def teleporting(world: World, things: Sequence[int]) -> None:
    """The teleporters of one kind form a ring. A thing of another kind that touches one jumps to the next."""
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
        start = world.place(thing)
        world.emit(Teleported(thing, start))
        world.put(thing, end)
        note_step(world, thing, facing(world, thing), "teleported", start, end)


@trait
def falling(world: World, things: Sequence[int]) -> None:
    """The lowest first, each as far as it can, with no turning or pushing."""
    shafts = _Shafts(world)
    for thing in sorted((thing for thing in things if thing >= 0), key=lambda thing: -world.place(thing).y):
        if thing in world:
            start, steers = world.place(thing), rule_set(world).steers
            shafts.drop(thing)
            way = redirected(world, thing, _DOWN, "falling") if steers else _DOWN
            while thing in world and _drop(world, thing, way):
                pass
            end = world.places.get(thing, start)
            if end != start:
                world.emit(Moved(thing, end.x - start.x, end.y - start.y))
                note_step(world, thing, way, "falling", start, end)


class _Shafts:
    """Drops things through empty cells in one step, where no rule could tell that from falling cell by cell.

    In each column it remembers the empty stretch that the last thing fell through, so no cell is looked at twice.
    """

    def __init__(self, world: World) -> None:
        self._world = world
        self._empty: dict[int, range] = {}
        self._writes = world.writes

    def drop(self, thing: int) -> None:
        world, rules = self._world, rule_set(self._world)
        if rules.has_steps or rules.conditional or rules.unplaced.get(rules.vocabulary.empty_noun):
            return
        if world.writes != self._writes:  # something else has happened, which may have filled any cell
            self._empty.clear()
        pos = world.place(thing)
        known, y = self._empty.get(pos.x, range(0)), pos.y
        while y + 1 < world.height and not world.at(pos.x, y + 1):
            y = known[-1] if y + 1 in known else y + 1
        self._empty[pos.x] = range(pos.y + 1, y)
        world.put(thing, GridPos(pos.x, y))
        self._writes = world.writes


def _drop(world: World, thing: int, way: Facing) -> bool:
    """By one cell. It breaks the `fragile` things that it comes to touch."""
    pos = world.place(thing)
    end = GridPos(pos.x + way.dx, pos.y + way.dy)
    says = {other: meet(world, thing, other, way, "falling")[0] for other in occupants(world, end.x, end.y)}
    if not world.inside(end.x, end.y) or {VETO, PUSH} & {*says.values()} or is_vetoed(world, thing, way, "falling"):
        return False
    lock = next((other for other, say in says.items() if say == UNLOCK), None)
    if lock is not None:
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
