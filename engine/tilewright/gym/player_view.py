"""All that a player sees, as arrays: the observation of a `-v1` environment."""

from math import floor
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilewright.components import FACINGS, Body, Controllable, Dialogue, Facing, Falling, GridPos, Sight, Velocity
from tilewright.core.world import BOARD, World
from tilewright.crowds import Crowd
from tilewright.errors import InputError, quote
from tilewright.gym.planes import Planes
from tilewright.session.session import Session
from tilewright.systems import Patrol, facing

_LARGEST = 2.0**63
_TURNED = {way: f"facing:{name}" for name, way in FACINGS.items() if way != Facing()}


class PlayerView:
    def __init__(self, session: Session) -> None:
        game, self._planes = session.game, Planes(session, session.setup.palette)
        marks = [
            *(f"player:{player}" for player in range(1, game.players + 1)),
            "falling",
            "crowd",
            *_TURNED.values(),
            "unseen",
        ]
        self.names = (*self._planes.names, *marks)
        self._marks = {name: index for index, name in enumerate(marks, len(self._planes.names))}
        self._shape = len(self.names), *self._planes.shape[1:]
        self._lengths = {name: len(values) for name, values in self._numbers(session).items()}
        self.space = spaces.Dict(
            {
                "board": spaces.Box(0, 1, self._shape, np.uint8),
                **({} if game.clock.turn_based else {"motion": _floats(4, *self._shape[1:])}),
                **{name: _floats(length) for name, length in self._lengths.items()},
            }
        )

    def read(self, session: Session) -> dict[str, NDArray[Any]]:
        world, numbers = session.world, self._numbers(session)
        if (lengths := {name: len(values) for name, values in numbers.items()}) != self._lengths:
            raise InputError(
                f"{session.game.name}: observe: its lengths were {quote(self._lengths)}, and are now {quote(lengths)}"
            )
        board = np.zeros(self._shape, np.uint8)
        board[: len(self._planes.names)] = self._planes.read(world)
        marked = [
            *((f"player:{control.player}", pos) for _, pos, control in world.each(GridPos, Controllable)),
            *(("falling", pos) for _, pos, _ in world.each(GridPos, Falling)),
            *((_TURNED.get(way, ""), pos) for _, pos, way in world.each(GridPos, Facing)),
        ]
        for name, pos in marked:
            if name in self._marks and world.inside(pos.x, pos.y):
                board[self._marks[name], pos.y, pos.x] = 1
        for crowd in (part for part in world.components(BOARD) if isinstance(part, Crowd)):
            (xs, ys), inside = crowd.cells(), ~crowd.outside(world)
            board[self._marks["crowd"], ys[inside], xs[inside]] = 1
        arrays = {"board": board} | ({} if session.game.clock.turn_based else {"motion": self._motion(world)})
        self._hide(world, arrays)
        return arrays | {name: np.array(values, np.float32) for name, values in numbers.items()}

    def _numbers(self, session: Session) -> dict[str, Any]:
        world, game = session.world, session.game
        own = {
            "score": session.scores if game.players > 1 else [session.score],
            "dialogue": [bool(world[Dialogue].text)],
        }
        return own | {name: values for name, values in game.observe(world).items() if len(values)}

    def _motion(self, world: World) -> NDArray[np.float32]:
        """In each body's cell, how far off the cell it is, and its speed. Of several, a player's."""
        motion = np.zeros((4, *self._shape[1:]), np.float32)
        for thing, body in sorted(world.each(Body), key=lambda row: bool(world.find(row[0], Controllable))):
            if world.inside(x := floor(body.x + 0.5), y := floor(body.y + 0.5)):
                motion[:, y, x] = body.x - x, body.y - y, *_speed(world, thing)
        return motion

    def _hide(self, world: World, arrays: dict[str, NDArray[Any]]) -> None:
        """What the fog covers, and what lies past the edges of a smaller map."""
        if (sight := world[Sight]).seen is None and (world.height, world.width) == self._shape[1:]:
            return
        seen, known = np.zeros((2, *self._shape[1:]), bool)
        if sight.seen is None:
            seen[: world.height, : world.width] = True
        for mask, cells in ((seen, sight.seen or ()), (known, sight.remembered)):
            for x, y in cells:
                if world.inside(x, y):
                    mask[y, x] = True
        terrain = [self.names.index(name) for name in (world.terrain.names if world.terrain else ())]
        remembered = arrays["board"][terrain] * known
        for array in arrays.values():
            array *= seen
        arrays["board"][terrain] |= remembered
        arrays["board"][self._marks["unseen"]] = ~seen


def _speed(world: World, thing: int) -> tuple[float, float]:
    velocity, beat, way = world.find(thing, Velocity) or Velocity(), world.find(thing, Patrol), facing(world, thing)
    speed = beat.speed if beat and not world.find(thing, Controllable) else 0
    return velocity.dx + way.dx * speed, velocity.dy + way.dy * speed


def _floats(*shape: int) -> spaces.Box:
    return spaces.Box(-_LARGEST, _LARGEST, shape, np.float32)
