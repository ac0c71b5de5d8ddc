"""Thousands of things of one kind as one component of numpy columns, which systems change all at once."""

import base64
from collections.abc import Iterable
from hashlib import blake2b
from typing import Any, Self

import msgspec
import numpy as np
from numpy.typing import ArrayLike, NDArray

from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.state import Packed
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import box_of

Column = NDArray[Any]
"""The type of a crowd's field: a numpy array with one value for each member."""
Mask = NDArray[np.bool_]

_STORED = {float: "<f4", int: "<i4", bool: "?"}


def column(kind: type = float) -> Any:
    """The default of a crowd's field: 32-bit `float` or `int`, or `bool`."""
    return msgspec.field(default_factory=lambda: np.zeros(0, _STORED[kind]))


class Crowd(Packed, eq=False):
    """Subclass it. Each member is a point, placed as a `Body` is, with a speed in cells a second.

    A column keeps its type and its length: what is assigned to one is copied into it.
    """

    x: Column = column()
    """Each member's place across, in cells."""
    y: Column = column()
    """Each member's place down, in cells."""
    dx: Column = column()
    """Each member's speed to the right."""
    dy: Column = column()
    """Each member's speed downward."""
    frame: Column = column(int)
    """Which of its art's frames it shows."""

    def __len__(self) -> int:
        return len(self.x)

    def __bool__(self) -> bool:
        return True

    def __setattr__(self, name: str, values: Any) -> None:
        own = getattr(self, name)
        if own is not values:
            own[...] = values

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            map(np.array_equal, self._columns().values(), other._columns().values())
        )

    def __ne__(self, other: object) -> bool:
        return not self == other

    def __copy__(self) -> Self:
        return type(self)(**{name: values.copy() for name, values in self._columns().items()})

    def __repr__(self) -> str:
        digest = blake2b(b"".join(values.tobytes() for values in self._columns().values()), digest_size=16)
        return f"<{type(self).__name__} of {len(self)}: {digest.hexdigest()}>"

    def add(self, **columns: ArrayLike) -> None:
        """New members, after the others. A single value goes to each of them, and a column that is not named gets 0."""
        unknown = columns.keys() - {*self.__struct_fields__}
        if unknown:
            raise TypeError(
                f"{type(self).__name__} has no column {min(unknown)!r}; it has {', '.join(self.__struct_fields__)}"
            )
        shape = np.broadcast_shapes((1,), *map(np.shape, columns.values()))
        for name, values in self._columns().items():
            new = np.broadcast_to(columns.get(name, 0), shape).astype(values.dtype).ravel()
            msgspec.structs.force_setattr(self, name, np.concatenate([values, new]))

    def remove(self, which: ArrayLike) -> None:
        """By a mask, or by their indexes. The others keep their order."""
        if np.size(which):
            kept = np.ones(len(self), bool)
            kept[np.asarray(which)] = False
            for name, values in self._columns().items() if not kept.all() else ():
                msgspec.structs.force_setattr(self, name, values[kept])

    def move(self) -> None:
        """For one tick, through everything."""
        self.x += self.dx * np.float32(1 / TICKS_PER_SECOND)
        self.y += self.dy * np.float32(1 / TICKS_PER_SECOND)

    def cells(self) -> tuple[Column, Column]:
        """The column and the row that each is in."""
        return np.floor(self.x + 0.5).astype(np.int32), np.floor(self.y + 0.5).astype(np.int32)

    def outside(self, world: World) -> Mask:
        """A mask of the members that are off the board."""
        return ~_inside(world, *self.cells())

    def in_terrain(self, world: World) -> Mask:
        """A mask of the members that are in a cell of terrain."""
        cells = np.frombuffer(world.terrain.cells, np.uint8) if world.terrain else None
        return np.zeros(len(self), bool) if cells is None else _looked_up(world, cells, *self.cells())

    def hits(self, world: World, things: Iterable[int], radius: float = 0) -> dict[int, Column]:
        """For each of these things that any is in, their indexes. A member is a square, `radius` from its middle.

        Things come in reading order, and a member counts only for the first that it is in.
        """
        boxes = sorted(((box_of(world, thing), thing) for thing in things), key=lambda one: (one[0].top, one[0]))
        if not boxes:
            return {}
        edges = np.array([box for box, _ in boxes]) + radius * np.array([-1, -1, 1, 1])
        covered = np.zeros((world.height, world.width), bool)
        for left, top, right, bottom in np.floor(edges).clip(0).astype(int).tolist():
            covered[top : bottom + 1, left : right + 1] = True
        near = np.flatnonzero(_looked_up(world, covered.ravel(), *self.cells()))
        x, y = self.x[near, None] + 0.5, self.y[near, None] + 0.5
        inside = (edges[:, 0] <= x) & (x < edges[:, 2]) & (edges[:, 1] <= y) & (y < edges[:, 3])
        hit = inside.any(axis=1)
        members, firsts = near[hit], inside.argmax(axis=1)[hit]
        return {boxes[first][1]: members[firsts == first] for first in sorted({*firsts.tolist()})}

    def packed(self) -> dict[str, object]:
        """A column of zeros is left out, so that adding one changes no save and no hash."""
        columns = {name: values for name, values in self._columns().items() if values.any()}
        return {
            "#": len(self),
            **{name: base64.b64encode(values.tobytes()).decode() for name, values in columns.items()},
        }

    @classmethod
    def unpacked(cls, fields: dict[str, Any]) -> Self:
        try:
            columns = {
                name: np.frombuffer(base64.b64decode(fields[name]), empty.dtype).reshape(fields["#"]).copy()
                if name in fields
                else np.zeros(fields["#"], empty.dtype)
                for name, empty in cls()._columns().items()
            }
        except (KeyError, TypeError, ValueError, MemoryError) as error:
            raise msgspec.ValidationError(f"its columns are damaged ({error})") from None
        return cls(**columns)

    @classmethod
    def column_types(cls) -> dict[str, str]:
        return {name: values.dtype.str for name, values in cls()._columns().items()}

    def _columns(self) -> dict[str, Column]:
        return {name: getattr(self, name) for name in self.__struct_fields__}


def directions(turns: ArrayLike) -> tuple[Column, Column]:
    """Across and down, for angles in whole turns clockwise from the right.

    By a polynomial, since `sin` and `cos` differ in their last digit between machines.
    """

    def sine(turn: Column) -> Column:
        angle = (abs((turn - 0.25) % 1 - 0.5) - 0.25) * (2 * np.pi)
        square = angle * angle
        found: Column = angle * (
            1 - square / 6 * (1 - square / 20 * (1 - square / 42 * (1 - square / 72 * (1 - square / 110))))
        )
        return found

    return sine(np.asarray(turns, float) + 0.25), sine(np.asarray(turns, float))


def uniform(world: World, count: int, low: float = 0, high: float = 1) -> Column:
    """So many random numbers, from one draw of the world's generator."""
    bits = np.uint64(world.random.below(2**64)) + np.arange(1, count + 1, dtype=np.uint64) * np.uint64(
        0x9E3779B97F4A7C15
    )
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    found: Column = low + (high - low) * ((bits >> np.uint64(40)) / 2**24)
    return found


def _inside(world: World, x: Column, y: Column) -> Mask:
    return (x >= 0) & (x < world.width) & (y >= 0) & (y < world.height)


def _looked_up(world: World, cells: Column, x: Column, y: Column) -> Mask:
    found: Mask = _inside(world, x, y) & (cells.take(y * world.width + x, mode="clip") != 0)
    return found
