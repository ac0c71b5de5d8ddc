"""Dropmerge: Tetris's falling and 2048's merging. A new game is a new list of old systems."""

from dataclasses import dataclass

from tilewright import Game, Ticks, Undo, World, setting, settle, size_of_well, when
from tilewright import systems as use
from tilewright.events import Dealt, Locked, RowsCleared
from tilewright_games import LEVELS


@dataclass(frozen=True)
class Settings(use.FallingSettings):
    width: int = setting(5, low=2, high=32)
    height: int = setting(8, low=2, high=32)
    undo_limit: int = setting(100, low=0, high=1_000_000_000)
    clear_sum: int = setting(0, low=0)
    cascade = True  # for merging; a rule of the game, so no setting


deal = use.deal_tiles((2, 4, 8, 16, 32, 64))


def observe(world: World) -> dict[str, list[int]]:
    cells = use.piece_cells(world)
    x, y = cells[0] if cells else (-1, -1)
    return {"next": [world[use.Upcoming].value], "piece": [x, y]}


DROPMERGE = Game(
    name="dropmerge",
    about="Drop number tiles. Equal ones merge, and full rows clear.",
    settings=Settings,
    actions=("left", "right", "soft", "hard"),
    clock=Ticks(),
    things={"tile:*": use.number_tile},
    palette=[f"tile:{2**power}" for power in range(1, 13)],
    size=size_of_well,
    start=[deal],
    systems=[
        # The player steers before gravity acts, so a tile can still be slid aside in the tick in which it would lock.
        use.steer,
        use.fall,
        use.lock,
        # Once a tile has locked, everything drops, merges and clears, over and over until the well is at rest.
        use.weigh_down,
        when(
            Locked, settle(use.slide, use.merge_and_score, use.line_clear, use.score_rows, when(RowsCleared, use.beat))
        ),
        # The next tile is dealt last, into the room that is left.
        deal,
    ],
    undo=Undo(takes_back=(Locked,), returns_to=(Dealt,), forfeits_record=True),
    stats=lambda world: {"next": world[use.Upcoming].value},
    observe=observe,
    levels=LEVELS / "dropmerge",
    look="tilewright_games.dropmerge.look:DropmergeLook",
)
