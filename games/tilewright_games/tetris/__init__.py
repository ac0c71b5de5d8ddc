"""Tetris, after Alexey Pajitnov's game, by the rules that today's players expect."""

from functools import partial

from tilewright import Game, Ticks, Undo, size_of_well, when
from tilewright.events import Dealt, Locked, PieceMoved
from tilewright.systems import fall, line_clear, lock, steer
from tilewright_games import LEVELS
from tilewright_games.tetris import field
from tilewright_games.tetris.dealing import deal, deal_first, hold
from tilewright_games.tetris.field import judge, turn_to_blocks
from tilewright_games.tetris.moves import rocket, rotate
from tilewright_games.tetris.observation import observe
from tilewright_games.tetris.scoring import level_up, score_drops, score_lock, spot_spin, stats
from tilewright_games.tetris.settings import HIDDEN_ROWS, Settings

TETRIS = Game(
    name="tetris",
    about="Turn the falling pieces, and clear rows before they pile up.",
    settings=Settings,
    actions=("left", "right", "soft", "hard", "rocket", "cw", "ccw", "hold"),
    clock=Ticks(),
    things={"block": field.block},
    size=partial(size_of_well, headroom=HIDDEN_ROWS),
    start=[level_up, deal_first],
    systems=[
        *(hold, rotate, steer, rocket, fall, lock),
        when(
            (PieceMoved, Locked), spot_spin, score_drops, when(Locked, turn_to_blocks, line_clear, score_lock), level_up
        ),
        when(Locked, judge),
        deal,
    ],
    undo=Undo(takes_back=(Locked,), returns_to=(Dealt,), forfeits_record=True),
    stats=stats,
    observe=observe,
    levels=LEVELS / "tetris",
    look="tilewright_games.tetris.look:TetrisLook",
    bot="tilewright_games.tetris.bot:BOT",
)
