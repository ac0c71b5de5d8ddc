"""Where things on a grid are drawn while their moves play out."""

from collections.abc import Iterator
from typing import NamedTuple

from tilewright.core.components import GridPos
from tilewright.core.world import World
from tilewright.graphics.easing import ease_out, overshoot, pulse
from tilewright.graphics.frame import Frame
from tilewright.plugins.falling.events import Locked
from tilewright.plugins.tiles.events import Merged

SLIDE_SECONDS = 0.11
POP_SECONDS = 0.16


class Sprite(NamedTuple):
    """One thing, as it should be drawn in this frame."""

    x: float
    """The place across, in cells."""
    y: float
    """The place down, in cells."""
    name: str
    """The thing's name."""
    zoom: float = 1
    """How large to draw it, where 1 is its usual size."""
    thing: int | None = None
    """The sprite's thing, or None once that is gone."""


class _Change(NamedTuple):
    at: float
    old: Sprite | None
    end: tuple[float, float]
    absorbed: bool = False


class Motion:
    """Things slide, pop in, swell when they change, and shrink away.

    A thing's new move cuts its last one short, so the picture never lags behind fast typing.
    """

    def __init__(self, world: World, slide_seconds: float = SLIDE_SECONDS) -> None:
        self._slide_seconds = slide_seconds
        self._seen, self._now = (world, world.writes), _sprites(world)
        self._changes: dict[int, _Change] = {}

    def follow(self, world: World, frame: Frame) -> bool:
        """Take in the last tick. False if it left every thing as it was."""
        if self._seen == (world, world.writes):
            return False
        before, now = self._now, _sprites(world)
        self._seen = world, world.writes
        if now == before:
            return False
        self._now = now
        ends = {thing: (one.x, one.y) for thing, one in before.items()}
        ends |= {
            thing: cell for lock in world.seen(Locked) for thing, cell in zip(lock.things, lock.cells, strict=True)
        }
        ends |= {thing: (one.x, one.y) for thing, one in now.items()}
        takers: dict[int, int] = {}
        for merge in reversed(world.seen(Merged)):  # in a cascade, a tile ends where its taker ends
            takers[merge.absorbed] = takers.get(merge.thing, merge.thing)
        self._changes = {
            thing: change
            for thing, change in self._changes.items()
            if frame.now - change.at < self._slide_seconds + POP_SECONDS and not change.absorbed
        }
        for thing in before.keys() | now.keys():
            old = before.get(thing)
            if old != now.get(thing):
                self._changes[thing] = _Change(
                    frame.now, old, ends.get(takers.get(thing, thing), ends[thing]), thing in takers
                )
        return True

    def sprites(self, frame: Frame) -> Iterator[Sprite]:
        """Each thing where it should be drawn in this frame."""
        slide = self._slide_seconds
        for thing, (at, old, (x, y), absorbed) in self._changes.items():
            slid, popped = ease_out(frame.progress(at, slide)), frame.progress(at + slide, POP_SECONDS)
            new = self._now.get(thing)
            if old and slid < 1 and (new or absorbed or (old.x, old.y) != (x, y)):
                yield Sprite(old.x + (x - old.x) * slid, old.y + (y - old.y) * slid, old.name, 1, new and thing)
            elif old and new:
                yield new._replace(zoom=1 + 0.16 * pulse(popped) if new.name != old.name else 1)
            elif new and slid == 1:
                yield new._replace(zoom=overshoot(popped))
            elif old and not absorbed and popped < 1:
                yield Sprite(x, y, old.name, 1 - popped**2)
        yield from (sprite for thing, sprite in self._now.items() if thing not in self._changes)


def _sprites(world: World) -> dict[int, Sprite]:
    return {
        thing: Sprite(pos.x, pos.y, name, 1, thing) for thing, pos in world.each(GridPos) if (name := world.name(thing))
    }
