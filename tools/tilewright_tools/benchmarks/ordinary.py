"""Systems as the tutorial teaches them, with `each` and `put`, on many things in a real-time game with undo on."""

import random
from collections.abc import Callable, Iterator
from typing import NamedTuple

from tilewright import Component, Game, InPlace, Session, Ticks, World
from tilewright.components import GridPos, Thing
from tilewright_tools.benchmarks.probe import Figures, median_ms

THINGS = 5_000
CHURN = 500
"""How many things are destroyed and spawned in a tick."""
SIDE = 200


class Place(Component):
    x: float
    y: float


class Spot(InPlace):
    x: float
    y: float


class Speed(Component):
    dx: float
    dy: float


class Step(Component):
    dx: int
    dy: int


def starts() -> Iterator[tuple[float, float, float, float]]:
    """A place and a speed for each thing."""
    dice = random.Random(0)
    for _ in range(THINGS):
        yield dice.uniform(0, SIDE), dice.uniform(0, SIDE), dice.uniform(-0.1, 0.1), dice.uniform(-0.1, 0.1)


def with_places(world: World) -> None:
    for x, y, dx, dy in starts():
        world.spawn(Place(x, y), Speed(dx, dy), Thing("mote"))


def with_spots(world: World) -> None:
    for x, y, dx, dy in starts():
        world.spawn(Spot(x, y), Speed(dx, dy), Thing("mote"))


def on_the_grid(world: World) -> None:
    for x, y, dx, dy in starts():
        world.spawn(GridPos(int(x), int(y)), Step(1 if dx > 0 else -1, 1 if dy > 0 else -1), Thing("mote"))


def replace_each(world: World) -> None:
    for thing, place, speed in world.each(Place, Speed):
        world.put(thing, Place(place.x + speed.dx, place.y + speed.dy))


def walk_each(world: World) -> None:
    for thing, pos, step in world.each(GridPos, Step):
        world.put(thing, GridPos((pos.x + step.dx) % SIDE, (pos.y + step.dy) % SIDE))


def replace_one(world: World) -> None:
    thing, place, speed = world.each(Place, Speed)[THINGS // 2]
    world.put(thing, Place(place.x + speed.dx, place.y + speed.dy))


def assign_each(world: World) -> None:
    for _, spot, speed in world.each(Spot, Speed):
        spot.x += speed.dx
        spot.y += speed.dy


def churn(world: World) -> None:
    for thing, place, speed in world.each(Place, Speed)[:CHURN]:
        world.destroy(thing)
        world.spawn(Place(place.x, place.y), Speed(speed.dx, speed.dy), Thing("mote"))


class Scene(NamedTuple):
    title: str
    start: Callable[[World], None]
    system: Callable[[World], None]
    target: float
    """The most that a tick may cost, as a multiple of plain esper's."""
    script: str = "wait"
    hashes: bool = False
    peer: str = "move"


SCENES = {
    "replace": Scene("`put` a new component on each", with_places, replace_each, 8),
    "walk": Scene("move each on the grid", on_the_grid, walk_each, 24),
    "one": Scene("one `put`, then `each`", with_places, replace_one, 0.2),
    "assign": Scene("assign to each `InPlace`", with_spots, assign_each, 1.6),
    "undo": Scene("the same, with an undo point", with_spots, assign_each, 5, script="press"),
    "hash": Scene("the same, with a hash", with_spots, assign_each, 8, hashes=True),
    "churn": Scene(f"destroy and spawn {CHURN}", with_places, churn, 2.5, peer="churn"),
}


def ours(name: str) -> Figures:
    scene = SCENES[name]
    game = Game(
        name="ordinary",
        actions=("press",),
        clock=Ticks(),
        size=lambda level, settings: (SIDE, SIDE),
        start=[scene.start],
        systems=[scene.system],
    )
    session = Session(game)

    def tick() -> object:
        session.play(scene.script)
        return session.hash if scene.hashes else None

    return {"ms": median_ms(tick)}
