"""Arcade: sprite lists, spatial hashing for what stands still, and one shared texture."""

from typing import Any

import arcade
import pymunk

from tilewright_tools.benchmarks import bodies as ledges
from tilewright_tools.benchmarks.probe import WINDOW, Figures, cpu_ms, time_and_memory, time_frames
from tilewright_tools.benchmarks.sprites import FRAMES, SIDE, starts

_CELL = 32


def sprites(count: int) -> Figures:
    """`BasicSprite` is its lightest, and setting `position` once is cheaper than setting x and y."""
    window, texture = arcade.Window(*WINDOW), arcade.make_circle_texture(SIDE, arcade.color.GOLD)
    balls, speeds = arcade.SpriteList(capacity=count), []
    for x, y, dx, dy in starts(count):
        balls.append(arcade.BasicSprite(texture, center_x=x, center_y=y))
        speeds.append([dx, dy])
    width, height = map(float, WINDOW)

    def prepare() -> None:
        for ball, speed in zip(balls, speeds, strict=True):
            x, y = ball.position
            x, y = x + speed[0], y + speed[1]
            ball.position = x, y
            if x < 0.0 or x > width:
                speed[0] = -speed[0]
            if y < 0.0 or y > height:
                speed[1] = -speed[1]

    def finish() -> None:
        window.clear()
        balls.draw()
        window.ctx.finish()

    return time_frames(prepare, finish, FRAMES)


def load(small: str, path: str) -> Figures:
    arcade.Window(*WINDOW)
    kept = [arcade.load_tilemap(small)]
    return time_and_memory(lambda: kept.append(arcade.load_tilemap(path)))


def bodies(count: int) -> Figures:
    """Arcade's Pymunk engine, with all bodies in one filter group so that they ignore each other, as ours do."""
    arcade.Window(*WINDOW)

    def box(x: int, y: int, width: int) -> Any:
        return arcade.SpriteSolidColor(width, _CELL, (x + 0.5) * _CELL, (ledges.HEIGHT - y - 0.5) * _CELL)

    engine, speed, movers = arcade.PymunkPhysicsEngine(gravity=(0, -1200)), ledges.SPEED * _CELL, []
    walls = [box(x, y, _CELL) for y in range(ledges.HEIGHT) for x in range(ledges.WIDTH) if ledges.is_ground(x, y)]
    engine.add_sprite_list(walls, friction=0, body_type=engine.STATIC)
    for x, y, way in ledges.starts(count):
        sprite = box(x, y, _CELL * 3 // 4)
        engine.add_sprite(sprite, friction=0, moment_of_inertia=engine.MOMENT_INF)
        mover = engine.get_physics_object(sprite)
        mover.shape.filter, mover.body.velocity = pymunk.ShapeFilter(group=1), (way * speed, 0)
        movers.append(mover.body)

    def play() -> None:
        for _ in range(ledges.TICKS):
            for body in movers:
                dx, dy = body.velocity
                if abs(dx) < 1:
                    body.velocity = speed if body.position.x < ledges.WIDTH * _CELL / 2 else -speed, dy
            engine.step()

    return {"rate": 1000 * ledges.TICKS / cpu_ms(play)}
