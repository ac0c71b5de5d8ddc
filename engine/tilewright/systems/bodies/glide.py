"""The two commonest things that a body does in a tick, done quickly: run along terrain, and fly clear of it.

The results are those of `physics` to the last bit.
"""

from collections.abc import Sequence

from tilewright.components import Body, GridPos, Velocity
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.systems.bodies.boxes import HAIR, ROUNDER
from tilewright.systems.bodies.push import Weight
from tilewright.systems.bodies.sweep import Space

Row = tuple[int, Body, Velocity, Weight]

_CLEAR = 1e-6


def glide(space: Space, bodies: Sequence[Row], pull: float, fastest: float) -> list[Row]:
    """Where only terrain is solid. Returns the bodies that it has left alone."""
    put, cells, width, rest = space.world.put, space.cells, space.world.width, []
    rate, rounder, last_column, last_row = float(TICKS_PER_SECOND), ROUNDER, width - 1.0, space.world.height - 2.0
    sinks = min(pull, fastest) / (2 * rate) + rounder - rounder > 0
    for row in bodies:
        thing, body, velocity, weight = row
        x, y, speed, half = body.x + 0.5, body.y, velocity.dy, body.w * 0.5 - HAIR
        dx = velocity.dx / rate + rounder - rounder
        if not (body.h == 1.0 and half < 0.5 and -0.4 < dx < 0.4 and 1.0 < x < last_column and 1.0 <= y <= last_row):
            rest.append(row)
            continue
        left, right = x + dx - half, x + dx + half
        ahead, line = int(right + _CLEAR if dx > 0.0 else left - _CLEAR), int(y)
        start = line * width
        if speed == 0.0 and y == line and not weight.aloft:
            if (
                not sinks
                or cells[start + ahead]
                or not (cells[start + width + int(left)] or cells[start + width + int(right)])
            ):
                rest.append(row)
                continue
            body.x += dx
            if (column := int(body.x + 0.5)) != int(x):
                put(thing, GridPos(column, line))
            continue
        falls = speed + pull if speed + pull < fastest else fastest
        dy = (speed + falls) / (2.0 * rate) + rounder - rounder
        if not -0.9 < dy < 0.9 or y + dy >= last_row:
            rest.append(row)
            continue
        edge = int(y + dy + 1.0 + _CLEAR if dy > 0.0 else y + dy - _CLEAR) * width
        if cells[start + ahead] or cells[start + width + ahead] or cells[edge + int(left)] or cells[edge + int(right)]:
            rest.append(row)
            continue
        body.x += dx
        body.y, velocity.dy = y + dy, falls
        weight.aloft += weight.aloft < TICKS_PER_SECOND
        if (column := int(body.x + 0.5)) != int(x) or int(y + dy + 0.5) != int(y + 0.5):
            put(thing, GridPos(column, int(y + dy + 0.5)))
    return rest
