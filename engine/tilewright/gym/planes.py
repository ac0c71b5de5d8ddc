"""A board as an array, for learning agents."""

from collections.abc import Iterable
from math import floor

import numpy as np
from numpy.typing import NDArray

from tilewright.core.components import Body, GridPos
from tilewright.core.errors import quote, warn
from tilewright.core.world import World
from tilewright.session.session import Session

OTHER = "other"


class Planes:
    """One plane of 0s and 1s for each name that a level may hold or starts with, and a last one for all else."""

    def __init__(self, session: Session, palette: Iterable[str], blank_planes: int) -> None:
        """The `blank_planes` come last, for the caller to fill."""
        world, (width, height) = session.world, session.setup.builder.size_for_agents
        self.names = (*dict.fromkeys([*palette, *sorted(world.names())]), OTHER)
        self.shape = len(self.names) + blank_planes, height, width
        self._area = height * width
        self._starts = {name: index * self._area for index, name in enumerate(self.names[:-1])}
        self._begin(world)

    def __getstate__(self) -> dict[str, object]:
        """A copied world counts its revisions afresh, so a copy of this draws all its planes anew."""
        return vars(self) | {"_world": None}

    def read(self, world: World) -> NDArray[np.uint8]:
        """A new array. Only the planes of names that have changed since the last call are drawn anew."""
        if world is not self._world or (world.map, world.terrain) != self._map:
            self._begin(world)
        drawn = self._drawn
        for name, revision in world.revisions.items():
            if drawn.get(name) == revision:
                continue
            drawn[name] = revision
            start = self._starts.get(name or "")
            if start is None:
                self._strange.add(name or "")
            else:
                self._cells[start : start + self._area] = self._empty[start : start + self._area]
                self._mark(self._cells, start, map(world.places.get, world.all_named(name or "")))
        strangers: list[int] = []
        for name in self._strange:
            strangers += world.all_named(name)
        cells = self._cells.copy()
        if strangers or world.each(Body):
            loose = [body for thing, body in world.each(Body) if thing not in world.places]
            places = [GridPos(floor(body.x + 0.5), floor(body.y + 0.5)) for body in loose]
            self._mark(cells, (len(self.names) - 1) * self._area, [*places, *map(world.places.get, strangers)])
        return np.ndarray(self.shape, np.uint8, cells)

    def _begin(self, world: World) -> None:
        empty = np.zeros(self.shape, np.uint8)
        terrain, (_, height, width) = world.terrain, self.shape
        if world.width > width or world.height > height:
            warn(
                f"the map {quote(world.map)} is {world.width} x {world.height}, and an observation shows only "
                f"{width} x {height} of it; give the game a `largest_map`"
            )
        if terrain:
            cells = np.frombuffer(terrain.cells, np.uint8).reshape(world.height, world.width)[:height, :width]
            for entry, name in enumerate(terrain.names, 1):
                plane = self.names.index(name if name in self.names else OTHER)
                empty[plane, : world.height, : world.width] |= cells == entry
        self._empty, self._map = empty.tobytes(), (world.map, world.terrain)
        self._world, self._cells, self._drawn = world, bytearray(self._empty), dict[str | None, int]()
        self._strange = set[str]()

    def _mark(self, cells: bytearray, start: int, places: Iterable[GridPos | None]) -> None:
        _, height, width = self.shape
        for pos in places:
            if pos is not None and 0 <= pos.y < height and 0 <= pos.x < width:
                cells[start + pos.y * width + pos.x] = 1
