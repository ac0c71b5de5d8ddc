"""Full rows go."""

from collections import Counter
from operator import itemgetter

from tilewright.components import Falling, GridPos, Score, Tile
from tilewright.core.world import World
from tilewright.events import Locked, RowsCleared


def line_clear(world: World) -> None:
    """In a tick in which a piece locked, remove each full row, and lower what is above by the rows gone beneath it."""
    if not world.seen(Locked) or max(Counter(map(itemgetter(1), world.occupied)).values(), default=0) < world.width:
        return
    settled = [(thing, pos) for thing, pos in world.each(GridPos) if world.find(thing, Falling) is None]
    columns: dict[int, set[int]] = {}
    for _, pos in settled:
        columns.setdefault(pos.y, set()).add(pos.x)
    full = sorted(y for y, filled in columns.items() if len(filled) == world.width)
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


def score_rows(world: World) -> None:
    """Each cleared row scores the sum of its number tiles."""
    parts = [part for event in world.seen(RowsCleared) for thing in event.gone for part in thing]
    world.set(Score(world[Score].points + sum(part.value for part in parts if isinstance(part, Tile))))
