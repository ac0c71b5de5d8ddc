"""Steps on the grid, with pushing and towing."""

from collections.abc import Sequence
from dataclasses import dataclass

from tilewright.core.components import Controllable, Facing, GridPos, Heading, Moves
from tilewright.core.events import Moved
from tilewright.core.settings import setting
from tilewright.core.state import Tally
from tilewright.core.systems.input import pressed_direction, read_input
from tilewright.core.trace import current_trace
from tilewright.core.world import World
from tilewright.plugins.words.language.dialect import DialectName
from tilewright.plugins.words.language.grammar import MOST_RULES
from tilewright.plugins.words.rules.contacts import sharing_a_cell
from tilewright.plugins.words.rules.meetings import same_height
from tilewright.plugins.words.rules.occupants import THE_LEVEL, Tick, face, facing, heading_of, rank
from tilewright.plugins.words.rules.properties import all_with_trait, properties, rule_set, times, with_trait
from tilewright.plugins.words.rules.travel import Travel, Trip


@dataclass(frozen=True)
class PushSettings:
    """The settings that steps on the grid read."""

    push_limit: int = setting(0, low=0)
    """The longest row that one step can push; 0 for any."""


@dataclass(frozen=True)
class WordSettings(PushSettings):
    """The settings that `word_turn` reads."""

    dialect: DialectName = "standard"
    """Which rules of play the level follows: `standard`, or `baba`."""


class Pushes(Tally):
    """Board-wide: the player's moves that pushed something."""

    stored_as = "pushes"
    count: int = 0
    """How many such turns there have been."""


def walk(world: World) -> None:
    """Each thing with a heading faces that way and takes a step."""
    _walk(world, ())


def obey(world: World) -> None:
    """Like `read_input` and then `walk`, but it spares each thing its `Heading`."""
    if world.input.others:
        read_input(world)
    _walk(world, [thing for thing, control in world.each(Controllable) if control.player == 1])


def _walk(world: World, controlled: Sequence[int]) -> None:
    trips = {thing: Trip(Facing(to.dx, to.dy)) for thing, to in world.each(Heading)}
    to = pressed_direction(world)
    if to:
        rules = rule_set(world)
        if (
            len(controlled) == 1
            and not trips
            and rules.steps_plainly
            and _stroll(world, controlled[0], Facing(to.dx, to.dy))
        ):
            return
        if not rules.unplaced_words.isdisjoint(rules.words_with.get("controlled", ())):
            controlled = [*controlled, *(one for one in all_with_trait(world, "controlled") if one < 0)]
        trips |= dict.fromkeys(controlled, Trip(Facing(to.dx, to.dy)))
    trips = _awake(world, trips)
    if trips:
        travel = Travel(world, "input").take(trips, turning=True)
        if travel.moved:
            world.set(Moves(world[Moves].count + 1))
        if travel.pushed:
            world.set(Pushes(world[Pushes].count + 1))


def _stroll(world: World, thing: int, way: Facing) -> bool:
    """The commonest turn: one thing steps into an empty cell, and no word has a say."""
    pos = world.places.get(thing)
    if pos is None:
        return False
    x, y = pos.x + way.dx, pos.y + way.dy
    if world.at(x, y) or (current_trace() and not world.inside(x, y)):
        return False
    face(world, thing, way)
    if world.inside(x, y):
        world.put(thing, GridPos(x, y))
        world.emit(Moved(thing, way.dx, way.dy))
        world.set(Moves(world[Moves].count + 1))
    return True


def wander(world: World) -> None:
    """Each `moving` thing steps the way it faces; if it cannot, it turns round and tries once more."""
    movers = all_with_trait(world, "moving")
    if movers:
        trips = {one: Trip(way, times(world, one, "moving")) for one in movers if (way := heading_of(world, one))}
        Travel(world, "own").take(_awake(world, trips))


def convey(world: World) -> None:
    """What stands on a `conveying` thing takes a step the way that faces."""
    rides = _rides(world)
    if rides:
        Travel(world, "carried").take(rides, turning=rule_set(world).dialect.moved_things_turn)


def turn_riders(world: World) -> None:
    for rider, trip in _rides(world).items():
        face(world, rider, trip.way)


def step(world: World, thing: int, way: Facing, *, may_push: bool = True) -> int | None:
    """Move a thing one cell, with all that it pushes and tows. Returns how many it pushed; None if it is blocked."""
    travel = Travel(world, "effect", may_push).take({thing: Trip(way)})
    return travel.pushed if travel.moved else None


def _awake(world: World, trips: dict[int, Trip]) -> dict[int, Trip]:
    for thing in (THE_LEVEL, *all_with_trait(world, "asleep"), *world.scratch(Tick).resting):
        trips.pop(thing, None)
    return trips


def _rides(world: World) -> dict[int, Trip]:
    """The level, as a belt, is under everything of its height and comes after the others."""
    belts = all_with_trait(world, "conveying")
    if not belts:
        return {}
    dialect, rides = rule_set(world).dialect, dict[int, Trip]()
    contacts = sharing_a_cell(world, with_trait(world, "conveying"))
    contacts.sort(key=lambda pair: rank(world, pair[0]), reverse=not dialect.last_belt_wins)
    if THE_LEVEL in belts:
        level = properties(world, THE_LEVEL)
        on_level = [(THE_LEVEL, thing) for thing in world.places if same_height(level, properties(world, thing))]
        contacts = contacts + on_level if dialect.last_belt_wins else on_level + contacts
    for belt, rider in contacts:
        so_far = rides[rider].steps if rider in rides and dialect.rules_add_up else 0
        if rider in world.places:
            rides[rider] = Trip(facing(world, belt), min(so_far + times(world, belt, "conveying"), MOST_RULES))
    return rides
