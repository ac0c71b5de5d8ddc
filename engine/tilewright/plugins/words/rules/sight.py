"""What a thing finds in an area: lines that stop or turn, and things that are picked by more than their cell."""

from collections.abc import Callable, Iterator

from tilewright.core.components import FACINGS, Body, Facing, GridPos
from tilewright.core.world import World
from tilewright.plugins.words.language.areas import ANYTHING, SOLID, Area
from tilewright.plugins.words.language.meaning import Term
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.occupants import facing, noun_of, occupants, place_of, turned

Cell = tuple[int, int]

_PRESSED = 0.125
"""A body is up against a cell when the gap is no wider than this."""


class Sight:
    """`matches` tells whether a thing fits a word."""

    def __init__(self, world: World, rules: RuleSet, matches: Callable[[int, Term], bool]) -> None:
        self._world, self._rules, self._matches = world, rules, matches

    def cells(self, thing: int, area: Area, way: Facing | None, start: GridPos | None = None) -> list[Cell]:
        """From the thing's own cell, unless there is a `start`. Some may be off the board."""
        world, pos = self._world, start or place_of(self._world, thing)
        if area.onward and (area.until or area.turn_at):
            cells = [cell for dx, dy in area.offsets(way) for cell in self._ray(pos, dx, dy, area)]
        else:
            cells = list(area.around(pos.x, pos.y, way, world.width, world.height))
        body = world.find(thing, Body) if area.pressed and thing >= 0 else None
        return [cell for cell in cells if _is_against(body, cell)] if body else cells

    def things(self, thing: int, area: Area, cells: list[Cell], empties: bool) -> list[int]:
        """In these cells, but for the thing itself. Terrain is listed once for each of its cells."""
        seen = [other for x, y in cells for other in occupants(self._world, x, y, empties) if other != thing]
        return seen if area.is_plain else [other for other in seen if self.admits(thing, other, area)]

    def admits(self, thing: int, other: int, area: Area) -> bool:
        world = self._world
        if area.turn_at and self._fits(other, area.turn_at):
            return False
        if area.faces and (other not in world.places or facing(world, other) != self._way(thing, other, area.faces)):
            return False
        if area.only == "alike":
            return noun_of(world, other) == noun_of(world, thing)
        if area.only == "terrain":
            return self._is_terrain(other)
        return not area.only or self._fits(other, SOLID)

    def _ray(self, start: GridPos, dx: int, dy: int, area: Area) -> Iterator[Cell]:
        """It ends when it comes back on its own track."""
        world, x, y, track = self._world, start.x, start.y, set[tuple[int, int, int, int]]()
        while (x, y, dx, dy) not in track and world.inside(x, y) and not 0 < area.reach <= len(track):
            track.add((x, y, dx, dy))
            x, y = x + dx, y + dy
            yield x, y
            here = occupants(world, x, y, empties=False)
            mirrors = [other for other in here if area.turn_at and self._fits(other, area.turn_at)]
            if area.until and any(self._fits(other, area.until) for other in here if other not in mirrors):
                return
            if mirrors:
                dx, dy = facing(world, mirrors[0]).dx, facing(world, mirrors[0]).dy

    def _fits(self, thing: int, word: str) -> bool:
        if word != SOLID:
            return word == ANYTHING or self._matches(thing, Term(word))
        stopping = (word for trait in ("solid", "pushable") for word in self._rules.words_with.get(trait, ()))
        return self._is_terrain(thing) or any(self._matches(thing, Term(word)) for word in stopping)

    def _is_terrain(self, thing: int) -> bool:
        return thing >= 0 and thing not in self._world.places

    def _way(self, thing: int, other: int, faces: str) -> Facing | None:
        if faces in ("toward", "away"):
            way = way_between(place_of(self._world, other), place_of(self._world, thing))
        else:
            way = FACINGS.get(faces) or facing(self._world, thing)
        return turned(way, "back") if way and faces in ("away", "opposite") else way


def way_between(here: GridPos, there: GridPos) -> Facing | None:
    """Along the axis of the longer gap."""
    dx, dy = there.x - here.x, there.y - here.y
    if not dx and not dy:
        return None
    return Facing((dx > 0) - (dx < 0), 0) if abs(dx) >= abs(dy) else Facing(0, (dy > 0) - (dy < 0))


def _is_against(body: Body, cell: Cell) -> bool:
    gaps = abs(cell[0] - body.x) - (1 + body.w) / 2, abs(cell[1] - body.y) - (1 + body.h) / 2
    return max(gaps) <= _PRESSED
