"""Buttons, key caps and paragraphs, drawn at a place that the caller has worked out. Widgets are made of these."""

from collections.abc import Hashable, Sequence

from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import BLACK, Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.icons import ICONS

Hint = tuple[Sequence[str], str]
"""Key caps, and what they do. A cap that names an icon is drawn as one."""

HINT_ROW = 44
FINGER = 44
"""The least side of a target on a small screen, where a unit is a pixel of the page."""
LEADING = 1.42
INERT = object()
"""The meaning of a hotspot that does nothing, and hides what is under it from the pointer."""

_CAP = 24
_CAP_GAP = 3


def button(
    canvas: Canvas,
    palette: Palette,
    box: Rect,
    action: Hashable,
    label: str = "",
    *,
    icon: str = "",
    lit: bool = False,
    enabled: bool = True,
) -> None:
    """A button that presses `action` for as long as it is held."""
    hovered = canvas.hotspot(box, action if enabled else INERT) and enabled
    fill, ink = (palette.accent, palette.on_accent) if lit else (palette.control, palette.text)
    canvas.kept(_draw_button, box, label, icon, fill.mixed(ink, 0.12) if hovered else fill, ink, enabled)


def _draw_button(canvas: Canvas, box: Rect, label: str, icon: str, fill: Color, ink: Color, enabled: bool) -> None:
    with canvas.layer(opacity=1 if enabled else 0.42):
        canvas.rect(box, fill, radius=10)
        gap = 7 if label else 0
        icon_width = 20 + gap if icon else 0
        label_width = max(0, min(canvas.measure(label, 17), box.w - icon_width - 16))
        left = box.cx - (icon_width + label_width) / 2
        if icon:
            canvas.icon(icon, left + 10, box.cy, 20, ink)
        canvas.text(label, left + icon_width, box.cy, 17, ink, align=0, width=label_width + 4)


def card(canvas: Canvas, box: Rect, color: Color, radius: float = 18) -> None:
    canvas.rect(box.moved(0, 8), BLACK.faded(0.22), radius=radius, blur=22)
    canvas.rect(box, color, radius=radius)


def chequer(canvas: Canvas, box: Rect, columns: int, rows: int, color: Color) -> None:
    """Every second cell of a board."""
    width, height = box.w / columns, box.h / rows
    for y in range(rows):
        for x in range(y % 2, columns, 2):
            canvas.rect(Rect(box.x + x * width, box.y + y * height, width, height), color)


def paragraph(
    canvas: Canvas, lines: Sequence[str], x: float, top: float, size: float, color: Color, align: float = 0.5
) -> float:
    """Draw wrapped lines, and return where they end."""
    for index, line in enumerate(lines):
        canvas.text(line, x, top + (index + 0.5) * size * LEADING, size, color, weight=400, align=align)
    return top + len(lines) * size * LEADING


def label_in(
    canvas: Canvas, text: str, box: Rect, ink: Color, size: float = 18, *, align: float = 0.5, weight: int = 500
) -> None:
    """A label that is too long is set a little smaller, then on two lines, and only then cut short."""
    x, smallest = box.x + box.w * align, min(size, 14)
    if canvas.measure(text, smallest, weight) <= box.w:
        canvas.text(text, x, box.cy, size, ink, weight=weight, align=align, width=box.w)
        return
    first, *rest = canvas.wrap(text, 13, box.w, weight) or [""]
    lines = [first, shortened(canvas, " ".join(rest), 13, box.w, weight)] if rest else [first]
    for index, line in enumerate(lines):
        y = box.cy + (index - (len(lines) - 1) / 2) * 16
        canvas.text(line, x, y, 13, ink, weight=weight, align=align, width=box.w)


def shortened(canvas: Canvas, text: str, size: float, width: float, weight: int = 400) -> str:
    """With an ellipsis for what does not fit."""
    text = text[:200]
    length = canvas.measure(text, size, weight)
    if length <= max(width, 0):
        return text
    return text[: max(0, int(len(text) * width / length) - 2)].rstrip() + "…"


def caps_width(canvas: Canvas, caps: Sequence[str]) -> float:
    """The width that `key_caps` takes for these keys."""
    return sum(_cap_width(canvas, cap) + _CAP_GAP for cap in caps)


def key_caps(canvas: Canvas, caps: Sequence[str], left: float, y: float, ink: Color) -> None:
    """Draw a row of key caps, from `left` on and centred on `y`."""
    for cap in caps:
        box = Rect(left, y - _CAP / 2, _cap_width(canvas, cap), _CAP)
        canvas.rect(box, ink.faded(0.1), radius=6)
        canvas.rect(box, ink.faded(0.35), radius=6, border=1)
        if cap in ICONS:
            canvas.icon(cap, box.cx, y, 14, ink)
        else:
            canvas.text(cap, box.cx, y, 12.5, ink)
        left = box.right + _CAP_GAP


def hint_rows(canvas: Canvas, hints: Sequence[Hint], width: float) -> list[list[tuple[Hint, float]]]:
    """The hints that have a key, each with its width, in rows that fit."""
    rows: list[list[tuple[Hint, float]]] = [[]]
    for caps, label in hints:
        length = caps_width(canvas, caps) + canvas.measure(label, 14, 400) + 22
        if caps:
            if rows[-1] and sum(taken for _, taken in rows[-1]) + length > width:
                rows.append([])
            rows[-1].append(((caps, label), length))
    return rows


def hints_height(canvas: Canvas, hints: Sequence[Hint], width: float) -> float:
    rows = hint_rows(canvas, hints, width)
    return HINT_ROW + 30 * (len(rows) - 1) if rows[0] else 0


def hint_bar(canvas: Canvas, hints: Sequence[Hint], area: Rect, ink: Color) -> None:
    """Say which keys work, centred along the bottom of `area`."""
    canvas.kept(_draw_hints, tuple((tuple(caps), label) for caps, label in hints), area, ink)


def _draw_hints(canvas: Canvas, hints: Sequence[Hint], area: Rect, ink: Color) -> None:
    for index, row in enumerate(reversed(hint_rows(canvas, hints, area.w))):
        x, y = area.cx - (sum(length for _, length in row) - 18) / 2, area.bottom - 26 - 30 * index
        for (caps, label), length in row:
            key_caps(canvas, caps, x, y, ink)
            canvas.text(label, x + caps_width(canvas, caps) + 4, y, 14, ink, weight=400, align=0)
            x += length


def _cap_width(canvas: Canvas, cap: str) -> float:
    return _CAP if cap in ICONS else max(_CAP, canvas.measure(cap, 12.5) + 14)
