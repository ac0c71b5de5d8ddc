"""Dropmerge: Tetris's falling and 2048's merging. A new game is a new list of old systems."""

from dataclasses import dataclass
from itertools import chain

from tilewright import Game, Ticks, Undo, setting, settle, size_of_well
from tilewright import systems as use
from tilewright.events import Dealt, Locked
from tilewright_games import LEVELS


@dataclass(frozen=True)
class Settings(use.FallingSettings):
    width: int = setting(5, low=2, high=32)
    height: int = setting(8, low=2, high=32)
    undo_limit: int = setting(100, low=0, high=1_000_000_000)
    clear_sum: int = setting(0, low=0)
    cascade = True  # for `merge`; a rule of the game, so no setting


DROPMERGE = Game(
    name="dropmerge",
    about="Drop number tiles. Equal ones merge, and full rows clear.",
    settings=Settings,
    actions=("left", "right", "soft", "hard"),
    clock=Ticks(),
    things={"tile:*": use.number_tile},
    palette=[f"tile:{2**power}" for power in range(1, 13)],
    size=size_of_well,
    start=[deal := use.deal_tiles((2, 4, 8, 16, 32, 64))],
    systems=[
        *(use.steer, use.fall, use.lock, use.weigh_down),
        settle(use.slide, use.merge, use.line_clear),
        *(use.score_merges, use.score_rows, deal),
    ],
    undo=Undo(takes_back=(Locked,), returns_to=(Dealt,), forfeits_record=True),
    stats=lambda world: {"next": world[use.Upcoming].value},
    observe=lambda world: {
        "next": [world[use.Upcoming].value],
        "piece": [*chain(*use.piece_cells(world), (-1, -1))][:2],
    },
    levels=LEVELS / "dropmerge",
    v0_level="classic",
    look="tilewright_games.dropmerge.look:DropmergeLook",
)
