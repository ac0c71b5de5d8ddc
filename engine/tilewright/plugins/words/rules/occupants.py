"""What rules can speak of: things, empty cells, and the level itself.

The last two are no entities. They have ids below zero, so that they cost nothing until a rule asks for one.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from msgspec.structs import astuple

from tilewright.core import facing as of_things
from tilewright.core.components import FACINGS, Facing, GridPos
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import Cause, Direction
from tilewright.plugins.words.rules.memory import memory_of

THE_LEVEL = -1

_RIGHT = Facing()
_NOWHERE = GridPos(-1000, -1000)
_WAY_NAMES = {way: name for name, way in FACINGS.items()}


class LevelFacing(Component):
    """Board-wide."""

    stored_as = "level_facing"
    dx: int = 0
    dy: int = 1


class Step(NamedTuple):
    """One that a thing has taken in this tick, or has tried to."""

    thing: int
    way: Facing
    cause: Cause
    start: GridPos
    end: GridPos | None
    """None if it was blocked."""
    obstacles: tuple[int, ...] = ()


class Tick:
    """What the rule systems share within one tick."""

    def __init__(self) -> None:
        self.empty_facings: dict[int, Facing] = {}
        self.properties: dict[int, Properties] = {}
        """The properties of empty cells and the level, as of the last time that conditions were judged."""
        self.judged_at = -1
        """The world's count of writes at that time."""
        self.unread = False
        """A block has changed since the sentences were read."""
        self.first_new: int | None = None
        """The id of the first thing made in this tick."""
        self.events_handled = 0
        self.emptied: set[int] = set()
        self.saving = 0
        """How many `destroying` reactions are under way, one inside another."""
        self.steps: list[Step] = []
        """They are noted only while a word may ask."""
        self.resting: set[int] = set()
        """The things that take no step of their own in this turn."""
        self.drifted: set[tuple[int, Facing, float]] = set()
        self.luck: int | None = None
        """One throw of the dice, from which every condition of chance in this tick follows."""
        self.draws: dict[tuple[int, str], float] = {}


def empty_at(world: World, x: int, y: int) -> int:
    return -2 - y * world.width - x


def empty_cells(world: World) -> Iterator[int]:
    return (empty_at(world, x, y) for y in range(world.height) for x in range(world.width) if not world.at(x, y))


def exists(world: World, thing: int) -> bool:
    if thing >= THE_LEVEL:
        return thing == THE_LEVEL or thing in world
    pos = place_of(world, thing)
    return not world.at(pos.x, pos.y)


def place_of(world: World, thing: int) -> GridPos:
    if thing >= THE_LEVEL:
        return world.places.get(thing, _NOWHERE)
    y, x = divmod(-2 - thing, world.width)
    return GridPos(x, y)


def name_of(world: World, thing: int) -> str:
    if thing >= 0:
        return world.name(thing) or ""
    vocabulary = world.resource(Language).vocabulary
    return vocabulary.level_noun if thing == THE_LEVEL else vocabulary.empty_noun


def noun_of(world: World, thing: int) -> str:
    return world.resource(Language).vocabulary.noun_of(name_of(world, thing))


def occupants(world: World, x: int, y: int, empties: bool = True) -> Sequence[int]:
    """The things in a cell, in the order of the board; with none, its emptiness."""
    things = world.at(x, y)
    if things:
        return things if len(things) == 1 else in_board_order(world, things)
    return (empty_at(world, x, y),) if empties and world.inside(x, y) and name_of(world, -2) else ()


def heading_of(world: World, thing: int) -> Facing | None:
    """The way that it faces. An empty cell begins each turn with none."""
    if thing >= 0:
        return world.find(thing, Facing) or _RIGHT
    if thing == THE_LEVEL:
        return Facing(world[LevelFacing].dx, world[LevelFacing].dy)
    return world.scratch(Tick).empty_facings.get(thing)


def facing(world: World, thing: int) -> Facing:
    """The way that a thing faces."""
    return heading_of(world, thing) or _RIGHT


def face(world: World, thing: int, way: Facing) -> None:
    """Turn a thing to face this way."""
    if thing == THE_LEVEL:
        world.set(LevelFacing(way.dx, way.dy))
    elif thing < 0:
        tick = world.scratch(Tick)
        tick.empty_facings[thing], tick.judged_at = way, -1
    else:
        of_things.face(world, thing, way)


def turned(way: Facing, direction: Direction) -> Facing:
    """A direction of the board, or one from this way."""
    dx, dy = way.dx, way.dy
    relative = {"back": (-dx, -dy), "clockwise": (-dy, dx), "anticlockwise": (dy, -dx)}
    return FACINGS.get(direction) or Facing(*relative.get(direction, (dx, dy)))


def rank(world: World, thing: int) -> tuple[object, ...]:
    """A thing's place in the order of the board, with ties broken by what things are and never by their ids."""
    pos, way = place_of(world, thing), facing(world, thing)
    if world.resource(Language).dialect.ties == "rows":
        return pos.y, pos.x, name_of(world, thing), way.dx, way.dy, astuple(memory_of(world, thing))
    return pos.x, pos.y, name_of(world, thing), _WAY_NAMES.get(way, ""), astuple(memory_of(world, thing))


def in_board_order(world: World, things: Iterable[int]) -> list[int]:
    things = list(things)
    return sorted(things, key=lambda thing: rank(world, thing)) if len(things) > 1 else things
