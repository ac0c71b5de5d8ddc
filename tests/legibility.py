"""Finds what is wrong with a screen as it is drawn: text that is cut, overlapping or tiny, and small targets."""

import sys
from contextlib import ExitStack
from itertools import combinations
from typing import NamedTuple
from unittest import mock

from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import INERT
from tilewright.graphics.ui.widget import Spot

SMALLEST_TEXT, SMALLEST_TARGET = 10, 44
PICTURES = {
    "draw_thing",
    "draw_block",
    "draw_noun",
    "draw_board",
    "draw_cover",
    "draw_creature",
    "_draw_tag",
    "_draw_object",
}
"""What these write is part of a picture of a board, and is as small as its cell."""


class Line(NamedTuple):
    text: str
    box: Rect
    size: float


def is_in_a_picture():
    frame = sys._getframe()
    while frame and frame.f_code.co_name not in PICTURES:
        frame = frame.f_back
    return frame is not None


def lines_in_view(player):
    """With the canvas. A line that something opaque is then drawn over is left out, and so is all under a card."""
    lines, real, shift = [], {name: getattr(Canvas, name) for name in ("text", "rect")}, [(0, 0, 1)]

    def in_pixels(canvas, box):
        (x, y, zoom), scale = shift[-1], canvas.scale
        return Rect(
            (x + box.x * zoom + canvas._dx) * scale,
            (y + box.y * zoom + canvas._dy) * scale,
            box.w * zoom * scale,
            box.h * zoom * scale,
        )

    def text(canvas, said, x, y, size, color, *, weight=500, align=0.5, width=None, zoom=1):
        real["text"](canvas, said, x, y, size, color, weight=weight, align=align, width=width, zoom=zoom)
        if said.strip() and not is_in_a_picture():
            length = canvas.measure(said.strip(), size, weight)
            zoom *= min(1, width / length) if width is not None else 1
            box = in_pixels(
                canvas, Rect(x - align * length * zoom, y - 0.36 * size * zoom, length * zoom, 0.72 * size * zoom)
            )
            lines.append(Line(said, box, box.h / 0.72))

    def rect(canvas, box, color, **style):
        real["rect"](canvas, box, color, **style)
        if box == canvas.area:
            lines.clear()
        elif color[3] > 0.85 and not style.get("border") and not style.get("blur"):
            cover = in_pixels(canvas, box)
            lines[:] = [line for line in lines if not cover.holds(line.box.cx, line.box.cy)]

    def stencil(canvas, draw, x, y, *arguments, zoom=1):
        shift.append((x, y, zoom))
        try:
            draw(canvas, *arguments)
        finally:
            shift.pop()

    stand_ins = {
        "text": text,
        "rect": rect,
        "stencil": stencil,
        "kept": lambda canvas, draw, *arguments: draw(canvas, *arguments),
        "rehearse": lambda *_: None,
    }
    with ExitStack() as stack:
        for name, function in stand_ins.items():
            stack.enter_context(mock.patch.object(Canvas, name, function))
        player.draw()  # which may begin again, once it has filled the atlas
        lines.clear()
        return lines, player.draw()


def faults(player):
    (lines, canvas), (width, height) = lines_in_view(player), player.size
    for text, box, size in lines:
        if size < SMALLEST_TEXT - 0.05:
            yield f"tiny: {text!r}, {size:.1f} px"
        if text.endswith("…") and text != tr("{player}. Waiting for a friend…", player=2):
            yield f"cut short: {text!r}"
        if box.x < -1 or box.y < -1 or box.right > width + 1 or box.bottom > height + 1:
            yield f"off the screen: {text!r}"
    for one, other in combinations(lines, 2):
        across = min(one.box.right, other.box.right) - max(one.box.x, other.box.x)
        down = min(one.box.bottom, other.box.bottom) - max(one.box.y, other.box.y)
        if min(across, down) > 1.5 and one.text != other.text:  # the same text twice is its shadow
            yield f"overlapping: {one.text!r} and {other.text!r}"
    for box, meaning in canvas.hotspots if player.shell.using_touch else ():
        is_target = meaning is not INERT and not (isinstance(meaning, Spot) and meaning.control is None)
        if is_target and min(box.w, box.h) < SMALLEST_TARGET:
            yield f"small target: {getattr(meaning, 'label', meaning)!r}, {box.w:.0f} x {box.h:.0f}"
        if is_target and not (box.x >= -1 and box.y >= -1 and box.right <= width + 1 and box.bottom <= height + 1):
            yield f"target off the screen: {getattr(meaning, 'label', meaning)!r}"
