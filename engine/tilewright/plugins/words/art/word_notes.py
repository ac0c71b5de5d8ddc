"""Says what a rule word does."""

from tilewright.core.world import World
from tilewright.graphics.languages.translation import tr, word_label
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import WHITE
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.ui.drawing import LEADING, card, paragraph
from tilewright.plugins.words.art.words import SLATE, readable, word_color
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import LETTER

_WIDTH, _SIZE, _PAD = 280, 15, 14


def word_note(world: World, word: str) -> str:
    """The word's `about` in its pack, or else what words of its kind do. A letter is given by its whole name."""
    meaning = world.resource(Language).vocabulary.words.get(word)
    if meaning is None:
        return tr("Letters in a line spell a word.")
    if meaning.about:
        return tr(meaning.about)
    return (
        tr("Stands for every thing of this kind.")
        if meaning.kind == "noun"
        else tr("Its pack does not say what it does.")
    )


def draw_word_note(canvas: Canvas, world: World, word: str, box: Rect) -> None:
    """On a card over or under the word's box, and within the window."""
    name, area, color = word.removeprefix(LETTER).upper(), canvas.area, readable(word_color(world, word))
    label = word_label(word.removeprefix(LETTER))
    title = name if label == name else f"{label} · {name}"
    lines = canvas.wrap(word_note(world, word), _SIZE, min(_WIDTH, area.w - 4 * _PAD))[:8]
    width = max(canvas.measure(title, 16, 700), *(canvas.measure(line, _SIZE, 400) for line in (*lines, ""))) + 2 * _PAD
    width, height = min(width, area.w - 16), len(lines) * _SIZE * LEADING + 46
    top = box.y - height - 6 if box.y - height > 14 else box.bottom + 6
    place = Rect(max(8, min(box.cx - width / 2, area.w - width - 8)), top, width, height)
    card(canvas, place, SLATE, 12)
    canvas.rect(place, color, radius=12, border=1.5)
    canvas.text(title, place.x + _PAD, top + 21, 16, color, weight=700, align=0, width=width - 2 * _PAD + 4)
    paragraph(canvas, lines, place.x + _PAD, top + 35, _SIZE, WHITE, 0)
