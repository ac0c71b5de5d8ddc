"""The placements that a piece can really get to, one action a tick, with gravity acting all the while."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from tilewright.systems import SOFT_FACTOR
from tilewright_games.tetris.bot.stack import Well
from tilewright_games.tetris.moves import TURNS
from tilewright_games.tetris.shapes import Cell, Shape

Pose = tuple[int, int, int]
"""A piece's state, and the x and row of the bottom left of its cells."""


class Route(NamedTuple):
    """How a pose is reached: by `action` from the end of the route `before`."""

    pose: Pose
    action: str = ""
    before: "Route | None" = None
    length: int = 0
    owed: float = 0
    """The part of a row that gravity has still to take."""

    def steps(self) -> list["Route"]:
        return [*self.before.steps(), self] if self.before else []


class Mover:
    """One shape in one well."""

    def __init__(self, well: Well, shape: Shape) -> None:
        self._well = well
        corners = [(min(x for x, _ in cells), max(y for _, y in cells)) for cells in shape.states]
        outlines = [
            [(x - left, low - y) for x, y in cells] for cells, (left, low) in zip(shape.states, corners, strict=True)
        ]
        self._masks = [well.bits(cells) for cells in outlines]
        self._limits = [
            (well.width - max(x for x, _ in cells), well.rows - max(y for _, y in cells)) for cells in outlines
        ]
        self._kicks = {
            (start, end): [
                (corners[end][0] - corners[start][0] + dx, corners[start][1] - corners[end][1] - dy) for dx, dy in kicks
            ]
            for (start, end), kicks in shape.kicks.items()
        }
        self._entry = pose_of(well, shape.entry(well.width), 0)

    def bits(self, pose: Pose) -> int:
        return self._masks[pose[0]] << pose[2] * self._well.stride + pose[1]

    def entry(self, stack: int) -> Pose | None:
        """Where it would come in; None if it has no room."""
        return self._fallen(stack, self._entry, 1) if self._fits(stack, self._entry) else None

    def landings(self, stack: int, start: Route, gravity: float, longest: int) -> dict[int, Route]:
        """For each place in which a hard drop can leave it, the shortest route to that drop."""
        routes, seen, found = [start], {start.pose}, dict[int, Route]()
        for route in routes:
            landed = self._fallen(stack, route.pose, self._well.rows)
            found.setdefault(self.bits(landed), route)
            if route.length < longest:
                rows, owed = divmod(route.owed + gravity + 1e-9, 1)
                options = [
                    (action, self._fallen(stack, pose, int(rows)), owed)
                    for action, pose in self._moves(stack, route.pose)
                ]
                for action, pose, left_owing in (*options, ("soft", landed, _owed_after_soft(route, landed, gravity))):
                    if pose not in seen:
                        seen.add(pose)
                        routes.append(Route(pose, action, route, route.length + 1, left_owing))
        return found

    def _moves(self, stack: int, pose: Pose) -> Iterator[tuple[str, Pose]]:
        state, x, row = pose
        for action, turn in TURNS.items():
            turned = (state + turn) % 4
            for dx, up in self._kicks[state, turned]:
                kicked = (turned, x + dx, row + up)
                if self._fits(stack, kicked):
                    yield action, kicked
                    break
        for action, dx in (("left", -1), ("right", 1)):
            moved = (state, x + dx, row)
            if self._fits(stack, moved):
                yield action, moved

    def _fits(self, stack: int, pose: Pose) -> bool:
        state, x, row = pose
        columns, rows = self._limits[state]
        return 0 <= x < columns and 1 <= row <= rows and not stack >> row * self._well.stride + x & self._masks[state]

    def _fallen(self, stack: int, pose: Pose, most: int) -> Pose:
        state, x, row = pose
        stride, mask, lowest = self._well.stride, self._masks[state] << x, max(1, row - most)
        row = max(lowest, min(row, stack.bit_length() // stride + 1))  # the air above the stack needs no checks
        while row > lowest and not stack >> (row - 1) * stride & mask:
            row -= 1
        return state, x, row


def _owed_after_soft(route: Route, landed: Pose, gravity: float) -> float:
    """What gravity has in hand once `soft` has been tapped all the way down."""
    owed, left = route.owed, route.pose[2] - landed[2]
    while left > 0:
        rows, owed = divmod(owed + SOFT_FACTOR * gravity, 1)
        left, owed = left - max(1, int(rows)), owed if rows else 0
    return owed


@lru_cache(maxsize=128)
def mover(well: Well, shape: Shape) -> Mover:
    return Mover(well, shape)


def pose_of(well: Well, cells: list[Cell], state: int) -> Pose:
    return state, min(x for x, _ in cells), well.height - max(y for _, y in cells)
