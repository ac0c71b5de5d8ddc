"""An export's name and picture."""

from collections.abc import Sequence
from contextlib import suppress

from tilewright.app.library.launcher import LOGO
from tilewright.backend.desktop.graphics import render_offscreen
from tilewright.core.errors import DisplayError
from tilewright.graphics.look import icon_of
from tilewright.graphics.look_loading import draw_icon, look_for
from tilewright.graphics.paint.pen import sketched
from tilewright.graphics.paint.rasteriser import Bitmap, rasteriser
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.view import Palette, Pen


def title_for(games: Sequence[Game]) -> str:
    return games[0].title or games[0].name.capitalize() if len(games) == 1 else "Tilewright"


def icon_for(games: Sequence[Game], side: int) -> Bitmap:
    """A game's own or its cover; for several, or with no OpenGL to draw a cover, the engine's."""
    if len(games) == 1:
        look = look_for(Session(games[0]))
        own = icon_of(look, side)
        if own is not None:
            times = max(1, side // min(own.shape[:2]))  # pixel art stays sharp
            return rasteriser().cover(own.repeat(times, 0).repeat(times, 1), side, side)
        with suppress(DisplayError):
            return render_offscreen(lambda canvas: draw_icon(canvas, look), side, side)
    return sketched(_logo, (), side)


def _logo(pen: Pen) -> None:
    pen.box(Palette().background.code, 0, 0, 100, 100)
    for index, color in enumerate(LOGO):
        pen.box(color.code, 21 + index % 2 * 31, 21 + index // 2 * 31, 27, 27, 7)
