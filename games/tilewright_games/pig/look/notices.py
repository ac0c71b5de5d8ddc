"""What is written in the world: signs, and the boss's speech."""

import re

from tilewright import World
from tilewright.components import GridPos
from tilewright.view import (
    Canvas,
    Color,
    Frame,
    Rect,
    View,
    caps_width,
    key_caps,
)
from tilewright_games.pig.look.ground import GOLD
from tilewright_games.pig.signs import Sign
from tilewright_games.word_colors import SLATE, WHITE

USUAL_CAPS = {
    "left": "left",
    "right": "right",
    "jump": "Space",
    "shoot": "Z",
    "undo": "U",
    "restart": "R",
    "peek": "Tab",
}

_SIZE, _WIDEST, _ROW = 15, 210, 27
_GOLD = Color.of(GOLD)


def draw_sign(canvas: Canvas, box: Rect, text: str) -> None:
    """One on its own, over its cell."""
    canvas.stencil(_draw_sign, box.cx, box.cy, text, tuple(USUAL_CAPS.items()), zoom=min(1, box.w / 32))


def draw_signs(canvas: Canvas, world: World, view: View, frame: Frame) -> None:
    """They stay legible, and so fade as the view draws back."""
    seen, opacity = view.cells.inset(-4), min(1, (view.zoom - 0.5) * 10)
    size = max(0.8, view.zoom) * min(1, max(0.68, view.base / 26))
    caps = tuple({**USUAL_CAPS, **frame.caps}.items())
    for _, sign, pos in world.each(Sign, GridPos) if opacity > 0 else ():
        if not sign.heading:
            canvas.rehearse(_draw_sign, sign.text, caps)
        if seen.holds(pos.x, pos.y):
            x, y = view.point(pos.x + 0.5, pos.y + 0.5)
            with canvas.layer(opacity=opacity):
                if sign.heading:
                    _draw_heading(canvas, sign.text, x, y, view)
                else:
                    canvas.stencil(_draw_sign, x, y, sign.text, caps, zoom=size)


def draw_speech(canvas: Canvas, text: str, x: float, y: float, within: Rect) -> None:
    """A bubble whose tail ends at this point."""
    width = min(canvas.measure(text, 17, 600) + 32, within.w - 16)
    box = Rect(min(max(x - width / 2, within.x + 8), within.right - width - 8), y - 50, width, 40)
    canvas.rect(Rect.around(x, box.bottom - 1, 14, 14), WHITE, radius=2, angle=45)
    canvas.rect(box, WHITE, radius=14)
    canvas.text(text, box.cx, box.cy, 17, SLATE, weight=600, width=box.w - 16)


def _draw_heading(canvas: Canvas, text: str, x: float, y: float, view: View) -> None:
    for drop, color in ((5, SLATE.faded(0.7)), (0, _GOLD)):
        canvas.text(text, x, y + drop, view.base * 1.9, color, weight=800, width=view.base * 20, zoom=view.zoom)


def _draw_sign(canvas: Canvas, text: str, keys: tuple[tuple[str, str], ...]) -> None:
    caps = dict(keys)
    rows: list[list[tuple[str, bool, float]]] = [[]]
    for word in re.findall(r"\{\w+\}|[^\s{]+|\{", text):
        cap = caps.get(word[1:-1]) if word.startswith("{") else None
        length = caps_width(canvas, [cap]) + 2 if cap else canvas.measure(f"{word} ", _SIZE)
        if rows[-1] and sum(taken for _, _, taken in rows[-1]) + length > _WIDEST:
            rows.append([])
        rows[-1].append((cap or word, bool(cap), length))
    widths = [sum(length for _, _, length in row) - 4 for row in rows]
    box = Rect.around(0, 0, max(widths) + 24, len(rows) * _ROW + 10)
    canvas.rect(box, SLATE.faded(0.55), radius=12)
    for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
        left, level = -width / 2, box.y + 5 + (index + 0.5) * _ROW
        for word, is_cap, length in row:
            if is_cap:
                key_caps(canvas, [word], left, level, WHITE)
            else:
                canvas.text(word, left, level, _SIZE, WHITE, align=0)
            left += length
