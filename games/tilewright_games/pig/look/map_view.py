"""The map that `peek` opens."""

from tilewright import World
from tilewright.view import Canvas, Rect, View

_SMALLEST_CELL = 3


def map_view(canvas: Canvas, world: World, stage: Rect, largest: float, pan: tuple[float, float]) -> View:
    """The whole level. Only one that is far larger than any of ours has to be panned."""
    sizes = world.width, world.height
    cell = canvas.snap(min(largest, max(_SMALLEST_CELL, min(stage.w / sizes[0], stage.h / sizes[1])))) or largest
    width, height = stage.w / cell, stage.h / cell
    x = (sizes[0] - width) * (pan[0] if width < sizes[0] else 0.5)
    y = (sizes[1] - height) * (pan[1] if height < sizes[1] else 0.6)
    return View(canvas.snap(stage.x - x * cell), canvas.snap(stage.y - y * cell), cell, cell, Rect(x, y, width, height))
