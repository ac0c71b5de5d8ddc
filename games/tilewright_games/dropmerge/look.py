"""How Dropmerge looks."""

from collections.abc import Mapping, Sequence
from typing import ClassVar

from tilewright import Placed
from tilewright.systems import Upcoming, piece_cells, row_sums
from tilewright.view import BoardLook, Canvas, Color, Frame, Palette, Rect, tr
from tilewright_games import TRANSLATIONS
from tilewright_games.tunes import DRIP

_COVER = ((0, 8, 0), (2, 0, 0), (16, 8, 64))
_PAD = 54


class DropmergeLook(BoardLook):
    palette = Palette(background=Color.of("#0e2229"), surface=Color.of("#183641"), accent=Color.of("#6fe3b4"))
    keys: ClassVar[Mapping[str, Sequence[str]]] = {"soft": ("down", "s", "pad:down"), "hard": ("space", "up", "pad:a")}
    labels: ClassVar[Mapping[str, str]] = {"left": "Move", "right": "Move", "soft": "Lower", "hard": "Drop"}
    custom: ClassVar[Mapping[str, str]] = {"width": "Width", "height": "Height"}
    touch_buttons: ClassVar[Mapping[str, str]] = {}
    aside, tune, translations = "next", DRIP, TRANSLATIONS

    def rules(self) -> Sequence[str]:
        how = tr("A tile that lands on an equal one merges with it. Merges and cleared rows score their sum.")
        return [how, tr(self.session.level.about)]

    def gestures(self) -> Sequence[str]:
        return [tr("Tap a column to drop the tile there, or drag it and let go.")]

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """Held sideways, a phone makes the columns narrower than a finger, so each gets a pad beside the board."""
        width = self.world.width * _PAD
        if not canvas.is_touched or area.w - width < area.h * 1.2:
            super().draw_small(canvas, area, frame)
            return
        pads = Rect(area.right - width - 12, area.bottom - 132, width, 120)
        super().draw_cursor(canvas, pads, frame)
        columns = {x for x, _ in piece_cells(self.world)}
        for x, pad in enumerate(pads.columns(self.world.width)):
            is_chosen = x in columns
            canvas.rect(pad.inset(2), self.palette.accent if is_chosen else self.palette.control, radius=12)
            canvas.icon("drop", pad.cx, pad.cy, 24, self.palette.on_accent if is_chosen else self.palette.text)
        super().draw_small(canvas, area._replace(w=area.w - width - 16), frame)

    def draw_cursor(self, canvas: Canvas, box: Rect, frame: Frame, cells: Rect | None = None) -> None:
        """Each row's sum, on a tag that overlaps the board where the screen has no room beside it."""
        super().draw_cursor(canvas, box, frame, cells)
        palette, x = self.palette, min(box.right + 28, canvas.area.right - 17)
        least = self.world.settings.clear_sum
        for y, total in row_sums(self.world).items() if least else ():
            tag = Rect.around(x, box.y + (y + 0.5) * box.h / self.world.height, 32, 20)
            canvas.rect(tag, palette.surface, radius=8)
            canvas.text(str(total), x, tag.cy, 14, palette.accent if total >= least else palette.text, width=tag.w - 4)

    def follow_pointer(self, cell: tuple[int, int], lifted: bool) -> Sequence[str]:
        way = next((cell[0] - x for x, _ in piece_cells(self.world)), 0)
        steps = ["right" if way > 0 else "left"] * abs(way)
        return [*steps, "hard"] if lifted else steps

    def draw_aside(self, canvas: Canvas, box: Rect, frame: Frame) -> None:
        side = min(76, box.h)
        self.draw_thing(canvas, Rect.around(box.cx, box.cy, side, side), Placed(f"tile:{self.world[Upcoming].value}"))

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        cell = min(area.w, area.h) / 3.3
        for y, row in enumerate(_COVER):
            for x, value in enumerate(row):
                if value:
                    box = Rect.around(area.cx + (x - 1) * cell, area.cy + (y - 1) * cell, cell, cell)
                    self.draw_thing(canvas, box, Placed(f"tile:{value}"))
