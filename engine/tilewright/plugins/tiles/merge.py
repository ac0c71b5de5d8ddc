"""Equal number tiles merge, and score."""

from dataclasses import dataclass

from tilewright.core.components import Score
from tilewright.core.schedule import needs_settings, settle
from tilewright.core.world import World
from tilewright.plugins.tiles.components import Tile
from tilewright.plugins.tiles.events import Merged
from tilewright.plugins.tiles.slide import front_first, slide


@dataclass(frozen=True)
class MergeSettings:
    """The settings that `merge` reads."""

    cascade: bool = False
    """Go on merging until no pair is left."""


@needs_settings("cascade", of=MergeSettings)
def merge(world: World) -> None:
    """A tile merges into an equal one just ahead of it, and those behind close the gap."""
    (_cascade if world.settings.cascade else _merge_once)(world)


def score_merges(world: World) -> None:
    """Each merge scores the tile that it made."""
    world.set(Score(world[Score].points + sum(event.value for event in world.seen(Merged))))


def _merge_once(world: World) -> None:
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


_cascade = settle(_merge_once)
