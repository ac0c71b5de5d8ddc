"""A board as an array, for learning agents."""

from math import floor

import numpy as np
from numpy.typing import NDArray

from tilewright.components import Body
from tilewright.core.session import Session
from tilewright.core.world import World

OTHER = "other"


class Planes:
    """One plane of 0s and 1s for each name that a level may hold or starts with, and a last one for all else."""

    def __init__(self, session: Session) -> None:
        world = session.world
        self.names = (*dict.fromkeys([*session.setup.palette, *sorted(world.names())]), OTHER)
        self.shape = len(self.names), world.height, world.width
        self._starts = {name: index * world.height * world.width for index, name in enumerate(self.names)}
        empty = np.zeros(self.shape, np.uint8)
        if terrain := world.terrain:
            cells = np.frombuffer(terrain.cells, np.uint8).reshape(self.shape[1:])
            for entry, name in enumerate(terrain.names, 1):
                empty[self.names.index(name)] = cells == entry
        self._empty = empty.tobytes()

    def read(self, world: World) -> NDArray[np.uint8]:
        cells, (_, height, width), other = bytearray(self._empty), self.shape, self._starts[OTHER]
        for name in world.names():
            start = self._starts.get(name, other)
            for pos in map(world.places.get, world.all_named(name)):
                if pos and 0 <= pos.y < height and 0 <= pos.x < width:
                    cells[start + pos.y * width + pos.x] = 1
        for thing, body in world.each(Body):
            if thing not in world.places and world.inside(x := floor(body.x + 0.5), y := floor(body.y + 0.5)):
                cells[other + y * width + x] = 1
        return np.ndarray(self.shape, np.uint8, cells)
