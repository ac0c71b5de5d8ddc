"""The part of the board that is in view, and how it got that way in the last turn."""

from typing import NamedTuple

from tilewright import World
from tilewright.components import Controllable, Facing
from tilewright.events import Destroyed, Teleported, Undone
from tilewright.systems import block_states, facing
from tilewright.view import Burst, Particles, appearance, noun_kind, readable, word_color
from tilewright.words import BLOCK, LETTER

MOST_COLUMNS, MOST_ROWS = 34, 26
"""A larger board is seen through a window that follows the player."""
_MARGIN = 5
_ON_TOP = 4
_BOUNDS = ("hedge", "wall")
_SPARKS = Burst(pieces=7, speed=3.4, seconds=0.5, size=0.17)


class Figure(NamedTuple):
    name: str
    x: int
    y: int
    facing: Facing
    state: str
    """For a block, `lit` or `struck`; for a thing, `controlled`; or nothing."""
    joins: tuple[bool, bool, bool, bool]
    """For ground, whether more of it lies to the left, right, top and bottom."""
    tint: str
    sparkles: bool


Walls = frozenset[Figure]
"""The hedges and walls that stand still and alone in their cells. They are drawn as one group.

The canvas looks the group up by this value in every frame, and a frozenset works out its hash only once.
"""


class Scene:
    def __init__(self, world: World) -> None:
        self.columns, self.rows = min(world.width, MOST_COLUMNS), min(world.height, MOST_ROWS)
        self.left = self.top = 0
        self.figures = self._look(world)
        self.before = dict(self.figures)
        self.outside = _outside(world) if (self.columns, self.rows) == (world.width, world.height) else []
        self._set_walls_apart(world)
        self.changed_at = -1.0
        self.sparks = Particles(most=200)

    def follow(self, world: World, now: float) -> None:
        self.before, self.figures, self.changed_at = self.figures, self._look(world), now

        def spark(x: int, y: int, name: str) -> None:
            self.sparks.add(now, x + 0.5, y + 0.5, _SPARKS, readable(word_color(world, name.removeprefix(BLOCK))))

        for event in world.seen(Destroyed):
            if event.thing in self.before:
                spark(event.place.x, event.place.y, event.name)
        for jump in world.seen(Teleported):
            old = self.before.pop(jump.thing, None)
            if old is not None:  # it pops up, and does not slide
                spark(jump.start.x, jump.start.y, old.name)
        if not world.seen(Undone):
            told = {event.thing for event in world.seen(Destroyed)}
            vanished = (old for thing, old in self.before.items() if thing not in world and thing not in told)
            for gone in vanished:
                spark(gone.x, gone.y, gone.name)
        for thing, new in self.figures.items():
            old = self.before.get(thing)
            if old and (new.name != old.name or (new.state == "lit" and old.state != "lit")):
                spark(new.x, new.y, new.name)
        self._set_walls_apart(world)

    def _set_walls_apart(self, world: World) -> None:
        self.lively: dict[int, Figure] = {}
        walls = []
        for thing, figure in self.figures.items():
            is_still = figure.name in _BOUNDS and self.before.get(thing) == figure
            if is_still and not (figure.state or figure.sparkles or (figure.x, figure.y) in world.crowded):
                walls.append(figure)
            else:
                self.lively[thing] = figure
        self.walls: Walls = frozenset(walls)

    def _look(self, world: World) -> dict[int, Figure]:
        """In drawing order."""
        controlled = {thing for thing, _ in world.each(Controllable)}
        if controlled:
            pos = world.place(min(controlled))
            self.left = _window(self.left, pos.x, self.columns, world.width)
            self.top = _window(self.top, pos.y, self.rows, world.height)
        states: dict[int, str] = {**dict.fromkeys(controlled, "controlled"), **block_states(world)}
        found = [
            (thing, name, x, y, looks)
            for y in range(self.top, self.top + self.rows)
            for x in range(self.left, self.left + self.columns)
            if (x, y) in world.occupied
            for thing in world.at(x, y)
            if (name := world.name(thing)) and not (looks := appearance(world, thing)).hidden
        ]
        ground = {(name, x, y) for _, name, x, y, _ in found if noun_kind(name) == "ground"}
        found.sort(key=lambda one: _ON_TOP if one[0] in controlled else _height(one[1]))
        return {
            thing: Figure(
                name,
                x,
                y,
                facing(world, thing),
                states.get(thing, ""),
                _joins(ground, name, x, y),
                looks.tint,
                looks.sparkles,
            )
            for thing, name, x, y, looks in found
        }


def _outside(world: World) -> list[tuple[int, int]]:
    """The cells beyond a place's own walls, which get no floor. There are none unless only blocks lie out there."""
    cells = [(x, y) for y in range(world.height) for x in range(world.width)]
    names = {cell: {world.name(thing) or "" for thing in world.at(*cell)} for cell in cells}
    free = {cell for cell in cells if names[cell].isdisjoint(_BOUNDS)}
    found = [(x, y) for x, y in cells if (x, y) in free and not (0 < x < world.width - 1 and 0 < y < world.height - 1)]
    free.difference_update(found)
    for x, y in found:  # it grows meanwhile
        beside = free & {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}
        free -= beside
        found += beside
    return found if all(name.startswith(BLOCK) for cell in found for name in names[cell]) else []


def _joins(ground: set[tuple[str, int, int]], name: str, x: int, y: int) -> tuple[bool, bool, bool, bool]:
    return (
        (name, x - 1, y) in ground,
        (name, x + 1, y) in ground,
        (name, x, y - 1) in ground,
        (name, x, y + 1) in ground,
    )


def _height(name: str) -> int:
    return 3 if name.startswith((BLOCK, LETTER)) else ("ground", "object", "creature").index(noun_kind(name))


def _window(start: int, focus: int, size: int, whole: int) -> int:
    """The view stays put until the player nears its edge, and then centres on the player."""
    if not start + _MARGIN <= focus < start + size - _MARGIN:
        start = focus - size // 2
    return max(0, min(start, whole - size))
