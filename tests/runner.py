"""A tiny real-time game with a free body, to show that the engine's gifts do not depend on turns or a grid."""

from tilewright import Component, Game, InPlace, Ticks
from tilewright.components import Outcome, Score
from tilewright.events import Event

CLIFF = 50


class Body(InPlace):
    x: float = 0.0


class Jumps(Component):
    count: int = 0


class Jumped(Event):
    pass


class Landed(Event):
    pass


def begin(world):
    world.spawn(Body(0))


def run_right(world):
    for _, body in world.each(Body):
        body.x += 0.5 * ("right" in world.input.held)
        if body.x >= CLIFF:
            world.set(Outcome("lost"))


def jump(world):
    if "jump" in world.input.pressed:
        world.set(Jumps(world[Jumps].count + 1))
        world.set(Score(world[Score].points + 1 + world.random.below(9)))
        world.emit(Jumped())
    if "land" in world.input.pressed:
        world.emit(Landed())


def runner(**changes):
    return Game(
        name="runner",
        clock=Ticks(),
        actions=("right", "jump", "land"),
        size=lambda level, settings: (CLIFF, 1),
        start=[begin],
        systems=[run_right, jump],
        stats=lambda world: {"x": world.each(Body)[0][1].x, "jumps": world[Jumps].count},
        **changes,
    )
