"""Bodies that fall through a map of ledges, and run to and fro on them."""

import random
from collections.abc import Iterator

from tilewright import Game, Session, Ticks, World
from tilewright.components import Body, GridPos, Velocity
from tilewright.core.input import WAIT
from tilewright.systems import PhysicsSettings, Weight, physics
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

WIDTH, HEIGHT = 100, 60
SPEED = 5.0
"""Cells a second."""
TICKS = 120

_REPEATS = 4
"""So that our side runs about as long as the peer's, and meets as much of the machine's unevenness."""


def is_ground(x: int, y: int) -> bool:
    return x in (0, WIDTH - 1) or y == HEIGHT - 1 or (y % 6 == 5 and (x + 3 * y) % 14 < 10)


def starts(count: int) -> Iterator[tuple[int, int, int]]:
    """Cells in the air, and the ways to run."""
    dice = random.Random(0)
    for _ in range(count):
        yield dice.randrange(2, WIDTH - 2), 6 * dice.randrange(HEIGHT // 6) + dice.randrange(4), dice.choice((-1, 1))


def turn_at_walls(world: World) -> None:
    for _, body, velocity in world.each(Body, Velocity):
        if not velocity.dx:
            velocity.dx = SPEED if body.x < WIDTH / 2 else -SPEED


def ours(count: int) -> Figures:
    def scatter(world: World) -> None:
        for x, y, way in starts(count):
            world.spawn(GridPos(x, y), Body(float(x), float(y)), Velocity(way * SPEED), Weight())

    game = Game(
        name="bodies",
        actions=(),
        clock=Ticks(),
        settings=PhysicsSettings,
        terrain=["ground"],
        start=[scatter],
        systems=[turn_at_walls, physics],
    )
    rows = [["ground" if is_ground(x, y) else None for x in range(WIDTH)] for y in range(HEIGHT)]
    sessions = [Session(game, {"game": game.name, "map": rows}) for _ in range(_REPEATS)]
    ms = cpu_ms(lambda: [session.step(WAIT) for session in sessions for _ in range(TICKS)])
    return {"rate": 1000 * _REPEATS * TICKS / ms}
