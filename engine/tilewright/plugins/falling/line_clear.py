"""Full rows go."""

from collections import Counter
from operator import itemgetter

from tilewright.core.components import GridPos, Score
from tilewright.core.schedule import needs_grid
from tilewright.core.world import World
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.falling.events import Locked, RowsCleared
from tilewright.plugins.tiles.components import Tile


@needs_grid("square")
def line_clear(world: World) -> None:
    """In a tick in which a piece locked, remove each full row, and lower what is above by the rows gone beneath it.

    Where the game has a setting `clear_sum`, a row's number tiles must also add up to that much.
    """
    if not world.seen(Locked) or max(Counter(map(itemgetter(1), world.occupied)).values(), default=0) < world.width:
        return
    settled = [(thing, pos) for thing, pos in world.each(GridPos) if world.find(thing, Falling) is None]
    columns: dict[int, set[int]] = {}
    for _, pos in settled:
        columns.setdefault(pos.y, set()).add(pos.x)
    full = sorted(y for y, filled in columns.items() if len(filled) == world.width)
    least = getattr(world.settings, "clear_sum", 0)
    if least:
        sums = row_sums(world)
        full = [y for y in full if sums.get(y, 0) >= least]
    if not full:
        return
    gone = []
    for thing, pos in settled:
        if pos.y in full:
            gone.append(world.components(thing))
            world.destroy(thing)
        elif rows := sum(y > pos.y for y in full):
            world.put(thing, GridPos(pos.x, pos.y + rows))
    world.emit(RowsCleared(tuple(full), tuple(gone)))


def row_sums(world: World) -> dict[int, int]:
    """By row, what its settled number tiles add up to."""
    sums: dict[int, int] = {}
    for thing, tile, pos in world.each(Tile, GridPos):
        if world.find(thing, Falling) is None:
            sums[pos.y] = sums.get(pos.y, 0) + tile.value
    return sums


def score_rows(world: World) -> None:
    """Each cleared row scores the sum of its number tiles. It scores once, however often this runs in a tick."""
    clears, scored = world.seen(RowsCleared), world.scratch(_Scored)
    if len(clears) > scored.clears:
        parts = [part for event in clears[scored.clears :] for thing in event.gone for part in thing]
        world.set(Score(world[Score].points + sum(part.value for part in parts if isinstance(part, Tile))))
        scored.clears = len(clears)


class _Scored:
    clears = 0
