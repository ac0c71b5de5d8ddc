"""Rectangles for layout. y grows down."""

from typing import NamedTuple


class Rect(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, x: float, y: float, w: float, h: float) -> "Rect":
        return cls(x - w / 2, y - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    def holds(self, x: float, y: float) -> bool:
        return self.x <= x < self.right and self.y <= y < self.bottom

    def inset(self, by: float) -> "Rect":
        return Rect(self.x + by, self.y + by, self.w - 2 * by, self.h - 2 * by)

    def moved(self, dx: float, dy: float) -> "Rect":
        return Rect(self.x + dx, self.y + dy, self.w, self.h)

    def zoomed(self, factor: float) -> "Rect":
        return Rect.around(self.cx, self.cy, self.w * factor, self.h * factor)

    def columns(self, count: int, gap: float = 0) -> list["Rect"]:
        width = (self.w - gap * (count - 1)) / count
        return [Rect(self.x + index * (width + gap), self.y, width, self.h) for index in range(count)]
