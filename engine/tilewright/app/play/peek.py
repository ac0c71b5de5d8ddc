"""The `peek` key: held for a look at something, or, in a look that pans, a map to move about in."""

from tilewright.app.input.bindings import DIRECTIONS, MENU_COMMANDS
from tilewright.core.components import FACINGS, Controllable, GridPos
from tilewright.core.world import World

_TAP_SECONDS = 0.25
_MAPS_A_SECOND, _MAPS_A_DRAG = 1.1, 2.0


class Peek:
    def __init__(self, pans: bool) -> None:
        self.is_open = False
        self.pan = self._grabbed_at = 0.5, 0.5
        self._pans, self._age = pans, 0.0
        self._key: str | None = None
        self._ways: dict[str, str] = {}

    @property
    def stops_play(self) -> bool:
        return self._pans and self.is_open

    def press(self, key: str, world: World) -> None:
        if self.stops_play:
            self.close()
            return
        self.is_open, self._key, self._age = True, key, 0
        for _, pos, _ in world.each(GridPos, Controllable)[:1]:
            self.pan = _within(pos.x / max(1, world.width - 1), pos.y / max(1, world.height - 1))
        self.grab()

    def steers(self, key: str, action: str | None) -> bool:
        """Whether the map takes this key."""
        way = MENU_COMMANDS.get(key) if MENU_COMMANDS.get(key) in DIRECTIONS else action
        if self.stops_play and way in DIRECTIONS:
            self._ways[key] = str(way)
        return key in self._ways

    def release(self, key: str) -> None:
        self._ways.pop(key, None)
        if key == self._key:
            self._key = None
            if not self._pans or self._age > _TAP_SECONDS:
                self.close()

    def close(self) -> None:
        self.is_open, self._key, self._ways = False, None, {}

    def grab(self) -> None:
        self._grabbed_at = self.pan

    def drag(self, dx: float, dy: float) -> None:
        self.pan = _within(self._grabbed_at[0] - dx * _MAPS_A_DRAG, self._grabbed_at[1] - dy * _MAPS_A_DRAG)

    def update(self, seconds: float) -> None:
        self._age += seconds
        for way in map(FACINGS.__getitem__, set(self._ways.values())):
            step = seconds * _MAPS_A_SECOND
            self.pan = _within(self.pan[0] + way.dx * step, self.pan[1] + way.dy * step)


def _within(x: float, y: float) -> tuple[float, float]:
    return min(max(x, 0), 1), min(max(y, 0), 1)
