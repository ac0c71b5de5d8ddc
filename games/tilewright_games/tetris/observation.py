"""What a player sees beside the field, as numbers for a learning agent."""

from collections.abc import Sequence
from itertools import chain

from tilewright import World
from tilewright.systems import piece_cells
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.settings import Settings
from tilewright_games.tetris.state import Held, Piece, Progress, Streak


def observe(world: World) -> dict[str, Sequence[float]]:
    """A piece is its number among the level's shapes, from 1; 0 is none. Its cells may be above the field."""
    settings: Settings = world.settings
    number, most = settings.shape_numbers, settings.most_cells
    piece, held, progress, streak = world[Piece], world[Held], world[Progress], world[Streak]
    cells = [*chain(*sorted(piece_cells(world)))]
    return {
        "piece": [number[piece.letter], piece.state],
        "piece_cells": cells + [-1] * (2 * most - len(cells)),
        "previews": [number[letter] for letter in previews(world)],
        "held": [number[held.letter], held.used],
        "progress": [progress.level, progress.lines, streak.clears, streak.difficult],
    }
