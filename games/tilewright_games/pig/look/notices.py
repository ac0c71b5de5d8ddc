"""What is written in the world: signs, speech, and labels for small blocks."""

import re
from collections.abc import Collection, Mapping
from itertools import count, takewhile

from tilewright import World
from tilewright.components import GridPos, Word
from tilewright.view import (
    Canvas,
    Color,
    Frame,
    Palette,
    Rect,
    View,
    button,
    caps_width,
    draw_sentence,
    key_caps,
    sentence_width,
    tr,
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
_READABLE_CELL, _CRAMPED_CELL, _MOST_LABELS = 26, 30, 60
_CHOICES = ("start", "levels", "quit")
_GOLD = Color.of(GOLD)


def draw_sign(canvas: Canvas, box: Rect, text: str) -> None:
    """Draw one sign on its own, over its cell."""
    canvas.stencil(_draw_sign, box.cx, box.cy, text, tuple(USUAL_CAPS.items()), zoom=min(1, box.w / 32))


def draw_signs(canvas: Canvas, world: World, view: View, stage: Rect, frame: Frame, palette: Palette | None) -> None:
    """A sign is whole and legible, or not there: at the stage's edge it stops, and fades. A palette makes buttons."""
    zoom, taken = max(0.8, min(1, view.cell / 38), min(1.5, 0.75 / canvas.scale)), list[Rect]()
    caps = tuple({**USUAL_CAPS, **frame.caps}.items())
    if palette and view.cell < _CRAMPED_CELL:
        _draw_cramped_menu(canvas, world, stage, caps, palette)
        return
    for _, sign, pos in world.each(Sign, GridPos):
        (x, y), text = view.point(pos.x + 0.5, pos.y + 0.5), tr(sign.text)
        if sign.heading:
            _draw_heading(canvas, text, x, y, view)
            continue
        canvas.rehearse(_draw_sign, text, caps)
        outside = max(stage.x - x, x - stage.right, stage.y - y, y - stage.bottom, 0) / view.cell
        if sign.button in _CHOICES and palette:
            box = Rect.around(x, y, max(96, 3.2 * view.cell), 46)
            button(canvas, palette, box, sign.button, text, lit=sign.button == "start")
        elif outside < 1:
            size = _layout(canvas, text, dict(caps))[1]
            across, down = size.w * zoom / 2 + 4, size.h * zoom / 2 + 4
            x, y = min(max(x, stage.x + across), stage.right - across), min(max(y, stage.y + down), stage.bottom - down)
            for other in taken:
                if abs(x - other.cx) < across + other.w / 2 and abs(y - other.cy) < down + other.h / 2:
                    y = other.bottom + down
            taken.append(Rect.around(x, y, 2 * across, 2 * down))
            with canvas.layer(opacity=round(1 - outside, 1)):
                canvas.stencil(_draw_sign, x, y, text, caps, zoom=zoom)


def _draw_cramped_menu(
    canvas: Canvas, world: World, stage: Rect, caps: tuple[tuple[str, str], ...], palette: Palette
) -> None:
    """Where the start menu is drawn small, its signs would cover each other in their own cells."""
    signs = [sign for _, sign, _ in sorted(world.each(Sign, GridPos), key=lambda row: row[2].x)]
    choices = [sign for sign in signs if sign.button in _CHOICES]
    row = Rect.around(stage.cx, stage.y + 82, min(stage.w - 24, 420), 46)
    for sign, box in zip(choices, row.columns(max(1, len(choices)), 8), strict=False):
        button(canvas, palette, box, sign.button, tr(sign.text), lit=sign.button == "start")
    for sign in signs:
        if sign.heading:
            for drop, color in ((3, SLATE.faded(0.7)), (0, _GOLD)):
                canvas.text(tr(sign.text), stage.cx, stage.y + 30 + drop, 36, color, weight=800, width=stage.w - 24)
        elif sign not in choices:
            canvas.stencil(_draw_sign, stage.cx, row.bottom + 40, tr(sign.text), caps)


def draw_labels(canvas: Canvas, world: World, view: View, stage: Rect, but: Collection[tuple[int, int]]) -> None:
    """Where blocks are too small to read, each row of them gets a label over it, with a line down to the row."""
    if view.cell * min(1, canvas.scale) >= _READABLE_CELL:
        return
    size, labels = max(11.5, 11 / canvas.scale), dict[Rect, str]()
    blocks = ((word, pos) for _, word, pos in world.each(Word, GridPos) if view.cells.holds(pos.x + 0.5, pos.y + 0.5))
    words = {(pos.x, pos.y): word.text for word, pos in blocks if (pos.x, pos.y) not in but}
    for x, y in sorted(((x, y) for x, y in words if (x - 1, y) not in words), key=lambda cell: -cell[1])[:_MOST_LABELS]:
        row = [words[cell] for cell in takewhile(words.__contains__, ((at, y) for at in count(x)))]
        text, (middle, top) = " ".join(row), view.point(x + len(row) / 2, y)
        width = min(sentence_width(canvas, text, size), stage.w - 8) + 8
        box = Rect(min(max(middle - width / 2, stage.x), stage.right - width), top - size - 8, width, size + 4)
        box = _clear_of(box, labels, stage)
        labels[box] = text
        canvas.rect(Rect(middle - 0.75, min(top, box.cy), 1.5, abs(top - box.cy)), WHITE)
    for box, text in labels.items():
        canvas.rect(box, SLATE, radius=4)
        draw_sentence(canvas, world, text, box.x + 4, box.cy, size, box.w - 7)


def _clear_of(box: Rect, taken: Collection[Rect], stage: Rect) -> Rect:
    """The nearest free place above it, or else below."""
    for steps in (*range(0, -12, -1), *range(1, 12)):
        place = box.moved(0, steps * (box.h + 2))
        is_free = all(
            abs(place.cx - one.cx) >= (place.w + one.w) / 2 or abs(place.cy - one.cy) >= place.h for one in taken
        )
        if is_free and stage.y <= place.y <= stage.bottom - place.h:
            return place
    return box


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


def _layout(canvas: Canvas, text: str, caps: Mapping[str, str]) -> tuple[list[list[tuple[str, bool, float]]], Rect]:
    """Rows of words and key caps, each with its length; and the sign's box about (0, 0)."""
    rows: list[list[tuple[str, bool, float]]] = [[]]
    for part in re.findall(r"\{\w+\}|[^\s{]+|\{", text):
        cap = caps.get(part[1:-1]) if part.startswith("{") else None
        for word in [cap] if cap else canvas.wrap(part, _SIZE, _WIDEST, 500):
            length = caps_width(canvas, [cap]) + 2 if cap else canvas.measure(f"{word} ", _SIZE)
            if rows[-1] and sum(taken for _, _, taken in rows[-1]) + length > _WIDEST:
                rows.append([])
            rows[-1].append((word, bool(cap), length))
    return rows, Rect.around(0, 0, max(sum(length for _, _, length in row) for row in rows) + 20, len(rows) * _ROW + 10)


def _draw_sign(canvas: Canvas, text: str, keys: tuple[tuple[str, str], ...]) -> None:
    rows, box = _layout(canvas, text, dict(keys))
    widths = [sum(length for _, _, length in row) - 4 for row in rows]
    canvas.rect(box, SLATE.faded(0.68), radius=12)
    for index, (row, width) in enumerate(zip(rows, widths, strict=True)):
        left, level = -width / 2, box.y + 5 + (index + 0.5) * _ROW
        for word, is_cap, length in row:
            if is_cap:
                key_caps(canvas, [word], left, level, WHITE)
            else:
                canvas.text(word, left, level, _SIZE, WHITE, align=0)
            left += length
