"""Sprites that bounce about the window: a game as a user would write it."""

import random
from collections.abc import Iterator

import numpy as np

from tilewright import Game, Ticks, World
from tilewright.crowds import Column, Crowd
from tilewright.session.setup import Setup
from tilewright.view import Canvas, Frame, Look, Rect, View, draw_crowd
from tilewright_tools.benchmarks.offscreen_player import OffscreenPlayer
from tilewright_tools.benchmarks.probe import WINDOW, Figures, time_frames

SIDE = 8
FRAMES = 30


def starts(count: int) -> Iterator[tuple[float, float, float, float]]:
    """Places in pixels, and speeds in pixels a tick."""
    dice = random.Random(0)
    for _ in range(count):
        yield dice.uniform(0, WINDOW[0]), dice.uniform(0, WINDOW[1]), dice.uniform(-2, 2), dice.uniform(-2, 2)


class Balls(Crowd):
    pass


def bounce(x: Column, y: Column, dx: Column, dy: Column) -> None:
    """Every side that keeps its state in numpy runs this."""
    for place, speed, end in ((x, dx, WINDOW[0]), (y, dy, WINDOW[1])):
        place += speed
        np.negative(speed, out=speed, where=(place < 0) | (place > end))


def columns(count: int) -> list[Column]:
    return [np.array(one, np.float32) for one in zip(*starts(count), strict=True)]


class BallLook(Look):
    size = WINDOW

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        draw_crowd(canvas, View(0, 0, 1, 1, area), self.world[Balls], "gold", SIDE)


def ours(count: int) -> Figures:
    def scatter(world: World) -> None:
        balls = Balls()
        world.set(balls)
        balls.add(**dict(zip(("x", "y", "dx", "dy"), columns(count), strict=True)))

    def move(world: World) -> None:
        balls = world[Balls]
        bounce(balls.x, balls.y, balls.dx, balls.dy)

    game = Game(
        name="balls", actions=(), clock=Ticks(), size=lambda *_: WINDOW, start=[scatter], systems=[move], look=BallLook
    )
    player = OffscreenPlayer(Setup.of(game))
    return time_frames(player.prepare, player.finish, FRAMES)
