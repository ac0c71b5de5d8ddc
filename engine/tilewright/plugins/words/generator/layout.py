"""Lays an idea out: as small as can be, to try it; or as a level, with a sentence for the player to finish."""

import math
from collections.abc import Collection, Sequence
from functools import partial
from typing import Any, NamedTuple

from tilewright.core.dice import Dice
from tilewright.core.geometry import Cell
from tilewright.levels.model import CLOCKWISE
from tilewright.plugins.words.generator.ideas import WALL, Idea
from tilewright.plugins.words.language.meaning import BLOCK

_WAYS = ((1, 0), (0, 1), (-1, 0), (0, -1))
_MOVING = ("move", "auto", "shift", "facing", "turn")

Things = dict[Cell, Any]


class Layout(NamedTuple):
    things: Things
    rules: tuple[str, ...]
    """The rules that no blocks spell."""

    def document(self) -> dict[str, Any]:
        xs, ys = (range(min(line), max(line) + 1) for line in zip(*self.things, strict=True))
        return {"rules": list(self.rules), "map": [[self.things.get((x, y)) for x in xs] for y in ys]}


class Rooms(NamedTuple):
    """Already turned."""

    floors: list[list[Cell]]
    gates: list[Cell]
    walls: list[Cell]


def smallest(idea: Idea) -> Layout:
    """Each room is three cells by two, with its tool in line with its gate."""
    rooms = _rooms([(3, 2, 0)] * (idea.rooms - 1) + [(2, 2, 0)], [0] * idea.rooms, idea.turn)
    things: Things = dict.fromkeys(rooms.walls, WALL)
    for one in idea.things:
        floor, last = rooms.floors[one.room], one.room == idea.rooms - 1
        spots = {"hero": floor[0], "tool": floor[1], "goal": floor[-1], "far": floor[1] if last else floor[-2]}
        things[rooms.gates[one.room] if one.role == "gate" else spots[one.role]] = _placed(one.noun, idea)
    return Layout(things, idea.rules)


class Candidate(NamedTuple):
    """A level whose sentence is still whole, and the same with a block or two of it lying about."""

    whole: Layout
    broken: Layout
    gap: Layout
    """With those blocks gone."""
    places: int
    """About how many ways they can lie."""
    pushes: int
    """The fewest that bring them home."""


def roomy(idea: Idea, dice: Dice, *, busy: bool, longer: bool) -> Candidate | None:
    """Every state must be seen later. So where the idea is `busy` with things that move, the rooms are small."""
    key = dice.choice(idea.keys)
    words, two_loose = key.split(), not busy and dice.chance(0.5)
    apart = idea.rooms > 2 or dice.chance(0.8 if longer else 0.4 * busy)
    if apart:  # the blocks get a room of their own
        idea = idea._replace(things=tuple(one._replace(room=one.room + (one.role != "hero")) for one in idea.things))
    long, short = (4, 4) if busy or two_loose else (5 + dice.below(2), 4 + dice.below(2))
    long = max(long, len(words) + 1)
    sizes = [(long, short) if dice.chance(0.5) else (short, long)]
    sizes += [(3, 2)] * (idea.rooms - 2) + [(2 + dice.below(3), 2 + dice.below(2))]
    tops = [0, *(dice.below(sizes[0][1] - 1) for _ in sizes[1:])]
    tops = [min(top, sizes[0][1] - height) for top, (_, height) in zip(tops, sizes, strict=True)]
    doors = [
        dice.choice(range(max(a, b), min(a + one[1], b + other[1])) or [a])
        for a, b, one, other in zip(tops, tops[1:], sizes, sizes[1:], strict=False)
    ]
    rooms = _rooms([(*size, top) for size, top in zip(sizes, tops, strict=True)], doors, idea.turn)
    things: Things = dict.fromkeys(rooms.walls, WALL)
    ahead = _WAYS[idea.turn]
    lane = [(x + ahead[0] * step, y + ahead[1] * step) for x, y in rooms.gates for step in (-1, 1)]
    runs = [run for run in _runs(rooms.floors[0], len(words)) if not set(run) & set(lane)]
    if not runs:
        return None
    run = dice.choice(runs)
    spelt = dict(zip(run, (BLOCK + word for word in words), strict=True))
    free = [[cell for cell in floor if cell not in spelt and cell not in lane] for floor in rooms.floors]

    def take(room: int, wanted: Collection[Cell] = ()) -> Cell:
        cell = dice.choice([one for one in free[room] if one in wanted] or free[room])
        free[room].remove(cell)
        return cell

    inner = [_inner(floor) for floor in rooms.floors]
    for one in idea.things:
        if one.role == "gate":
            things[rooms.gates[one.room]] = _placed(one.noun, idea)
        elif not free[one.room]:
            return None
        else:
            x, y = rooms.gates[min(one.room, len(rooms.gates) - 1)]
            in_line = [(x + ahead[0] * step, y + ahead[1] * step) for step in range(-6, 7)]
            far_end = sorted(free[one.room], key=partial(_apart, (x, y)))[-2:]
            tool = in_line if apart or _has_way(one.noun, idea) or dice.chance(0.3) else inner[one.room]
            things[take(one.room, {"tool": tool, "far": in_line, "goal": far_end}.get(one.role, ()))] = _placed(
                one.noun, idea
            )
    loose = sorted(run, key=lambda cell: len(_beside(cell, rooms.floors[0])) + (cell in (run[0], run[-1])))
    loose = loose[-2:] if two_loose else loose[-1:]
    if len(free[0]) < len(loose) + 5:
        return None
    homes = {take(0, [one for one in inner[0] if _apart(one, cell) > 2] or inner[0]): cell for cell in loose}
    walls, more_if_large = dice.below(2), 1 + dice.below(2)
    if long * short > 16:
        walls += more_if_large
    things |= {take(0): WALL for _ in range(walls)}
    rules = tuple(rule for rule in idea.rules if rule != key)
    gap = things | {cell: name for cell, name in spelt.items() if cell not in loose}
    return Candidate(
        Layout(things | spelt, rules),
        Layout(gap | {cell: spelt[home] for cell, home in homes.items()}, rules),
        Layout(gap, rules),
        math.comb(len(free[0]) + 2 * len(loose) + 2, len(loose)),
        sum(map(_apart, homes, homes.values())),
    )


