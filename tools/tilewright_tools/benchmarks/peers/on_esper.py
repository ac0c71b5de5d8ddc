"""The scenes of `ordinary` in plain esper, as its own documentation writes a processor."""

from dataclasses import dataclass

import esper

from tilewright_tools.benchmarks.ordinary import CHURN, starts
from tilewright_tools.benchmarks.probe import Figures, median_ms


@dataclass
class Position:
    x: float
    y: float


@dataclass
class Velocity:
    dx: float
    dy: float


@dataclass
class Name:
    text: str


def _fill() -> None:
    for x, y, dx, dy in starts():
        esper.create_entity(Position(x, y), Velocity(dx, dy), Name("mote"))


def move() -> Figures:
    def tick() -> None:
        for _, (position, velocity) in esper.get_components(Position, Velocity):
            position.x += velocity.dx
            position.y += velocity.dy

    _fill()
    return {"ms": median_ms(tick)}


def churn() -> Figures:
    def tick() -> None:
        for entity, (position, velocity) in esper.get_components(Position, Velocity)[:CHURN]:
            esper.delete_entity(entity, immediate=True)
            esper.create_entity(Position(position.x, position.y), Velocity(velocity.dx, velocity.dy), Name("mote"))

    _fill()
    return {"ms": median_ms(tick)}
