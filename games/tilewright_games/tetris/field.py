"""The field: its blocks, and the end of the game."""

from tilewright import Component, Placed, World
from tilewright.components import Outcome, Thing
from tilewright.events import Locked
from tilewright_games.tetris.state import Piece, Progress, Tint

BLOCK = Thing("block")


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
