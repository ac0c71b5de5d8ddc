"""Words: a puzzle whose rules lie on the board, after Arvi Teikari's "Baba Is You"."""

from tilewright import Game, Turns
from tilewright.components import Moves
from tilewright.systems import (
    Pushes,
    rules_in_force,
    unread_by_words,
    word_start,
    word_turn,
    words_distance,
    words_moves,
)
from tilewright_games import LEVELS
from tilewright_games.words.settings import Settings

WORDS = Game(
    name="words",
    about="The rules lie on the board. Push the words to change them.",
    settings=Settings,
    actions=("left", "right", "up", "down"),
    clock=Turns(),
    words=(),
    start=[word_start],
    # The order within a turn is data: each dialect lists its own phases.
    systems=[word_turn],
    rules=rules_in_force,
    stats=lambda world: {"moves": world[Moves].count, "pushes": world[Pushes].count},
    moves=words_moves,
    distance=words_distance,
    unread=unread_by_words,
    levels=LEVELS / "words",
    look="tilewright_games.words.look:WordsLook",
)
