"""Bullets that hit terrain and bodies: their number is made up in every tick, and an undo point every fifth."""

import statistics
from functools import partial

from tilewright import Game, Session, Ticks, World
from tilewright.components import Body, GridPos, Score, Thing
from tilewright.core.input import WAIT, Input
from tilewright.crowds import Crowd, directions, uniform
from tilewright_tools.benchmarks import bodies as ledges
from tilewright_tools.benchmarks.probe import Figures, cpu_ms

TARGETS = 100
TICKS = 600


class Bullets(Crowd):
    pass


def ours(count: int) -> Figures:
    def start(world: World) -> None:
        world.set(Bullets())
        for x, y, _ in ledges.starts(TARGETS):
            world.spawn(GridPos(x, y), Body(), Thing("target"))

    def fly(world: World) -> None:
        bullets = world[Bullets]
        new = count - len(bullets)
        dx, dy = directions(uniform(world, new))
        bullets.add(
            x=uniform(world, new, 1, world.width - 2),
            y=uniform(world, new, 0, world.height - 2),
            dx=12 * dx,
            dy=12 * dy,
        )
        bullets.move()
        gone = bullets.outside(world) | bullets.in_terrain(world)
        for members in bullets.hits(world, world.named("target"), 0.1).values():
            gone[members] = True
            world.set(Score(world[Score].points + len(members)))
        bullets.remove(gone)

    game = Game(name="bullets", actions=("key",), clock=Ticks(), terrain=["ground"], start=[start], systems=[fly])
    rows = [["ground" if ledges.is_ground(x, y) else None for x in range(ledges.WIDTH)] for y in range(ledges.HEIGHT)]
    session = Session(game, {"game": game.name, "map": rows})
    times = [cpu_ms(partial(session.step, WAIT if tick % 5 else Input.press("key"))) for tick in range(TICKS)]
    return {"ms": statistics.quantiles(times, n=100)[-1], "median": statistics.median(times), "hits": session.score}
