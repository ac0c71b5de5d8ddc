"""What moves a `Body`, and what stops and carries it."""

from tilewright.core.components import GridPos
from tilewright.core.state import Component, InPlace


class Velocity(InPlace):
    """In cells a second."""

    stored_as = "velocity"
    dx: float = 0.0
    """The speed to the right."""
    dy: float = 0.0
    """The speed downward."""


class Weight(InPlace):
    """The body falls."""

    stored_as = "weight"
    aloft: int = 0
    """Ticks since it last stood on something, up to a second's worth."""


class Solid(Component):
    """The thing stops bodies. With no `Body`, it fills its cell."""

    stored_as = "solid"
    one_way: bool = False
    """The thing stops only bodies that come down on it."""
    pushable: bool = False
    """The thing gives way to a body that walks into it."""


class Slope(Component):
    """The cell is solid up to a line between these heights, from 0 to 1, at its left and right edges."""

    stored_as = "slope"
    left: float = 0.0
    """The height at the cell's left edge."""
    right: float = 1.0
    """The height at the cell's right edge."""

    def __post_init__(self) -> None:
        if not (0 <= self.left <= 1 and 0 <= self.right <= 1):
            raise ValueError("a slope's heights go from 0 to 1; lay a longer one over several cells")

    def top(self, pos: GridPos, left: float, right: float) -> float:
        """The y of its highest point from `left` to `right`."""
        at = min(max((right if self.right > self.left else left) - pos.x, 0), 1)
        return pos.y + 1 - self.left - (self.right - self.left) * at

    def span(self, pos: GridPos, y: float) -> tuple[float, float]:
        """From where to where it stands higher than `y`."""
        rise = self.right - self.left
        edge = pos.x + min(max((pos.y + 1 - y - self.left) / rise, 0), 1) if rise else pos.x
        return (edge, pos.x + 1) if rise >= 0 else (pos.x, edge)


class Ladder(Component):
    """`climb` takes bodies up and down it. Its top can be stood on."""

    stored_as = "ladder"
    speed: float = 4.0
    """Cells a second."""


class Climbing(Component):
    """The body holds on to a ladder, and does not fall."""

    stored_as = "climbing"
