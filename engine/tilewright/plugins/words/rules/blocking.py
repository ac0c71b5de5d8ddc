"""Notes a step that could not be taken, for the trigger `blocked` and for a trace."""

from collections.abc import Mapping

from tilewright.core.components import Facing
from tilewright.core.trace import current_trace
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import PUSH, VETO, Cause
from tilewright.plugins.words.rules.bookings import Bookings
from tilewright.plugins.words.rules.detours import piece_of
from tilewright.plugins.words.rules.explaining import WAY_NAMES, described, say
from tilewright.plugins.words.rules.meetings import meet, says_on_the_way
from tilewright.plugins.words.rules.occupants import Step, Tick, place_of
from tilewright.plugins.words.rules.properties import properties

_LONGEST_CHAIN = 4


def note_blocked(world: World, bookings: Bookings, ways: Mapping[int, Facing]) -> None:
    cause, trace = bookings.cause, current_trace()
    for thing, way in ways.items():
        if bookings.rules.watches_steps:
            obstacles = tuple(_obstacles(world, bookings, thing, way, cause))
            world.scratch(Tick).steps.append(Step(thing, way, cause, place_of(world, thing), None, obstacles))
        if trace:
            say(trace, world, thing, f"cannot step {WAY_NAMES[way]}: {_reason(world, bookings, thing, way, cause, 0)}")


def _obstacles(world: World, bookings: Bookings, thing: int, way: Facing, cause: Cause) -> dict[int, str]:
    end = bookings.end_of(thing, way, cause)
    says = {other: meet(world, thing, other, way, cause)[0] for other in bookings.occupants(end.x, end.y)}
    return {other: said for other, said in says.items() if said in (VETO, PUSH)}


def _reason(world: World, bookings: Bookings, thing: int, way: Facing, cause: Cause, depth: int) -> str:
    piece = piece_of(world, thing, way, cause) if bookings.rules.bringing else [thing]
    for member in piece:
        reason = _own_reason(world, bookings, member, way, cause if member == thing else "brought", piece, depth)
        if reason:
            return reason if member == thing else f"it is bound to {described(world, member)}, and {reason}"
    return "the row is more than it may push"


def _own_reason(
    world: World, bookings: Bookings, thing: int, way: Facing, cause: Cause, piece: list[int], depth: int
) -> str:
    end = bookings.end_of(thing, way, cause)
    for rule, holder in says_on_the_way(world, thing, way, cause, VETO, end):
        if holder not in piece[1:]:
            solid = [word for word in sorted(properties(world, holder).words) if "solid" in world.word(word).traits]
            word = rule.word or next(iter(solid), "solid")
            if rule.word or meet(world, thing, holder, way, cause)[0] == VETO:
                return f"{described(world, holder)} is {word.upper()}"
    if not world.inside(end.x, end.y):
        return "the board ends there"
    for other, said in _obstacles(world, bookings, thing, way, cause).items():
        if said == PUSH and other not in piece and not bookings.can_go(bookings.ahead(other, way, "pushed"), way):
            further = _reason(world, bookings, other, way, "pushed", depth + 1) if depth < _LONGEST_CHAIN else "so on"
            return f"it pushes {described(world, other)}, and {further}"
    return ""
