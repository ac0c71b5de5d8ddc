"""Where each tile is drawn while a move plays out."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright import World
from tilewright.components import GridPos, Tile
from tilewright.events import Merged
from tilewright.view import Frame, ease_out, overshoot, pulse

SLIDE_SECONDS = 0.11
POP_SECONDS = 0.16


class Sprite(NamedTuple):
    x: float
    y: float
    value: int
    zoom: float = 1


class Motion:
    """A new move cuts the last one short, so the picture never lags behind fast typing."""

    def __init__(self, world: World) -> None:
        self._before = self._after = _tiles(world)
        self._merged_into: dict[int, int] = {}
        self._start = -1.0

    def follow(self, world: World, frame: Frame) -> bool:
        """Take in the last tick. False if it left the tiles as they were."""
        tiles = _tiles(world)
        if tiles == self._after:
            return False
        self._before, self._after, self._start = self._after, tiles, frame.now
        self._merged_into = {}
        for event in reversed(world.seen(Merged)):  # in a cascade, a tile ends where its taker ends
            self._merged_into[event.absorbed] = self._merged_into.get(event.thing, event.thing)
        return True

    def sprites(self, frame: Frame) -> Iterator[Sprite]:
        slid = ease_out(frame.progress(self._start, SLIDE_SECONDS))
        if slid < 1:
            for thing, old in self._before.items():
                if new := self._after.get(self._merged_into.get(thing, thing)):
                    yield Sprite(old.x + (new.x - old.x) * slid, old.y + (new.y - old.y) * slid, old.value)
                else:
                    yield old._replace(zoom=1 - slid)
            return
        popped = frame.progress(self._start + SLIDE_SECONDS, POP_SECONDS)
        for thing, new in self._after.items():
            if thing not in self._before:
                yield new._replace(zoom=overshoot(popped))
            else:
                yield new._replace(zoom=1 + 0.16 * pulse(popped) * (new.value > self._before[thing].value))


def _tiles(world: World) -> dict[int, Sprite]:
    return {thing: Sprite(pos.x, pos.y, tile.value) for thing, pos, tile in world.each(GridPos, Tile)}
