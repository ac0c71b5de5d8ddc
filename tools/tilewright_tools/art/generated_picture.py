"""Draws the manual's picture of generated levels.

python -m tilewright_tools.art.generated_picture docs/pictures/generated.png
"""

import sys
import tempfile
from pathlib import Path

from tilewright.backend.desktop.graphics import render_opaque
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.pictures import write_png
from tilewright.session.catalog import find_game
from tilewright.session.session import Session
from tilewright.view import Canvas, Frame, Rect
from tilewright_tools.generating import write_levels


def draw(canvas: Canvas, sessions: list[Session]) -> None:
    for session, box in zip(sessions, Rect(0, 0, *canvas.pixels).inset(8).columns(len(sessions), 8), strict=True):
        look = look_for(session)
        canvas.background = look.palette.background
        look.draw_board(canvas, box, Frame())


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        paths, _ = write_levels(find_game("words"), ["sink"], 3, 0, [], Path(folder))
        made = [Session("words", path) for path in paths]
    write_png(render_opaque(lambda canvas: draw(canvas, made), 1200, 280), Path(sys.argv[1]))
