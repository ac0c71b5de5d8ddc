"""The Tetris bot: it weighs every placement that it can reach, of the falling piece and of the one that hold gives."""

import math
from collections.abc import Callable, Generator, Iterator
from operator import mul
from pathlib import Path
from typing import Any, NamedTuple

import msgspec

from tilewright import Bot, InputError, World
from tilewright.components import GridPos
from tilewright.systems import piece_cells, rows_a_tick
from tilewright_games.tetris.bot.reach import Pose, Route, mover, pose_of
from tilewright_games.tetris.bot.stack import Features, Well
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.settings import HIDDEN_ROWS, Settings
from tilewright_games.tetris.shapes import Cell
from tilewright_games.tetris.state import Held, Piece

DANGER = 0.3
"""With the stack above this share of the field, it also tries the next piece on each of its best placements."""
SHORTLIST = 8


class Sight(NamedTuple):
    settings: Settings
    blocks: list[Cell]
    piece: str
    cells: list[Cell]
    state: int
    previews: str
    held: str
    may_hold: bool
    gravity: float


class Placement(NamedTuple):
    worth: float
    route: Route | None
    """The route is None for a placement that needs a hold first."""
    stack: int
    features: Features
    following: str


def see(world: World) -> Sight:
    blocks = [(pos.x, pos.y) for pos in (world.get(thing, GridPos) for thing in world.named("block"))]
    piece, held = world[Piece], world[Held]
    return Sight(
        settings=world.settings,
        blocks=sorted(blocks),
        piece=piece.letter,
        cells=piece_cells(world),
        state=piece.state,
        previews=previews(world),
        held=held.letter,
        may_hold=world.settings.hold and not held.used,
        gravity=rows_a_tick(world),
    )


def play(look: Callable[[], Sight]) -> Iterator[str | None]:
    settings = look().settings
    planner = Planner(settings)

    def pose() -> Pose | None:
        sight = look()
        return pose_of(planner.well, sight.cells, sight.state) if sight.cells else None

    while True:
        sight = look()
        if not sight.piece:
            yield "wait"
        elif (route := (yield from planner.choose(sight))) is None:
            yield "hold"
        else:
            for step in route.steps():
                yield step.action
                while step.action == "soft" and (now := pose()) and now[:2] == step.pose[:2] and now[2] > step.pose[2]:
                    yield "soft"
                if pose() != step.pose:
                    break  # gravity's beat fell otherwise than it guessed, so it plans again from here
            else:
                yield "hard"


class Planner:
    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._weights = read_weights(settings.bot_weights)
        self.well = Well(settings.width, settings.height, settings.height + HIDDEN_ROWS)

    def choose(self, sight: Sight) -> Generator[None, None, Route | None]:
        """The route to the best placement; None if that needs a hold first."""
        well, coming = self.well, sight.previews
        stack = well.bits((x, well.height - y) for x, y in sight.blocks)
        options = self._placements(
            stack, sight.piece, sight.gravity, pose_of(well, sight.cells, sight.state), coming[:1]
        )
        yield None
        other = sight.held or coming[:1]
        if sight.may_hold and other:
            following = coming[:1] if sight.held else coming[1:2]
            options += [
                one._replace(route=None) for one in self._placements(stack, other, sight.gravity, None, following)
            ]
            yield None
        options.sort(key=lambda option: -option.worth)
        if stack.bit_length() // well.stride <= DANGER * well.height or not all(one.following for one in options):
            return options[0].route
        outlooks = []
        for option in options[:SHORTLIST]:
            after = self._placements(option.stack, option.following, sight.gravity, None, "")
            own = sum(map(mul, self._weights[:3], option.features[:3]))  # the rest is judged after the next piece
            outlooks.append(max((own + one.worth for one in after if option.worth > -math.inf), default=-math.inf))
            yield None
        return options[outlooks.index(max(outlooks))].route

    def _placements(
        self, stack: int, letter: str, gravity: float, start: Pose | None, following: str
    ) -> list[Placement]:
        well, settings = self.well, self._settings
        piece = mover(well, settings.shapes[letter])
        start = start or piece.entry(stack)
        if start is None:
            return []
        # A route this short cannot run out of lock delay, whenever the piece touches down.
        longest = settings.lock_resets + settings.lock_delay - 1
        visible = (1 << (well.height + 1) * well.stride) - 1
        found = []
        for bits, route in piece.landings(stack, Route(start), gravity, longest).items():
            after, features = well.place(stack, bits)
            worth = sum(map(mul, self._weights, features)) if bits & visible else -math.inf
            found.append(Placement(worth, route, after, features, following))
        return found


def read_weights(wanted: str) -> Features:
    """A name in `weights.json`, or weights written out as `holes=-4,well_sums=-1`."""
    named: dict[str, dict[str, Any]] = msgspec.json.decode(Path(__file__).with_name("weights.json").read_bytes())
    try:
        pairs = (pair.split("=") for pair in wanted.split(","))
        return Features(**named.get(wanted.lower()) or {name.strip(): float(value) for name, value in pairs})
    except (TypeError, ValueError):
        raise InputError(
            f'setting "bot_weights": "{wanted}" is neither {" nor ".join(named)}, '
            f"nor a list such as holes=-4,well_sums=-1 of {', '.join(Features._fields)}"
        ) from None


BOT = Bot(see, play)