def with_plaques(layout: Layout) -> Layout:
    """The fixed rules are spelt outside the walls too, as far as there is room, and then need not be fixed."""
    xs, ys = zip(*layout.things, strict=True)
    left, top, right, bottom = min(xs), min(ys), max(xs), max(ys)
    things, hidden = dict(layout.things), f"{WALL} is stop"
    rules = [rule for rule in layout.rules if rule != hidden]
    if bottom - top > right - left:
        slots = [(right + 2, y, 5) for y in range(top + 1, bottom, 2)]
    else:
        slots = [(left, y, right - left + 1) for y in (top - 1, bottom + 1)]
    for x, y, width in slots:
        line: list[str] = []
        for rule in [*rules]:
            if len(line) + len(rule.split()) <= width and not (line and width == 5):
                line += [*rule.split(), ""]
                rules.remove(rule)
        start = x if width == 5 else x + (width - len(line) + 1) // 2
        things |= {(start + at, y): BLOCK + word for at, word in enumerate(line) if word}
    return Layout(things, (*rules, hidden))


def _rooms(sizes: Sequence[tuple[int, int, int]], doors: Sequence[int], turn: int) -> Rooms:
    """Each size is a width, a height and the top row."""

    def turned(x: int, y: int) -> Cell:
        return ((x, y), (y, x), (-x, y), (y, -x))[turn]

    floors, gates, x = [], [], 0
    for (width, height, top), door in zip(sizes, [*doors, 0], strict=False):
        floors.append([turned(x + across, top + down) for down in range(height) for across in range(width)])
        x = x + width + 1
        gates.append(turned(x - 1, door))
    inside = {*gates[:-1], *(cell for floor in floors for cell in floor)}
    around = {(x + dx, y + dy) for x, y in inside for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
    return Rooms(floors, gates[:-1], sorted(around - inside))


def _runs(floor: Sequence[Cell], length: int) -> list[list[Cell]]:
    """Where a sentence can lie so that it stays put: along a wall, from a corner."""
    runs = [[(x + dx * at, y + dy * at) for at in range(length)] for x, y in floor for dx, dy in _WAYS[:2]]
    sides = [[len(_beside(cell, floor)) for cell in run] for run in runs]
    return [
        run
        for run, free in zip(runs, sides, strict=True)
        if set(run) <= set(floor) and max(free) < 4 and free.count(2) == 1
    ]


def _beside(cell: Cell, floor: Sequence[Cell]) -> list[Cell]:
    return [near for dx, dy in _WAYS if (near := (cell[0] + dx, cell[1] + dy)) in floor]


def _apart(one: Cell, other: Cell) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def _inner(floor: Sequence[Cell]) -> list[Cell]:
    return [cell for cell in floor if len(_beside(cell, floor)) == 4]


def _has_way(noun: str, idea: Idea) -> bool:
    return any(words[0] == noun and set(words) & set(_MOVING) for words in map(str.split, idea.rules))


def _placed(noun: str, idea: Idea) -> Any:
    return {"name": noun, "facing": CLOCKWISE[idea.turn]} if idea.turn and _has_way(noun, idea) else noun
