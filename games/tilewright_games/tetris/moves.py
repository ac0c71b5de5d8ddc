"""The moves that Tetris adds to the engine's falling piece: turns, and the rocket."""

from tilewright import World
from tilewright.events import Event, PieceMoved
from tilewright.systems import fits, move_piece, piece_cells, plunge, takes_orders
from tilewright_games.tetris.settings import HIDDEN_ROWS
from tilewright_games.tetris.shapes import Shape
from tilewright_games.tetris.state import Piece

TURNS = {"cw": 1, "ccw": 3}
_WITH_HALF_TURN = {**TURNS, "flip": 2}
ROCKET_ROWS = 5


class Launched(Event):
    """The piece set off as a rocket."""


def rotate(world: World) -> None:
    """The Super Rotation System: turn in the box, then take the first of the table's offsets that fits."""
    for action in world.input.pressed:
        if action in _WITH_HALF_TURN and takes_orders(world):
            piece = world[Piece]
            shape: Shape = world.settings.shapes[piece.letter]
            left, top = shape.origin(piece_cells(world), piece.state)
            state = (piece.state + _WITH_HALF_TURN[action]) % 4
            cells = [(left + x, top + y) for x, y in shape.states[state]]
            for kick, (dx, dy) in enumerate(shape.kicks[piece.state, state]):
                if fits(world, cells, dx, dy) and all(y + dy >= -HIDDEN_ROWS for _, y in cells):
                    move_piece(world, cells, PieceMoved(dx, dy, "turn"))
                    world.set(Piece(piece.letter, state, kick))
                    break


def rocket(world: World) -> None:
    if "rocket" in world.input.pressed and takes_orders(world):
        plunge(world, ROCKET_ROWS)
        world.emit(Launched())
