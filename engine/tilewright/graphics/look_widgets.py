"""What lasts of a look's widgets from frame to frame, and how its modal and its tooltip are drawn over the game."""

from collections.abc import Callable

from tilewright.core.geometry import Cell
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import BLACK, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.interface import Interface, draw_tip
from tilewright.graphics.ui.layout import Modal
from tilewright.graphics.ui.widget import Spot, Widget


class LookWidgets:
    def __init__(self, build_panel: Callable[[], Widget | None], build_modal: Callable[[], Modal | None]) -> None:
        self.panel, self.modal = Interface(build_panel), Interface(self._current_modal)
        self.panel.shows_focus = False
        self.pointed_cell: tuple[Cell, Rect] | None = None
        """Noted while the board is drawn, with the cell's box."""
        self._build_modal = build_modal
        self._modal_title: str | None = None

    @property
    def has_modal(self) -> bool:
        return self._current_modal() is not None

    def draw_over(
        self, canvas: Canvas, palette: Palette, area: Rect, tooltip_for: Callable[[Cell], str | Widget | None]
    ) -> None:
        """Draw the modal or, with none, the tooltip of the cell that is pointed at."""
        modal, pointed, self.pointed_cell = self._current_modal(), self.pointed_cell, None
        if modal:
            canvas.rect(canvas.area, BLACK.faded(0.55))
            canvas.hotspots.clear()
            canvas.hotspot(canvas.area, Spot(self.modal, part="close"))
            self.modal.draw(canvas, palette, area, modal)
        elif pointed:
            tip = tooltip_for(pointed[0])
            if tip:
                draw_tip(canvas, palette, tip, pointed[1])

    def _current_modal(self) -> Modal | None:
        """A modal with another title is another one, and so begins with the focus on its first control."""
        modal = self._build_modal()
        if modal is not None and not isinstance(modal, Modal):
            raise TypeError(f"build_modal: {modal!r:.60} is not a Modal")
        title = modal.title if modal else None
        if title != self._modal_title:
            self._modal_title = title
            self.modal.reset()
        return modal
