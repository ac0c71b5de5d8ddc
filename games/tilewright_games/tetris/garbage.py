"""The rows that a clear sends to the other well, and how they rise there."""

from tilewright import World
from tilewright.components import GridPos, Outcome
from tilewright.events import Event, RowsCleared
from tilewright_games.tetris.field import BLOCK
from tilewright_games.tetris.scoring import Scored
from tilewright_games.tetris.settings import HIDDEN_ROWS
from tilewright_games.tetris.state import Garbage, Tint

ROWS = {"": (0, 0, 1, 2, 4), "mini": (0, 0, 1), "full": (0, 2, 4, 6)}
"""By spin, then by lines."""
COMBO_ROWS = (0, 1, 1, 2, 2, 3, 3, 4, 4, 4, 5)
BACK_TO_BACK_ROWS, PERFECT_CLEAR_ROWS = 1, 10
MOST_AT_ONCE = 8


class Sent(Event):
    rows: int


class Risen(Event):
    rows: int


def attack_of(clear: Scored) -> int:
    table = ROWS[clear.spin]
    extra = BACK_TO_BACK_ROWS * clear.back_to_back + PERFECT_CLEAR_ROWS * clear.perfect
    return table[min(clear.lines, len(table) - 1)] + COMBO_ROWS[min(clear.combo, len(COMBO_ROWS) - 1)] + extra


def trade_garbage(world: World) -> None:
    """After a lock. A clear cancels rows that are coming, and sends the rest; with no clear, they rise."""
    if world.settings.rival == "none":
        return
    garbage = world[Garbage]
    if world.seen(RowsCleared):
        attack = sum(map(attack_of, world.seen(Scored)))
        sent = max(0, attack - len(garbage.coming))
        world.set(Garbage(garbage.coming[attack:], garbage.sent + sent, garbage.dice))
        if sent:
            world.emit(Sent(sent))
    elif gaps := garbage.coming[:MOST_AT_ONCE]:
        world.set(Garbage(garbage.coming[MOST_AT_ONCE:], garbage.sent, garbage.dice))
        _rise(world, gaps)


def receive(world: World, rows: int) -> None:
    """The rows of one attack share their gap."""
    garbage = world[Garbage]
    dice = (garbage.dice * 1_664_525 + 1_013_904_223) % 2**32
    world.set(Garbage(garbage.coming + (dice * world.width >> 32,) * rows, garbage.sent, dice))


def _rise(world: World, gaps: tuple[int, ...]) -> None:
    for thing in world.named("block"):
        pos = world.place(thing)
        world.put(thing, GridPos(pos.x, pos.y - len(gaps)))
        if pos.y - len(gaps) < -HIDDEN_ROWS:
            world.set(Outcome("lost"))
    for y, gap in enumerate(gaps, world.height - len(gaps)):
        for x in range(world.width):
            if x != gap:
                world.spawn(GridPos(x, y), BLOCK, Tint(""))
    world.emit(Risen(len(gaps)))
