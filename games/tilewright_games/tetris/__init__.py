"""Tetris, after Alexey Pajitnov's game, by the rules that today's players expect."""

from functools import partial

from tilewright import Game, Ticks, Undo, size_of_well, when
from tilewright.events import Dealt, Locked, PieceMoved
from tilewright.systems import fall, line_clear, lock, steer
from tilewright_games import LEVELS
from tilewright_games.tetris import field
from tilewright_games.tetris.dealing import deal, deal_first, hold
from tilewright_games.tetris.field import judge, turn_to_blocks
from tilewright_games.tetris.garbage import trade_garbage
from tilewright_games.tetris.moves import rocket, rotate
from tilewright_games.tetris.observation import observe
from tilewright_games.tetris.scoring import level_up, score_drops, score_lock, spot_spin, stats
from tilewright_games.tetris.settings import HIDDEN_ROWS, Settings
from tilewright_games.tetris.versus import match_stats, play_rival, seat_rival

_ACTIONS = ("left", "right", "soft", "hard", "rocket", "cw", "ccw", "hold")
_ONE_WELL = [
    # The player acts before gravity does, so a piece can still be turned or moved in the tick in which it would lock.
    hold,
    rotate,
    steer,
    rocket,
    fall,
    lock,
    # A spin is judged on the stack as it was before any row went, and the score needs both the spin and the rows.
    when((PieceMoved, Locked), spot_spin, score_drops, when(Locked, turn_to_blocks, line_clear, score_lock), level_up),
    # Cleared rows cancel incoming garbage before it rises, and only then can the stack be too high.
    when(Locked, trade_garbage, judge),
    deal,
]

TETRIS = Game(
    name="tetris",
    about="Turn the falling pieces, and clear rows before they pile up.",
    settings=Settings,
    actions=(*_ACTIONS, "flip"),
    numbered=(*_ACTIONS, "wait"),
    players_for=lambda settings: 2 if settings.rival == "player" else 1,
    clock=Ticks(),
    things={"block": field.block},
    size=partial(size_of_well, headroom=HIDDEN_ROWS),
    start=[level_up, deal_first, seat_rival],
    # In Versus, the rival's well runs the same systems after the player's.
    systems=[*_ONE_WELL, play_rival(_ONE_WELL)],
    undo=Undo(takes_back=(Locked,), returns_to=(Dealt,), forfeits_record=True),
    stats=lambda world: stats(world) | match_stats(world),
    observe=observe,
    levels=LEVELS / "tetris",
    look="tilewright_games.tetris.look:TetrisLook",
    bot="tilewright_games.tetris.bot:BOT",
)
