"""The rules in force, over the stage. For a moment after a death, its cause stands in their place."""

from collections.abc import Mapping, Sequence

from tilewright import World
from tilewright.view import Canvas, Color, Palette, Rect, draw_sentence, paragraph, sentence_width, tr
from tilewright_games.word_colors import WHITE

_SIZE, _LINE, _BETWEEN = 15, 22, 20
_ALARM = Color.of("#f2626b")


def draw_rules(
    canvas: Canvas, world: World, palette: Palette, bar: Rect, rules: Sequence[str], glows: Mapping[str, float]
) -> None:
    """They flow like text. If not all fit, one that has just been formed comes first."""
    room, rows = Rect(bar.x + 16, bar.y, bar.w - 24, bar.h), max(1, int((bar.h - 6) // _LINE))
    places = _flowed(canvas, rules, room.w, rows, spare=0)
    if len(places) < len(rules):
        spare = canvas.measure(tr("and {count} more", count=len(rules)), 13) + _BETWEEN
        places = _flowed(canvas, sorted(rules, key=lambda rule: rule not in glows), room.w, rows, spare)
    top = bar.cy - max((row for _, _, row, _ in places), default=0) * _LINE / 2
    for rule, x, row, width in places:
        y = top + row * _LINE
        if glows.get(rule):
            canvas.rect(Rect(room.x + x - 7, y - 11, width + 12, 22), WHITE.faded(0.45 * glows[rule]), radius=8)
        draw_sentence(canvas, world, rule, room.x + x, y, _SIZE, width + 1)
    if len(places) < len(rules):
        more = tr("and {count} more", count=len(rules) - len(places))
        canvas.text(more, room.right, top + (rows - 1) * _LINE, 13, palette.quiet, align=1)


def draw_cause(canvas: Canvas, bar: Rect, text: str) -> None:
    lines = canvas.wrap(text, 16, bar.w - 44)
    box = Rect.around(bar.cx, bar.cy, bar.w - 16, min(bar.h - 6, 23 * len(lines) + 20))
    canvas.rect(box, _ALARM, radius=12, border=2)
    paragraph(canvas, lines, box.cx, box.cy - len(lines) * 11.4, 16, WHITE)


def _flowed(
    canvas: Canvas, rules: Sequence[str], width: float, rows: int, spare: float
) -> list[tuple[str, float, int, float]]:
    """Each rule that fits, with where it begins, its row and its length. `spare` is kept free in the last row."""
    places, x, row = [], 0.0, 0
    for rule in rules:
        length = min(width - spare, sentence_width(canvas, rule, _SIZE))
        if x + length > width - (spare if row == rows - 1 else 0):
            x, row = 0, row + 1
        if row == rows:
            break
        places.append((rule, x, row, length))
        x += length + _BETWEEN
    return places
