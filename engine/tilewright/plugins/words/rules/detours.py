"""Words that have a say in where a step ends, and in what moves with it."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright.core.components import Facing, GridPos
from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import BLOCK, DIVERT, Cause, StepRule, Term
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.meetings import applies, same_height, says_on_the_way
from tilewright.plugins.words.rules.occupants import in_board_order, noun_of, place_of
from tilewright.plugins.words.rules.properties import properties, rule_set


class Detour(NamedTuple):
    end: GridPos
    rule: StepRule


def detours(world: World, mover: int, way: Facing, cause: Cause) -> Iterator[Detour]:
    """In order of priority. A step that is led into another twin is led on, but never round in a circle."""
    pos = place_of(world, mover)
    ahead = GridPos(pos.x + way.dx, pos.y + way.dy)
    for rule, holder in says_on_the_way(world, mover, way, cause, DIVERT, ahead):
        end, passed = _end(world, rule, holder, pos, way), {holder}
        while end and rule.to == "twin":
            onward = [one for one in says_on_the_way(world, mover, way, cause, DIVERT, end) if one[0] == rule]
            if not onward or rule.role != "obstacle" or onward[0][1] in passed:
                break
            passed.add(onward[0][1])
            end = _end(world, rule, onward[0][1], pos, way)
        if end:
            yield Detour(end, rule)


def _end(world: World, rule: StepRule, holder: int, start: GridPos, way: Facing) -> GridPos | None:
    x, y = start.x + way.dx, start.y + way.dy
    if rule.to == "across":
        return None if world.inside(x, y) else GridPos(x % world.width, y % world.height)
    if rule.to == "twin":
        twin = _twin_of(world, holder, rule.word)
        return twin and GridPos(twin.x + way.dx, twin.y + way.dy)
    forward, across = rule.to if isinstance(rule.to, tuple) else (2, 0)
    return GridPos(start.x + forward * way.dx - across * way.dy, start.y + forward * way.dy + across * way.dx)


def _twin_of(world: World, holder: int, word: str) -> GridPos | None:
    """Things of one noun with this word form a ring, in the order of the board."""
    noun = noun_of(world, holder)
    ring = in_board_order(world, (thing for thing in world.having(word) if noun_of(world, thing) == noun))
    return world.place(ring[(ring.index(holder) + 1) % len(ring)]) if len(ring) > 1 and holder in ring else None


def companions(world: World, mover: int, way: Facing, cause: Cause) -> dict[int, bool]:
    """The things that go along with this step, and for each whether the step depends on it."""
    rules, found = rule_set(world), dict[int, bool]()
    judge = Judge(world, rules)
    for rule in rules.bringing if mover >= 0 else ():
        assert rule.area
        if cause not in rule.causes or (rule.role == "mover" and not _wanted_by(world, mover, rule)):
            continue
        sight = judge.sight
        near = sight.things(mover, rule.area, sight.cells(mover, rule.area, way), empties=False)
        far = (
            [one for one in world.places if one != mover and sight.admits(mover, one, rule.area)]
            if rule.area.everywhere
            else []
        )
        for thing in in_board_order(world, {one for one in (*near, *far) if one in world.places}):
            holder, other = (mover, thing) if rule.role == "mover" else (thing, mover)
            fits = any(judge.matches(other, Term(word)) for word in _wanted_by(world, holder, rule))
            is_level = not rule.same_height or same_height(properties(world, mover), properties(world, thing))
            if fits and is_level and applies(world, rule, holder, way):
                found[thing] = found.get(thing, False) or rule.binding
    return found


def piece_of(world: World, mover: int, way: Facing, cause: Cause) -> list[int]:
    """The mover, and all that it is bound to."""
    piece, known = [mover], {mover}
    for member in piece:  # it grows meanwhile
        for other, is_bound in companions(world, member, way, cause if member == mover else "brought").items():
            if is_bound and other not in known:
                known.add(other)
                piece.append(other)
    return piece


def _wanted_by(world: World, thing: int, rule: StepRule) -> tuple[str, ...]:
    """If the thing has this rule: each word that the other thing may fit, where an empty one is anything."""
    held = properties(world, thing)
    return (rule.other or "",) if rule.word in held.words else dict(held.verbs).get(BLOCK + rule.word, ())
