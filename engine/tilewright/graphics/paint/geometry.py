"""Rectangles for layout. y grows down."""

from typing import NamedTuple


class Rect(NamedTuple):
    """A rectangle, with y growing downward."""

    x: float
    """The left edge."""
    y: float
    """The top edge."""
    w: float
    """The width."""
    h: float
    """The height."""

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Rect":
        """A rectangle of this size, centred on this point."""
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        """The right edge."""
        return self.x + self.w

    @property
    def bottom(self) -> float:
        """The bottom edge."""
        return self.y + self.h

    @property
    def cx(self) -> float:
        """The middle, across."""
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        """The middle, down."""
        return self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is inside."""
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, by: float) -> "Rect":
        """The rectangle with each edge moved inward by this much."""
        return Rect(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def moved(self, dx: float, dy: float) -> "Rect":
        """The rectangle shifted by this much."""
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def zoomed(self, factor: float) -> "Rect":
        """The rectangle scaled about its middle."""
        return Rect.around(self.cx, self.cy, self.w * factor, self.h * factor)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        """The rectangle cut into equal columns, with gaps between them."""
        width = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.h) for index in range(count)]
