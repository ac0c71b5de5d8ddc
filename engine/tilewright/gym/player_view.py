"""All that a player sees, as arrays: the observation of a `-v1` environment."""

from functools import cache
from math import floor
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilewright.core.components import FACINGS, Body, Controllable, Dialogue, Facing, Sight
from tilewright.core.errors import InputError, quote
from tilewright.core.world import BOARD, World
from tilewright.gym.planes import Planes
from tilewright.plugins.bodies.components import Velocity
from tilewright.plugins.bodies.patrol import Patrol
from tilewright.plugins.crowds.crowd import Crowd
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.words.rules.occupants import facing
from tilewright.session.session import Session

_FLOAT = np.dtype(np.float32)
_LARGEST = 2.0**63
_TURNED = {way: f"facing:{name}" for name, way in FACINGS.items() if way != Facing()}


class PlayerView:
    def __init__(self, session: Session) -> None:
        game = session.game
        marks = [
            *(f"player:{player}" for player in range(1, game.players + 1)),
            "falling",
            "crowd",
            *_TURNED.values(),
            "unseen",
        ]
        self._planes = Planes(session, session.setup.palette, len(marks))
        self.names = (*self._planes.names, *marks)
        self._marks = {name: index for index, name in enumerate(marks, len(self._planes.names))}
        self._turned = {way: self._marks[name] for way, name in _TURNED.items()}
        self._players = {player: self._marks[f"player:{player}"] for player in range(1, game.players + 1)}
        self._shape = self._planes.shape
        self._has_motion = not game.clock.turn_based
        self._lengths = {name: len(values) for name, values in self._numbers(session).items()}
        self.space = spaces.Dict(
            {
                "board": spaces.Box(0, 1, self._shape, np.uint8),
                **({} if game.clock.turn_based else {"motion": _floats(4, *self._shape[1:])}),
                **{name: _floats(length) for name, length in self._lengths.items()},
            }
        )

    def read(self, session: Session) -> dict[str, NDArray[Any]]:
        world = session.world
        board = self._planes.read(world)
        self._add_marks(world, board)
        arrays: dict[str, NDArray[Any]] = {"board": board}
        if self._has_motion:
            arrays["motion"] = self._motion(world)
        self._hide(world, arrays)
        numbers = self._numbers(session)
        for name, values in numbers.items():
            if len(values) != self._lengths.get(name):
                raise self._wrong_lengths(session, numbers)
            arrays[name] = np.array(values, _FLOAT)
        if len(numbers) != len(self._lengths):
            raise self._wrong_lengths(session, numbers)
        return arrays

    def _shows(self, world: World, x: int, y: int) -> bool:
        return 0 <= x < world.width and 0 <= y < world.height and x < self._shape[2] and y < self._shape[1]

    def _wrong_lengths(self, session: Session, numbers: dict[str, Any]) -> InputError:
        lengths = {name: len(values) for name, values in numbers.items()}
        return InputError(
            f"{session.game.name}: observe: its lengths were {quote(self._lengths)}, and are now {quote(lengths)}"
        )

    def _add_marks(self, world: World, board: NDArray[np.uint8]) -> None:
        marked: list[tuple[int, int | None]] = []
        for thing, control in world.each(Controllable):
            marked.append((thing, self._players.get(control.player)))
        for thing, _ in world.each(Falling):
            marked.append((thing, self._marks["falling"]))
        for thing, way in world.each(Facing):
            marked.append((thing, self._turned.get(way)))
        for thing, plane in marked:
            pos = world.places.get(thing)
            if plane is not None and pos is not None and self._shows(world, pos.x, pos.y):
                board[plane, pos.y, pos.x] = 1
        for kind in filter(_is_crowd, world.board_kinds):
            crowd = world.find(BOARD, kind)
            if isinstance(crowd, Crowd):
                (xs, ys), inside = crowd.cells(), ~crowd.outside(world)
                inside &= (ys < self._shape[1]) & (xs < self._shape[2])
                board[self._marks["crowd"], ys[inside], xs[inside]] = 1

    def _numbers(self, session: Session) -> dict[str, Any]:
        world, game = session.world, session.game
        numbers: dict[str, Any] = {
            "score": session.scores if game.players > 1 else [session.score],
            "dialogue": [bool(world[Dialogue].text)],
        }
        if game.to_move:
            mover = game.to_move(world) if session.status == "playing" else 0
            numbers["to_move"] = [player == mover for player in range(1, session.setup.players + 1)]
        for name, values in game.observe(world).items():
            if len(values):
                numbers[name] = values
        return numbers

    def _motion(self, world: World) -> NDArray[np.float32]:
        """In each body's cell, how far off the cell it is, and its speed. Of several, a player's."""
        motion = np.zeros((4, *self._shape[1:]), _FLOAT)
        if not world.each(Body):
            return motion
        for thing, body in sorted(world.each(Body), key=lambda row: bool(world.find(row[0], Controllable))):
            x = floor(body.x + 0.5)
            y = floor(body.y + 0.5)
            if self._shows(world, x, y):
                motion[:, y, x] = body.x - x, body.y - y, *_speed(world, thing)
        return motion

    def _hide(self, world: World, arrays: dict[str, NDArray[Any]]) -> None:
        """What the fog covers, and what lies past the edges of a smaller map."""
        sight = world[Sight]
        if sight.seen is None and (world.height, world.width) == self._shape[1:]:
            return
        seen, known = np.zeros((2, *self._shape[1:]), bool)
        if sight.seen is None:
            seen[: world.height, : world.width] = True
        for mask, cells in ((seen, sight.seen or ()), (known, sight.remembered)):
            for x, y in cells:
                if self._shows(world, x, y):
                    mask[y, x] = True
        terrain = [
            self.names.index(name) for name in (world.terrain.names if world.terrain else ()) if name in self.names
        ]
        remembered = arrays["board"][terrain] * known
        for array in arrays.values():
            array *= seen
        arrays["board"][terrain] |= remembered
        arrays["board"][self._marks["unseen"]] = ~seen


@cache
def _is_crowd(kind: type) -> bool:
    return issubclass(kind, Crowd)


def _speed(world: World, thing: int) -> tuple[float, float]:
    velocity, beat, way = world.find(thing, Velocity) or Velocity(), world.find(thing, Patrol), facing(world, thing)
    speed = beat.speed if beat and not world.find(thing, Controllable) else 0
    return velocity.dx + way.dx * speed, velocity.dy + way.dy * speed


def _floats(*shape: int) -> spaces.Box:
    return spaces.Box(-_LARGEST, _LARGEST, shape, np.float32)
