"""Draws a world's `Dialogue` over the foot of the board."""

import math

from tilewright.core.components import Dialogue
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import LEADING, button, card, key_caps, paragraph

_PAD, _TEXT, _CHOICE, _GAP, _NAME = 18, 18, 44, 8, 26


def draw_dialogue(canvas: Canvas, palette: Palette, area: Rect, dialogue: Dialogue, frame: Frame) -> None:
    """Nothing, while it has no text. Each choice is a button."""
    if not dialogue.text:
        return
    choices = tuple((tr(label), action) for label, action in dialogue.choices)
    width, dialogue = min(area.w - 20, 680), Dialogue(tr(dialogue.text), tr(dialogue.speaker), choices)
    inner = width - 2 * _PAD
    widest = max((canvas.measure(label, 17) + 110 for label, _ in choices), default=0)
    columns = max(1, min(len(choices), int(inner // max(1, widest))))
    around = 2 * _PAD + (_NAME if dialogue.speaker else 0) + math.ceil(len(choices) / columns) * (_CHOICE + _GAP)
    size = next(
        (
            size
            for size in range(_TEXT, 9, -1)
            if around + len(canvas.wrap(dialogue.text, size, inner)) * size * LEADING < area.h - 20
        ),
        9,
    )
    lines = canvas.wrap(dialogue.text, size, inner)
    height = around + len(lines) * size * LEADING
    box = Rect(area.cx - width / 2, area.bottom - 10 - height, width, height)
    card(canvas, box, palette.surface, 14)
    canvas.rect(box, palette.accent.faded(0.6), radius=14, border=2)
    canvas.hotspot(box, None)  # or a click would reach the cell behind
    left, top = box.x + _PAD, box.y + _PAD
    if dialogue.speaker:
        canvas.text(dialogue.speaker, left, top + 8, 16, palette.accent, weight=700, align=0, width=inner)
    top = paragraph(canvas, lines, left, top + _NAME if dialogue.speaker else top, size, palette.text, 0) + _GAP
    for index, (label, action) in enumerate(choices):
        row, column = divmod(index, columns)
        place = Rect(left, top + row * (_CHOICE + _GAP), inner, _CHOICE).columns(columns, _GAP)[column]
        lit = index == frame.choice % len(choices)
        button(canvas, palette, place, action, label, lit=lit)
        if lit and frame.caps.get("accept"):
            key_caps(canvas, [frame.caps["accept"]], place.x + 8, place.cy, palette.on_accent)
