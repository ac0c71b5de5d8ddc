"""How Dropmerge looks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tilewright import Placed
from tilewright.systems import Upcoming, piece_cells
from tilewright.view import BoardLook, Canvas, Color, Frame, Palette, Rect

_COVER = ((0, 8, 0), (2, 0, 0), (16, 8, 64))
_BY_HAND = "Tap a column to drop the tile there, or drag it and let go."


class DropmergeLook(BoardLook):
    palette = Palette(background=Color.of("#0e2229"), surface=Color.of("#183641"), accent=Color.of("#6fe3b4"))
    keys: ClassVar[Mapping[str, Sequence[str]]] = {"soft": ("down", "s", "pad:down"), "hard": ("space", "up", "pad:a")}
    labels: ClassVar[Mapping[str, str]] = {"left": "Move", "right": "Move", "soft": "Lower", "hard": "Drop"}
    custom: ClassVar[Mapping[str, str]] = {"width": "Width", "height": "Height"}
    touch_buttons: ClassVar[Mapping[str, str]] = {}
    aside = "next"

    def rules(self) -> Sequence[str]:
        return [
            "A tile that lands on an equal one merges with it. A full row clears. Both score what they add up to.",
            _BY_HAND,
        ]

    def follow_pointer(self, cell: tuple[int, int], lifted: bool) -> Sequence[str]:
        way = next((cell[0] - x for x, _ in piece_cells(self.world)), 0)
        return ["right" if way > 0 else "left"] * abs(way) + ["hard"] * lifted

    def draw_aside(self, canvas: Canvas, box: Rect, frame: Frame) -> None:
        self.draw_thing(
            canvas,
            Rect.around(box.cx, box.cy, side := min(76, box.h), side),
            Placed(f"tile:{self.world[Upcoming].value}"),
        )

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        cell = min(area.w, area.h) / 3.3
        for y, row in enumerate(_COVER):
            for value, box in zip(
                row, Rect.around(area.cx, area.cy + (y - 1) * cell, 3 * cell, cell).columns(3), strict=True
            ):
                if value:
                    self.draw_thing(canvas, box, Placed(f"tile:{value}"))
