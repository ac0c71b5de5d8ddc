"""Where a body can get to while no word block moves: `python -m tilewright_tools.audits.reach GAME [LEVEL...]`.

The search follows the cell under a body's middle, and errs only on the player's side, so "cannot be won" is a proof.
In the air a body may drift any distance. A thing that patrols or can be shoved never blocks or harms it, yet may be
stood on or touched anywhere along its line. What a touch does is found by trying it in the game itself.
"""

import sys
from collections.abc import Iterator
from math import floor
from typing import NamedTuple

from tilewright.components import Controllable, GridPos
from tilewright.core.input import WAIT
from tilewright.core.world import World
from tilewright.events import Became, Moved, Spawned
from tilewright.plugins.bodies.boxes import is_block
from tilewright.plugins.bodies.sweep import is_solid
from tilewright.session.catalog import find_game, level_paths
from tilewright.session.session import Session
from tilewright.systems import Jumper, Patrol, Weight, facing, move_body, properties

Cell = tuple[int, int]


class Reach(NamedTuple):
    cells: set[Cell]
    winnable: bool


class _Touch(NamedTuple):
    wins: bool
    kills: bool
    lifts: bool


def reach(session: Session) -> Reach:
    """For all that the player controls now. A touch that changes what things are is past it, and raises ValueError."""
    idle = session.fork()
    idle.step(WAIT)
    each = [_Search(session, thing).run() for thing, _ in session.world.each(Jumper)]
    return Reach(
        {cell for one in each for cell in one.cells}, idle.status == "won" or any(one.winnable for one in each)
    )


class _Search:
    def __init__(self, session: Session, hero: int) -> None:
        self._world = world = session.world
        self._hero = hero
        self._blocked: set[Cell] = set()
        self._deadly: set[Cell] = set()
        self._footholds: set[Cell] = set()
        self._winning: set[Cell] = set()
        touches: dict[object, _Touch] = {}
        for thing, pos in world.each(GridPos):
            name = world.name(thing)
            if thing == hero or not name:
                continue
            line = list(_line(world, thing))
            fixed, near = len(line) == 1, {(x + dx, y + dy) for x, y in line for dx in (-1, 0, 1) for dy in (-1, 0, 1)}
            if is_solid(world, thing):
                self._blocked |= set(line) if fixed else set()
                self._footholds |= {(x, y - 1) for x, y in line}
                continue
            kind = (name, properties(world, thing))
            if kind not in touches:
                touches[kind] = _try_touching(session, hero, pos)
            touch = touches[kind]
            self._winning |= near if touch.wins else set()
            self._footholds |= near if touch.lifts else set()
            self._deadly |= set(line) if touch.kills and fixed else set()

    def run(self) -> Reach:
        world, settings = self._world, self._world.settings
        # Rows that its middle can rise from anywhere in a cell. Falling neither uses any up nor gives any back.
        full = floor(1 + (1 + settings.air_jumps) * settings.jump_height)
        start = world.place(self._hero)
        rise_left: dict[Cell, int] = {}
        todo = [((start.x, start.y), full)]
        while todo:
            (x, y), rise = todo.pop()
            if (x, y) in self._footholds or world.terrain_at(x, y + 1):
                rise = max(rise, full)
            if rise_left.get((x, y), -1) >= rise or not self._open(x, y):
                continue
            rise_left[x, y] = rise
            if (x, y) not in self._deadly:
                todo += [((x - 1, y), rise), ((x + 1, y), rise), ((x, y + 1), rise)]
                if rise > 0:
                    todo.append(((x, y - 1), rise - 1))
        return Reach(set(rise_left), not self._winning.isdisjoint(rise_left))

    def _open(self, x: int, y: int) -> bool:
        world = self._world
        return 0 <= x < world.width and y <= world.height and not world.terrain_at(x, y) and (x, y) not in self._blocked


def _line(world: World, thing: int) -> Iterator[Cell]:
    """The cells that a thing may come to be in."""
    pos = world.place(thing)
    yield pos.x, pos.y
    ways = []
    if world.find(thing, Patrol):
        ways.append((facing(world, thing).dx, facing(world, thing).dy))
    if "pushable" in properties(world, thing).traits and not is_block(world, thing):
        ways.append((1, 0))
    if world.find(thing, Controllable):
        yield from ((x, y) for x in range(world.width) for y in range(world.height))
    for dx, dy in (*ways, *((-dx, -dy) for dx, dy in ways)):
        x, y = pos.x + dx, pos.y + dy
        while world.inside(x, y) and not world.terrain_at(x, y):
            yield x, y
            x, y = x + dx, y + dy


def _try_touching(session: Session, hero: int, pos: GridPos) -> _Touch:
    trial = session.fork()
    world = trial.world
    move_body(world, hero, pos.x, pos.y - 0.25)
    world.put(hero, Jumper(spare=0, leapt=True))
    world.get(hero, Weight).aloft = 1
    trial.step(WAIT)
    if any(isinstance(event, Became | Spawned | Moved) for event in world.events):
        raise ValueError(f"row {pos.y + 1}, column {pos.x + 1}: a touch here changes the board")
    alive = hero in world
    return _Touch(trial.status == "won", not alive, alive and world.get(hero, Jumper).spare > 0)


def main(game: str, *levels: str) -> int:
    winnable = False
    for name in levels or level_paths(find_game(game)):
        found = reach(Session(game, name))
        winnable |= found.winnable
        print(
            f"{name}: {len(found.cells)} cells in reach; {'may be' if found.winnable else 'cannot be'} won as it stands"
        )
    return int(winnable)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
