"""Where a word looks: some cells about a thing, the thing itself, or the whole board."""

from collections.abc import Iterable, Iterator
from typing import Annotated, Literal

import msgspec

from tilewright.core.components import FACINGS, Facing

Offset = Annotated[int, msgspec.Meta(ge=-64, le=64)]


class Area(msgspec.Struct, kw_only=True, frozen=True, forbid_unknown_fields=True):
    cells: Annotated[tuple[tuple[Offset, Offset], ...], msgspec.Meta(max_length=1024)] = ()
    """Each cell as [x, y], counted from the thing's own cell."""
    turned: bool = False
    """The cells turn with the thing, so that [1, 0] is the cell ahead."""
    onward: bool = False
    """Each offset is repeated, as far as the board's edge."""
    everywhere: bool = False
    itself: bool = False
    """The thing may find itself."""
    reach: Annotated[int, msgspec.Meta(ge=0, le=1024)] = 0
    """If not 0, how often `onward` uses each offset."""
    until: str = ""
    """An `onward` line ends in the first cell with this: `anything`, `solid`, or a word."""
    turn_at: str = ""
    """An `onward` line goes on the way that a thing with this word faces, and passes over that thing."""
    only: Literal["solid", "terrain", "alike"] | None = None
    faces: Literal["left", "right", "up", "down", "same", "opposite", "toward", "away"] | None = None
    """Only things that face so, taken from the thing that looks."""
    pressed: bool = False
    """A free body sees a neighbouring cell only while it is up against it."""

    @property
    def is_plain(self) -> bool:
        """What is seen depends only on which things are in these cells."""
        return not (self.until or self.turn_at or self.only or self.faces or self.pressed)

    def offsets(self, way: Facing | None) -> Iterable[tuple[int, int]]:
        """A thing that faces no way has none that turn."""
        if not self.turned:
            return self.cells
        return [(dx * way.dx - dy * way.dy, dx * way.dy + dy * way.dx) for dx, dy in self.cells] if way else ()

    def around(self, x: int, y: int, way: Facing | None, width: int, height: int) -> Iterator[tuple[int, int]]:
        """Some may be off the board."""
        for dx, dy in self.offsets(way):
            at_x = x + dx
            at_y = y + dy
            yield at_x, at_y
            for _ in range((self.reach or width + height) - 1) if self.onward and (dx or dy) else ():
                at_x += dx
                at_y += dy
                if not (0 <= at_x < width and 0 <= at_y < height):
                    break
                yield at_x, at_y

    def inverse(self) -> "Area":
        """From a cell to those from which a thing may see it, whichever way that faces."""
        ways = FACINGS.values() if self.turned else [Facing()]
        once = Area(cells=self.cells, turned=self.turned)
        cells = {(-x, -y) for way in ways for x, y in once.around(0, 0, way, 0, 0)}
        return Area(cells=tuple(sorted(cells | {(0, 0)})), onward=self.onward)


def square(reach: int) -> Area:
    span = range(-reach, reach + 1)
    return Area(cells=tuple((x, y) for x in span for y in span))


AreaName = Literal[
    "here", "ahead", "behind", "sides", "beside", "around", "above", "below", "row", "sight", "itself", "anywhere"
]
ANYTHING, SOLID = "anything", "solid"

AREAS: dict[str, Area] = {
    "here": square(0),
    "ahead": Area(cells=((1, 0),), turned=True),
    "behind": Area(cells=((-1, 0),), turned=True),
    "sides": Area(cells=((0, -1), (0, 1)), turned=True),
    "beside": Area(cells=((1, 0), (0, -1), (-1, 0), (0, 1))),
    "around": square(1),
    "above": Area(cells=((0, -1),), onward=True),
    "below": Area(cells=((0, 1),), onward=True),
    "row": Area(cells=((-1, 0), (1, 0)), onward=True),
    "sight": Area(cells=((1, 0),), turned=True, onward=True, until=SOLID),
    "itself": Area(itself=True),
    "anywhere": Area(everywhere=True),
}

Where = AreaName | Area


def area_of(where: Where) -> Area:
    return AREAS[where] if isinstance(where, str) else where
