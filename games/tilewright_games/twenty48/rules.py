"""What 2048 adds to the engine's sliding and merging: new tiles, the goal, and the end."""

from dataclasses import dataclass

from tilewright import Component, InputError, Level, Placed, World, needs_grid, setting, size_of_map
from tilewright.components import Controllable, GridPos, Moves, Outcome, Thing, Tile
from tilewright.events import Merged, Moved, Spawned
from tilewright.systems import MergeSettings, number_tile

LARGEST_SIDE = 64
OPENING_TILES = 2


@dataclass(frozen=True)
class Settings(MergeSettings):
    width: int = setting(4, low=2, high=LARGEST_SIDE)
    height: int = setting(4, low=2, high=LARGEST_SIDE)
    four_chance: float = setting(0.1, low=0, high=1)
    spawn: int = setting(1, low=0, high=LARGEST_SIDE**2)
    goal: int = setting(2048, low=0)
    final_goal: int = setting(16384, low=0)
    undo_limit: int = setting(200, low=0, high=1_000_000_000)
    theme: str = setting("classic", cosmetic=True)


class PlayingOn(Component):
    """Board-wide: the player has won and gone on towards the final goal."""

    stored_as = "2048.playing_on"
    chosen: bool = False


def sliding_tile(placed: Placed) -> list[Component]:
    return [*number_tile(placed), Controllable()]


def wall(placed: Placed) -> list[Component]:
    return [Thing("wall")]


def board_size(level: Level, settings: Settings) -> tuple[int, int]:
    width, height = size_of_map(level, settings)
    if max(width, height) > LARGEST_SIDE:
        raise InputError(f"{level.source}: map: {width} x {height} is past the limit of {LARGEST_SIDE} a side")
    if level.map and len(level.map.layers) > 1:
        y, x = divmod(next(index for index, entry in enumerate(level.map.layers[1]) if entry), width)
        raise InputError(f"{level.cell(x, y)}: in 2048 a cell holds only one thing")
    return width, height


def deal(world: World) -> None:
    if not world.each(Tile):
        _add_tiles(world, OPENING_TILES)


def play_on(world: World) -> None:
    if "continue" in world.input.pressed and after_end(world):
        world.set(PlayingOn(chosen=True))
        world.set(Outcome("playing"))


def count_move(world: World) -> None:
    if _moved(world):
        world.set(Moves(world[Moves].count + 1))


def spawn_after_move(world: World) -> None:
    if _moved(world):
        _add_tiles(world, world.settings.spawn)


@needs_grid("square")
def judge(world: World) -> None:
    if _moved(world) and 0 < goal(world) <= best_tile(world):
        world.set(Outcome("won"))
    elif not _can_move(world):
        world.set(Outcome("lost"))


def after_end(world: World) -> tuple[str, ...]:
    """Any win but the final one can be played on."""
    final = best_tile(world) >= world.settings.final_goal
    return ("continue",) if world[Outcome].status == "won" and not final else ()


def goal(world: World) -> int:
    """The tile that wins next; 0 if none does."""
    settings: Settings = world.settings
    return settings.final_goal if world[PlayingOn].chosen else settings.goal


def best_tile(world: World) -> int:
    return max((tile.value for _, tile in world.each(Tile)), default=0)


def stats(world: World) -> dict[str, int]:
    return {"moves": world[Moves].count, "best_tile": best_tile(world)}


def _moved(world: World) -> bool:
    return bool(world.seen(Moved) or world.seen(Merged))


def _add_tiles(world: World, count: int) -> None:
    empty = [(x, y) for y in range(world.height) for x in range(world.width) if not world.at(x, y)]
    for _ in range(min(count, len(empty))):
        x, y = empty.pop(world.random.below(len(empty)))
        value = 4 if world.random.chance(world.settings.four_chance) else 2
        world.emit(Spawned(world.spawn(GridPos(x, y), Tile(value), Controllable())))


def _can_move(world: World) -> bool:
    # Not "is the board full": walls can shut off an empty cell that no tile will ever reach.
    return any(
        world.inside(x, y) and all(world.find(other, Tile) == tile for other in world.at(x, y))
        for _, pos, tile in world.each(GridPos, Tile)
        for x, y in ((pos.x - 1, pos.y), (pos.x + 1, pos.y), (pos.x, pos.y - 1), (pos.x, pos.y + 1))
    )
