"""Sprites that bounce about the window: a game as a user would write it."""

import random
from collections.abc import Iterator

from tilewright import Game, Ticks, World
from tilewright.components import Body, Velocity
from tilewright.session.setup import Setup
from tilewright.view import Canvas, Frame, Look, Pen, Rect
from tilewright_tools.benchmarks.offscreen_player import OffscreenPlayer
from tilewright_tools.benchmarks.probe import WINDOW, Figures, time_frames

SIDE = 8
FRAMES = 90


def starts(count: int) -> Iterator[tuple[float, float, float, float]]:
    """Places in pixels, and speeds in pixels a tick."""
    dice = random.Random(0)
    for _ in range(count):
        yield dice.uniform(0, WINDOW[0]), dice.uniform(0, WINDOW[1]), dice.uniform(-2, 2), dice.uniform(-2, 2)


def bounce(world: World) -> None:
    width, height = float(world.width), float(world.height)
    for _, body, velocity in world.each(Body, Velocity):
        body.x = x = body.x + velocity.dx
        body.y = y = body.y + velocity.dy
        if x < 0.0 or x > width:
            velocity.dx = -velocity.dx
        if y < 0.0 or y > height:
            velocity.dy = -velocity.dy


def ball(pen: Pen) -> None:
    pen.oval("gold", 50, 50, 50)


class Balls(Look):
    size = WINDOW

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        bodies = self.world.each(Body)
        canvas.sketches([(ball,)], 0, [body.x for _, body in bodies], [body.y for _, body in bodies], SIDE)


def ours(count: int) -> Figures:
    def scatter(world: World) -> None:
        for x, y, dx, dy in starts(count):
            world.spawn(Body(x, y), Velocity(dx, dy))

    game = Game(
        name="balls", actions=(), clock=Ticks(), size=lambda *_: WINDOW, start=[scatter], systems=[bounce], look=Balls
    )
    player = OffscreenPlayer(Setup.of(game))
    return time_frames(player.prepare, player.finish, FRAMES)
