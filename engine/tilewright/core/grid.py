"""Distances, paths and fields of view. All are in whole numbers, and so the same on every platform."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from heapq import heappop, heappush
from itertools import count
from typing import Any

from tilewright.core.components import GridPos
from tilewright.core.geometry import Cell, Grid
from tilewright.core.world import World

Test = Callable[[int, int], object]
Cost = Callable[[int, int], float]


def neighbours(world: World, cell: Cell | GridPos) -> list[Cell]:
    """The cells beside this one that are on the map: four, or six on hexagons."""
    return [near for near in world.grid.beside(_cell(cell)) if world.inside(*near)]


def steps_between(world: World, start: Cell | GridPos, end: Cell | GridPos) -> int:
    """The fewest steps between two cells, if nothing were in the way."""
    return world.grid.steps(_cell(start), _cell(end))


def distances(
    world: World, goals: Iterable[Cell | GridPos], blocked: Test, cost: Cost | None = None, limit: float | None = None
) -> dict[Cell, Any]:
    """From each cell that can be reached to its steps from the nearest goal. A goal may be blocked.

    `cost(x, y)` is the price of entering a cell, counted outward from the goals. Cells that cost more than `limit` in
    all are left out.
    """
    starts = [cell for cell in map(_cell, goals) if world.inside(*cell)]
    most = math.inf if limit is None else limit
    if cost is None:
        return _by_steps(world, starts, blocked, most)
    return _by_cost(world, starts, blocked, cost, most)[0]


def path(
    world: World, start: Cell | GridPos, goal: Cell | GridPos, blocked: Test, cost: Cost | None = None
) -> list[Cell] | None:
    """The cells of a cheapest way, after `start` and up to `goal`; None if there is none. Either end may be blocked."""
    first, last = _cell(start), _cell(goal)
    if not world.inside(*first) or not world.inside(*last):
        return None
    if cost is not None:
        _, came_from = _by_cost(world, [first], lambda x, y: (x, y) != last and blocked(x, y), cost, math.inf)
        return _traced(came_from, first, last)
    steps = _by_steps(world, [last], lambda x, y: (x, y) != first and blocked(x, y), math.inf)
    if first not in steps:
        return None
    here, way = first, []
    while steps[here]:
        here = next(near for near in world.grid.beside(here) if steps.get(near) == steps[here] - 1)
        way.append(here)
    return way


def visible(world: World, origin: Cell | GridPos, radius: float, opaque: Test) -> set[Cell]:
    """The cells seen from there, opaque ones included. If one open cell sees another, the other sees it.

    On hexagons the radius is in steps. On other grids it is that of a circle.
    """
    grid = world.grid
    x, y = grid.straightened(_cell(origin))

    def is_wall(dx: int, dy: int) -> bool:
        cell = grid.unstraightened((x + dx, y + dy))
        return not world.inside(*cell) or bool(opaque(*cell))

    reach = min(radius, world.width + world.height)
    cast = _seen_on_hexagons if grid.is_hexagonal else _seen_on_squares
    cells = (grid.unstraightened((x + dx, y + dy)) for dx, dy in [(0, 0), *cast(grid, reach, is_wall)])
    return {cell for cell in cells if world.inside(*cell)}


def _by_steps(world: World, starts: list[Cell], blocked: Test, most: float) -> dict[Cell, int]:
    steps = dict.fromkeys(starts, 0)
    queue, beside, width, height = deque(steps), world.grid.beside, world.width, world.height
    while queue:
        cell = queue.popleft()
        further = steps[cell] + 1
        if further > most:
            break
        for near in beside(cell):
            x, y = near
            if near not in steps and 0 <= x < width and 0 <= y < height and not blocked(x, y):
                steps[near] = further
                queue.append(near)
    return steps


def _by_cost(
    world: World, starts: list[Cell], blocked: Test, cost: Cost, most: float
) -> tuple[dict[Cell, float], dict[Cell, Cell]]:
    """Dijkstra's search: each cell's total cost, and the cell that it is entered from.

    A cell costs the same from every side, so the first way that is found to it is a cheapest one.
    """
    totals: dict[Cell, float] = dict.fromkeys(starts, 0)
    came_from: dict[Cell, Cell] = {}
    order = count()
    frontier: list[tuple[float, int, Cell]] = [(0, next(order), cell) for cell in totals]
    while frontier:
        so_far, _, cell = heappop(frontier)
        for near in neighbours(world, cell):
            if near in totals or blocked(*near):
                continue
            price = cost(*near)
            if not price >= 0:
                raise ValueError(f"cost{near} is {price!r}, and a cell must cost 0 or more")
            if so_far + price <= most and price < math.inf:
                totals[near], came_from[near] = so_far + price, cell
                heappush(frontier, (totals[near], next(order), near))
    return totals, came_from


def _traced(came_from: dict[Cell, Cell], first: Cell, last: Cell) -> list[Cell] | None:
    way = []
    while last != first:
        if last not in came_from:
            return None
        way.append(last)
        last = came_from[last]
    return way[::-1]


def _seen_on_squares(grid: Grid, radius: float, is_wall: Test) -> Iterable[Cell]:
    """Symmetric shadowcasting: a quarter at a time, row by row outward, between two slopes that are each a fraction."""
    for dx, dy in grid.ways:
        rows = [(1, (-1, 1), (1, 1))]
        while rows:
            depth, low, high = rows.pop()
            if depth > radius:
                continue
            was_wall = None
            first = (2 * depth * low[0] + low[1]) // (2 * low[1])
            for column in range(first, -((high[1] - 2 * depth * high[0]) // (2 * high[1])) + 1):
                offset = dx * depth + dy * column, dy * depth + dx * column
                wall = is_wall(*offset)
                middle_in_view = depth * low[0] <= column * low[1] and column * high[1] <= depth * high[0]
                if (wall or middle_in_view) and depth**2 + column**2 <= radius**2:
                    yield offset
                if was_wall and not wall:
                    low = 2 * column - 1, 2 * depth
                elif wall and was_wall is False:
                    rows.append((depth + 1, low, (2 * column - 1, 2 * depth)))
                was_wall = wall
            if was_wall is False:
                rows.append((depth + 1, low, high))


def _seen_on_hexagons(grid: Grid, radius: float, is_wall: Test) -> Iterable[Cell]:
    """A cell is seen if the line to its middle is clear. A line along an edge may pass on either side of it."""
    reach = math.floor(radius)
    for dx in range(-reach, reach + 1):
        for dy in range(max(-reach, -reach - dx), min(reach, reach - dx) + 1):
            if any(not any(is_wall(*cell) for cell in _hexagons_between(dx, dy, lean)) for lean in (1, -1)):
                yield dx, dy


def _hexagons_between(dx: int, dy: int, lean: int) -> Iterable[Cell]:
    """The cells on the line from (0, 0) to this one, without its ends. `lean` moves the line a hair to one side."""
    length = max(abs(dx), abs(dy), abs(dx + dy))
    unit = 16 * length  # places are in sixteenths of a step along the line, so that all sums are whole
    for step in range(1, length):
        place = 16 * step * dx + lean, 16 * step * dy + 2 * lean, -16 * step * (dx + dy) - 3 * lean
        nearest = [(part + unit // 2) // unit for part in place]
        errors = [abs(whole * unit - part) for whole, part in zip(nearest, place, strict=True)]
        nearest[errors.index(max(errors))] -= sum(nearest)  # a cell's three coordinates add up to 0
        yield nearest[0], nearest[1]


def _cell(place: Cell | GridPos) -> Cell:
    return (place.x, place.y) if isinstance(place, GridPos) else (place[0], place[1])
