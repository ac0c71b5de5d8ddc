"""For a game's tests: boards from text and back, one system run alone, and a check of the whole game."""

from tilewright.testing.boards import board, level, picture, run, session, stages
from tilewright.testing.determinism import check_game

__all__ = ["board", "check_game", "level", "picture", "run", "session", "stages"]
