"""The map that `peek` opens."""

from tilewright import World
from tilewright.view import Canvas, Rect, View
from tilewright_games.word_colors import SLATE, WHITE

_MAP_CELL = 29


def map_view(canvas: Canvas, world: World, stage: Rect, largest: float, pan: tuple[float, float]) -> View:
    """A view of as much of the map as leaves its words readable."""
    sizes = world.width, world.height
    cell = canvas.snap(min(largest, max(_MAP_CELL, min(stage.w / sizes[0], stage.h / sizes[1])))) or largest
    width, height = stage.w / cell, stage.h / cell
    x = (sizes[0] - width) * (pan[0] if width < sizes[0] else 0.5)
    y = (sizes[1] - height) * (pan[1] if height < sizes[1] else 1)
    return View(canvas.snap(stage.x - x * cell), canvas.snap(stage.y - y * cell), cell, cell, Rect(x, y, width, height))


def draw_ways_to_pan(canvas: Canvas, stage: Rect, cells: Rect, world: World) -> None:
    for way, x, y, more in (
        ("left", stage.x + 26, stage.cy, cells.x > 0.1),
        ("right", stage.right - 26, stage.cy, cells.right < world.width - 0.1),
        ("up", stage.cx, stage.y + 26, cells.y > 0.1),
        ("down", stage.cx, stage.bottom - 26, cells.bottom < world.height - 0.1),
    ):
        if more:
            canvas.rect(Rect.around(x, y, 38, 38), WHITE.faded(0.9), radius=19)
            canvas.icon(way, x, y, 22, SLATE)
