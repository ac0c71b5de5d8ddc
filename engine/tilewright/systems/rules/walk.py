"""Steps on the grid, with pushing and towing."""

from collections.abc import Iterable
from dataclasses import dataclass

from tilewright.components import Facing, GridPos, Heading, Moves
from tilewright.core.settings import setting
from tilewright.core.world import World
from tilewright.events import Moved
from tilewright.state import Tally
from tilewright.systems.rules.contacts import sharing_a_cell
from tilewright.systems.rules.properties import properties, with_trait
from tilewright.systems.rules.things import face, facing, in_reading_order, rank


@dataclass(frozen=True)
class PushSettings:
    push_limit: int = setting(0, low=0)
    """The longest row that one step can push; 0 for any."""


class Pushes(Tally):
    """Board-wide: the player's moves that pushed something."""

    stored_as = "pushes"
    count: int = 0


def walk(world: World) -> None:
    """Each thing with a heading faces that way and takes a step."""
    pushed = []
    for thing, way in _front_first(world, [(thing, Facing(to.dx, to.dy)) for thing, to in world.each(Heading)]):
        face(world, thing, way)
        if (count := step(world, thing, way)) is not None:
            pushed.append(count)
    if pushed:
        world.set(Moves(world[Moves].count + 1))
    if any(pushed):
        world.set(Pushes(world[Pushes].count + 1))


def wander(world: World) -> None:
    """Each `moving` thing steps the way it faces; if it cannot, it turns round and tries once more."""
    if not (movers := with_trait(world, "moving")):
        return
    for thing, way in _front_first(world, [(thing, facing(world, thing)) for thing in movers]):
        if step(world, thing, way) is None:
            face(world, thing, back := Facing(-way.dx, -way.dy))
            step(world, thing, back)


def convey(world: World) -> None:
    """What stands on a `conveying` thing takes one step the way that faces."""
    if belts := with_trait(world, "conveying"):
        contacts = sorted(sharing_a_cell(world, belts), key=lambda pair: rank(world, pair[0]), reverse=True)
        for rider, way in _front_first(world, {rider: facing(world, belt) for belt, rider in contacts}.items()):
            step(world, rider, way)


def step(world: World, thing: int, way: Facing) -> int | None:
    """Move a thing one cell, with all that it pushes and tows. Returns how many it pushed; None if it is blocked."""
    pos = world.place(thing)
    moved = _push_row(world, [thing], pos.x, pos.y, way)
    x, y = pos.x - way.dx, pos.y - way.dy
    while moved and (towed := [other for other in world.at(x, y) if "towed" in properties(world, other).traits]):
        if not _push_row(world, in_reading_order(world, towed), x, y, way):
            break
        x, y = x - way.dx, y - way.dy
    return moved - 1 if moved else None


def _push_row(world: World, movers: list[int], x: int, y: int, way: Facing) -> int:
    """Move these, which share a cell, and the row ahead of them; or nothing. Returns how many moved."""
    row, limit = [movers], world.settings.push_limit
    while row[-1]:
        x, y = x + way.dx, y + way.dy
        if not world.inside(x, y) or 0 < limit < len(row) - 1:
            return 0
        pushed = []
        for other in world.at(x, y):
            traits = properties(world, other).traits
            if "locked" in traits and all(_unlocks(properties(world, one).traits, traits) for one in row[-1]):
                continue
            if "pushable" in traits:
                pushed.append(other)
            elif "solid" in traits:
                return 0
        row.append(pushed)
    things = [thing for cell in reversed(row) for thing in cell]
    for thing in things:
        pos = world.place(thing)
        world.put(thing, GridPos(pos.x + way.dx, pos.y + way.dy))
        world.emit(Moved(thing, way.dx, way.dy))
    return len(things)


def _unlocks(mover: frozenset[str], lock: frozenset[str]) -> bool:
    return "unlocking" in mover and ("airborne" in mover) == ("airborne" in lock)


def _front_first(world: World, movers: Iterable[tuple[int, Facing]]) -> list[tuple[int, Facing]]:
    def behind(mover: tuple[int, Facing]) -> tuple[object, ...]:
        thing, way = mover
        pos = world.place(thing)
        return -(pos.x * way.dx + pos.y * way.dy), *rank(world, thing)

    ordered = list(movers)
    return sorted(ordered, key=behind) if len(ordered) > 1 else ordered
