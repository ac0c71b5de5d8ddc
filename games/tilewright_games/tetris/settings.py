"""What a Tetris level can set."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from tilewright import setting
from tilewright.systems import FallingSettings
from tilewright_games.tetris.shapes import Shape, read_shapes

HIDDEN_ROWS = 20
MOST_PREVIEWS = 6
FASTEST_LEVEL = 20


@dataclass(frozen=True)
class Settings(FallingSettings):
    width: int = setting(10, low=4, high=64)
    height: int = setting(20, low=4, high=64)
    start_level: int = setting(1, low=1, high=99)
    level_scores: tuple[int, ...] = ()
    randomizer: Literal["bag", "uniform"] = "bag"
    queue: str = ""
    previews: int = setting(5, low=0, high=MOST_PREVIEWS)
    hold: bool = True
    goal_lines: int = setting(0, low=0)
    piece_limit: int = setting(0, low=0)
    pieces: dict[str, Any] = field(default_factory=dict)
    kicks: dict[str, Any] = field(default_factory=dict)
    undo_limit: int = setting(100, low=0, high=1_000_000_000)
    rival: Literal["none", "player", "easy", "normal", "hard"] = "none"
    bot_weights: str = setting("dellacherie", cosmetic=True)

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        return read_shapes(self.pieces, self.kicks)

    @cached_property
    def shape_numbers(self) -> dict[str, int]:
        """Each letter's number, from 1. The empty text, which stands for no piece, has 0."""
        return {letter: number for number, letter in enumerate(["", *self.shapes])}

    @cached_property
    def most_cells(self) -> int:
        return max(len(shape.states[0]) for shape in self.shapes.values())
