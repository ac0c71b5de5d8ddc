"""Equal number tiles merge, and score."""

from dataclasses import dataclass

from tilewright.core.components import Score
from tilewright.core.schedule import System, needs_grid, needs_settings
from tilewright.core.world import World
from tilewright.plugins.tiles.components import Tile
from tilewright.plugins.tiles.events import Merged
from tilewright.plugins.tiles.slide import front_first, slide


@dataclass(frozen=True)
class MergeSettings:
    """The settings that `merge` reads."""

    cascade: bool = False
    """Go on merging until no pair is left."""


@needs_grid("square", "isometric")
@needs_settings("cascade", of=MergeSettings)
def merge(world: World) -> None:
    """A tile merges into an equal one just ahead of it, and those behind close the gap."""
    _merge(world, after_round=lambda world: None)


@needs_grid("square", "isometric")
@needs_settings("cascade", of=MergeSettings)
def merge_and_score(world: World) -> None:
    """`merge` and `score_merges` in one, so that each stage of a cascade shows its own score."""
    _merge(world, after_round=score_merges)


def score_merges(world: World) -> None:
    """Each merge scores the tile that it made. It scores once, however often this runs in a tick."""
    merges, scored = world.seen(Merged), world.scratch(_Scored)
    if len(merges) > scored.merges:
        world.set(Score(world[Score].points + sum(event.value for event in merges[scored.merges :])))
        scored.merges = len(merges)


class _Scored:
    merges = 0


def _merge(world: World, after_round: System) -> None:
    while _merge_round(world):
        after_round(world)
        if not world.settings.cascade:
            return
        world.beat()


def _merge_round(world: World) -> bool:
    """Returns whether any tiles merged."""
    made: set[int] = set()
    for thing, pos, heading in front_first(world):
        tile = world.find(thing, Tile)
        for ahead in world.at(pos.x + heading.dx, pos.y + heading.dy):
            if tile and ahead not in made and world.find(ahead, Tile) == tile:
                world.destroy(thing)
                world.put(ahead, Tile(2 * tile.value))
                world.emit(Merged(ahead, thing, 2 * tile.value))
                made.add(ahead)
                break
    if made:
        slide(world)
    return bool(made)
