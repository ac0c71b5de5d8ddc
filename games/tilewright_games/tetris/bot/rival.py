"""The bot in the other well. It is part of the simulation, so a match saves and replays like any game."""

from functools import lru_cache
from operator import mul
from typing import NamedTuple

from tilewright import World
from tilewright_games.tetris.bot import Sight, read_weights, see
from tilewright_games.tetris.bot.reach import Pose, Route, mover, pose_of
from tilewright_games.tetris.bot.stack import Well
from tilewright_games.tetris.settings import HIDDEN_ROWS
from tilewright_games.tetris.shapes import Shape
from tilewright_games.tetris.state import Intent, Piece, Progress


class Strength(NamedTuple):
    thinks: int
    """Ticks before it touches a piece."""
    pace: int
    """Ticks between its keys."""
    slips_every: int
    """So many pieces, it takes its second choice; 0 for never."""
    builds_to: float
    """With its stack below this share of the well, it keeps a column open for a four."""
    holds: bool


STRENGTHS = {
    "easy": Strength(thinks=55, pace=12, slips_every=5, builds_to=0, holds=False),
    "normal": Strength(thinks=26, pace=7, slips_every=12, builds_to=0.4, holds=False),
    "hard": Strength(thinks=12, pace=4, slips_every=0, builds_to=0.55, holds=True),
}

_WEIGHTS = read_weights("dellacherie")
_well = lru_cache(maxsize=4)(Well)
_LONGEST_ROUTE = 40
_MOST_HOLES = 1
"""With more, it digs and does not build."""


def next_action(world: World) -> str:
    """For this tick; "" for none."""
    strength, intent = STRENGTHS[world.settings.rival], world[Intent]
    if not world[Piece].letter:
        world.set(Intent(wait=strength.thinks))
    elif intent.wait:
        world.set(Intent(intent.steps, intent.wait - 1))
    else:
        action, *later = intent.steps or _plan(see(world), strength, world[Progress].pieces)
        world.set(Intent(tuple(later), strength.thinks if action == "hard" else strength.pace - 1))
        return action
    return ""


def _plan(sight: Sight, strength: Strength, placed: int) -> tuple[str, ...]:
    settings = sight.settings
    well = _well(settings.width, settings.height, settings.height + HIDDEN_ROWS)
    cells = [(x, well.height - y) for x, y in sight.blocks]
    stack, other = well.bits(cells), sight.held or sight.previews[:1]
    plans = _plans(well, stack, settings.shapes[sight.piece], pose_of(well, sight.cells, sight.state))
    if strength.holds and sight.may_hold and other:
        plans = dict.fromkeys(_plans(well, stack, settings.shapes[other], None), ("hold",)) | plans
    results = {bits: well.place(stack, bits)[1] for bits in plans}
    heights = [max((row for x, row in cells if x == column), default=0) for column in range(well.width)]
    if max(heights) < strength.builds_to * well.height:
        lowest = min(reversed(range(well.width)), key=heights.__getitem__)
        column = well.bits((lowest, row) for row in range(heights[lowest] + 1, well.height + 1))
        holes = well.place(stack, well.bits([(lowest, heights[lowest] + 1)]))[1].holes
        fours = {bits: one for bits, one in results.items() if one.rows_cleared >= 4}
        tidy = [bits for bits, one in results.items() if not bits & column and one.holes <= holes <= _MOST_HOLES]
        results = fours or {bits: well.place(stack | column, bits)[1] for bits in tidy} or results
    ranked = sorted(results, key=lambda bits: -sum(map(mul, _WEIGHTS, results[bits])))
    slips = bool(strength.slips_every) and (placed + 1) % strength.slips_every == 0
    return plans[ranked[min(slips, len(ranked) - 1)]]


def _plans(well: Well, stack: int, shape: Shape, start: Pose | None) -> dict[int, tuple[str, ...]]:
    """By where the piece lands. There are no tucks, which keys this far apart would miss."""
    piece = mover(well, shape)
    start = start or piece.entry(stack)
    routes = piece.landings(stack, Route(start), 0, _LONGEST_ROUTE) if start else {}
    plans = {bits: (*(step.action for step in route.steps()), "hard") for bits, route in routes.items()}
    return {bits: steps for bits, steps in plans.items() if "soft" not in steps}
