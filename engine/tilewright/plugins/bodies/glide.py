"""The two commonest things that a body does in a tick, done quickly: run along terrain, and fly clear of it.

The results are those of `physics` to the last bit.
"""

from collections.abc import Sequence
from functools import lru_cache
from math import floor

from tilewright.core.components import Body, GridPos
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.plugins.bodies.boxes import HAIR, ROUNDER
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.sweep import Space

Row = tuple[int, Body, Velocity, Weight]

_CLEAR = 1e-6
_FLOOR = 1
"""The cell and the two beside it are empty, and the three below them are solid."""
_AIR = 2
"""The cell and the two beside it are empty, and so are the six below them."""
_ONE_IF_SOLID = bytes([0, *[1] * 255])


def glide(space: Space, bodies: Sequence[Row], pull: float, fastest: float) -> list[Row]:
    """For a world in which only terrain is solid. Returns the bodies that it has left alone.

    This is one long loop, with its constants in local names, because a call for each body would double its cost.
    """
    put, cells, width, rest = space.world.put, space.cells, space.world.width, []
    rate, rounder, last_column, last_row = float(TICKS_PER_SECOND), ROUNDER, width - 1.0, space.world.height - 2.0
    if min(pull, fastest) / (2 * rate) + rounder - rounder <= 0:  # so weak a pull would not keep a body on the ground
        return list(bodies)
    surroundings = _surroundings(cells, width)
    for row in bodies:
        thing, body, velocity, weight = row
        x, y, speed = body.x + 0.5, body.y, velocity.dy
        dx = velocity.dx / rate + rounder - rounder
        if not (body.h == 1.0 and body.w <= 1.0 and -0.4 < dx < 0.4 and 1.0 < x < last_column and 1.0 <= y <= last_row):
            rest.append(row)
            continue
        column, line = floor(x), floor(y)
        around = surroundings[line * width + column]
        if speed == 0.0 and y == line and not weight.aloft:
            if around != _FLOOR and not _can_run(cells, width, line * width, x + dx, body.w, dx):
                rest.append(row)
                continue
            body.x += dx
            if floor(body.x + 0.5) != column:
                put(thing, GridPos(floor(body.x + 0.5), line))
            continue
        falls = speed + pull if speed + pull < fastest else fastest
        dy = (speed + falls) / (2.0 * rate) + rounder - rounder
        is_clear = (around == _AIR and 0.0 < dy < 0.9) or _can_fly(cells, width, x + dx, y, body.w, dx, dy)
        if not is_clear or y + dy >= last_row:
            rest.append(row)
            continue
        body.x += dx
        body.y, velocity.dy = y + dy, falls
        if weight.aloft < TICKS_PER_SECOND:
            weight.aloft += 1
        line = floor(y + dy + 0.5)
        if floor(body.x + 0.5) != column or line != floor(y + 0.5):
            put(thing, GridPos(floor(body.x + 0.5), line))
    return rest


def _can_run(cells: bytes, width: int, start: int, middle: float, w: float, dx: float) -> bool:
    """Whether a body whose middle comes to this place, in the row that begins at `start`, has room and a floor."""
    left, right = middle - (w * 0.5 - HAIR), middle + (w * 0.5 - HAIR)
    if cells[start + floor(right + _CLEAR if dx > 0.0 else left - _CLEAR)]:
        return False
    return cells[start + width + floor(left)] != 0 or cells[start + width + floor(right)] != 0


def _can_fly(cells: bytes, width: int, middle: float, y: float, w: float, dx: float, dy: float) -> bool:
    """Whether a body whose middle comes to this place meets no terrain on its way from `y`."""
    if not -0.9 < dy < 0.9:
        return False
    left, right = middle - (w * 0.5 - HAIR), middle + (w * 0.5 - HAIR)
    ahead = floor(y) * width + floor(right + _CLEAR if dx > 0.0 else left - _CLEAR)
    edge = floor(y + dy + 1.0 + _CLEAR if dy > 0.0 else y + dy - _CLEAR) * width
    if edge >= len(cells):
        return False
    return not (cells[ahead] or cells[ahead + width] or cells[edge + floor(left)] or cells[edge + floor(right)])


@lru_cache(maxsize=4)
def _surroundings(cells: bytes, width: int) -> bytes:
    """For each cell, `_FLOOR` or `_AIR` if a body there needs no closer look, and otherwise 0.

    All cells are worked out together, as the bytes of one large number.
    """
    solid = int.from_bytes(cells.translate(_ONE_IF_SOLID), "little")
    empty = solid ^ int.from_bytes(b"\1" * len(cells), "little")
    three_solid, three_empty = (ones & ones << 8 & ones >> 8 for ones in (solid, empty))
    row = 8 * width
    on_floor = three_empty & three_solid >> row
    in_air = three_empty & three_empty >> row & three_empty >> 2 * row
    return (on_floor * _FLOOR + in_air * _AIR).to_bytes(len(cells), "little")
