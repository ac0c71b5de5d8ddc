"""The rules in force, listed beside the board or under it, and the glossary of a level's words."""

from collections.abc import Collection, Sequence

from tilewright import World
from tilewright.view import Canvas, Palette, Rect, draw_block, draw_sentence, paragraph, sentence_width, tr, word_note

_SIZE, _LINE, _PAD, _BETWEEN, _LOCK = 15, 25, 14, 24, 18
_LOWEST_ENTRY = 32


class RuleList:
    """The rules flow like text. One that no block spells has a padlock."""

    def __init__(self, canvas: Canvas, rules: Sequence[str], fixed: Collection[str], width: float) -> None:
        self._canvas, self._fixed = canvas, fixed
        self._places: list[tuple[str, float, int, float]] = []
        x, row, room = 0.0, 0, width - 2 * _PAD
        for rule in rules:
            length = min(room, sentence_width(canvas, rule, _SIZE) + (_LOCK if rule in fixed else 0))
            if x and (x + length > room or width < 260):
                x, row = 0, row + 1
            self._places.append((rule, x, row, length))
            x += length + _BETWEEN
        self.height = (row + 1) * _LINE + 16

    def draw(self, world: World, palette: Palette, panel: Rect) -> tuple[str, Rect] | None:
        """Returns the word under the pointer, and its box."""
        canvas, pointed = self._canvas, None
        canvas.rect(panel, palette.surface, radius=12)
        rows = int((panel.h - 15) // _LINE) - (self.height > panel.h + 1)
        shown = [place for place in self._places if place[2] < rows]
        for rule, x, row, length in shown:
            box = Rect(panel.x + _PAD + x, panel.y + 8 + row * _LINE, length, _LINE)
            if rule in self._fixed:
                canvas.icon("lock", box.x + 6, box.cy, 13, palette.quiet)
                box = Rect(box.x + _LOCK, box.y, box.w - _LOCK, box.h)
            draw_sentence(canvas, world, rule, box.x, box.cy, _SIZE, box.w + 1)
            if canvas.hovers(box):
                pointed = _word_in(canvas, rule, box)
        more = len(self._places) - len(shown)
        if more:
            y = panel.y + 8 + (rows + 0.5) * _LINE
            canvas.text(tr("and {count} more", count=more), panel.x + _PAD, y, 14, palette.quiet, weight=400, align=0)
        return pointed


def _word_in(canvas: Canvas, rule: str, box: Rect) -> tuple[str, Rect] | None:
    words, left = rule.split(), box.x
    for count, word in enumerate(words, 1):
        right = box.x + box.w * sentence_width(canvas, " ".join(words[:count]), 1) / sentence_width(canvas, rule, 1)
        place = Rect(left, box.y, right - left, box.h)
        if canvas.hovers(place):
            return word, place
        left = right
    return None


def draw_glossary(canvas: Canvas, world: World, palette: Palette, room: Rect, words: Sequence[str]) -> None:
    """For a player with no pointer."""
    canvas.rect(room, palette.background.faded(0.96), radius=14)
    inner = room.inset(12)
    columns = inner.columns(max(1, int(room.w // 300), -(-len(words) // max(1, int(inner.h // _LOWEST_ENTRY)))), 16)
    rows = max(1, -(-len(words) // len(columns)))
    pitch = min(72, columns[0].h / rows)
    slots = (Rect(column.x, column.y + row * pitch, column.w, pitch) for column in columns for row in range(rows))
    for word, slot in zip(words, slots, strict=False):
        draw_block(canvas, world, slot._replace(w=pitch).inset(4), word, "lit")
        size = max(11, min(15, pitch / 4.3))
        lines = canvas.wrap(word_note(world, word), size, slot.w - pitch - 6)
        paragraph(canvas, lines, slot.x + pitch + 6, slot.cy - len(lines) * size * 0.71, size, palette.text, 0)
