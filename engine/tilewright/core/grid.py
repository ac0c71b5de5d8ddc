"""Distances, paths and fields of view. All are in whole numbers, and so the same on every platform."""

from collections import deque
from collections.abc import Callable, Iterable

from tilewright.core.components import GridPos
from tilewright.core.world import World

Cell = tuple[int, int]
Test = Callable[[int, int], object]

_WAYS = ((1, 0), (-1, 0), (0, 1), (0, -1))


def distances(world: World, goals: Iterable[Cell | GridPos], blocked: Test) -> dict[Cell, int]:
    """From each cell that can be reached to its steps from the nearest goal, four ways. A goal may be blocked."""
    steps = {cell: 0 for cell in map(_cell, goals) if world.inside(*cell)}
    queue = deque(steps)
    while queue:
        x, y = queue.popleft()
        for dx, dy in _WAYS:
            near = (x + dx, y + dy)
            if near not in steps and world.inside(*near) and not blocked(*near):
                steps[near] = steps[x, y] + 1
                queue.append(near)
    return steps


def path(world: World, start: Cell | GridPos, goal: Cell | GridPos, blocked: Test) -> list[Cell] | None:
    """The cells of a shortest way, after `start` and up to `goal`; None if there is none. Either end may be blocked."""
    here = first = _cell(start)
    steps, way = distances(world, [goal], lambda x, y: (x, y) != first and blocked(x, y)), list[Cell]()
    if here not in steps:
        return None
    while steps[here]:
        nears = [(here[0] + dx, here[1] + dy) for dx, dy in _WAYS]
        here = next(near for near in nears if steps.get(near) == steps[here] - 1)
        way.append(here)
    return way


def visible(world: World, origin: Cell | GridPos, radius: float, opaque: Test) -> set[Cell]:
    """The cells seen from there, opaque ones included. If one open cell sees another, the other sees it."""
    x, y = _cell(origin)
    seen = {(x, y)} if world.inside(x, y) else set()
    for dx, dy in _WAYS:
        # A quarter at a time, row by row outward, between two slopes that are each a fraction.
        rows = [(1, (-1, 1), (1, 1))]
        while rows:
            depth, low, high = rows.pop()
            if depth > radius:
                continue
            was_wall = None
            first = (2 * depth * low[0] + low[1]) // (2 * low[1])
            for column in range(first, -((high[1] - 2 * depth * high[0]) // (2 * high[1])) + 1):
                cell = x + dx * depth + dy * column, y + dy * depth + dx * column
                inside = world.inside(*cell)
                wall = not inside or bool(opaque(*cell))
                middle_in_view = depth * low[0] <= column * low[1] and column * high[1] <= depth * high[0]
                if inside and (wall or middle_in_view) and depth**2 + column**2 <= radius**2:
                    seen.add(cell)
                if was_wall and not wall:
                    low = 2 * column - 1, 2 * depth
                elif wall and was_wall is False:
                    rows.append((depth + 1, low, (2 * column - 1, 2 * depth)))
                was_wall = wall
            if was_wall is False:
                rows.append((depth + 1, low, high))
    return seen


def _cell(place: Cell | GridPos) -> Cell:
    return (place.x, place.y) if isinstance(place, GridPos) else (place[0], place[1])
