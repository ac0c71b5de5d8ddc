"""The field: its size, its blocks, and the end of the game."""

from tilewright import Component, InputError, Level, Placed, World
from tilewright.components import Outcome, Thing
from tilewright.events import Locked
from tilewright_games.tetris.settings import HIDDEN_ROWS, Settings
from tilewright_games.tetris.state import Piece, Progress, Tint

BLOCK = Thing("block")


def size(level: Level, settings: Settings) -> tuple[int, int]:
    """The settings give the size; a map is the bottom of the stack."""
    if level.map and (level.map.width > settings.width or level.map.height > settings.height + HIDDEN_ROWS):
        raise InputError(
            f"{level.source}: map: {level.map.width} x {level.map.height} does not fit a field of "
            f'{settings.width} x {settings.height}; raise "width" or "height"'
        )
    return settings.width, settings.height


def block(placed: Placed) -> list[Component]:
    return [BLOCK, Tint(str(placed.properties.get("piece", "")).upper())]


def turn_to_blocks(world: World) -> None:
    for event in world.seen(Locked):
        world.set(Piece())
        for thing in event.things:
            world.put(thing, BLOCK)


def judge(world: World) -> None:
    for event in world.seen(Locked):
        settings, progress = world.settings, world[Progress]
        if 0 < settings.goal_lines <= progress.lines:
            world.set(Outcome("won"))
        elif all(y < 0 for _, y in event.cells) or 0 < settings.piece_limit <= progress.pieces:
            world.set(Outcome("lost"))
