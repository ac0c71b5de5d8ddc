"""2048, after Gabriele Cirulli's game: slide the tiles, and merge equal ones."""

from tilewright import Game, Turns
from tilewright.systems import merge_and_score, read_input, slide
from tilewright_games import LEVELS
from tilewright_games.twenty48 import rules
from tilewright_games.twenty48.rules import count_move, judge, play_on, spawn_after_move

TWENTY48 = Game(
    name="2048",
    about="Slide the tiles and merge your way up to 2048.",
    settings=rules.Settings,
    actions=("left", "right", "up", "down", "continue"),
    clock=Turns(),
    things={"tile:*": rules.sliding_tile, "wall": rules.wall},
    palette=[f"tile:{2**power}" for power in range(1, 15)],
    size=rules.board_size,
    start=[rules.deal, judge],
    systems=[
        play_on,  # first, since it reopens a game that was won
        read_input,
        slide,
        merge_and_score,
        # These two read the events of the slide and the merge: a move that changed nothing deals no tile.
        count_move,
        spawn_after_move,
        judge,  # last, since the new tile may leave no move
    ],
    after_end=rules.after_end,
    stats=rules.stats,
    levels=LEVELS / "2048",
    look="tilewright_games.twenty48.look:Twenty48Look",
    bot="tilewright_games.twenty48.bot:BOT",
)
