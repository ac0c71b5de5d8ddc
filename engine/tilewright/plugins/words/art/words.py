"""Word blocks and nouns, and the sound of a sentence."""

import colorsys
import math
import zlib
from collections.abc import Collection
from functools import lru_cache
from typing import Literal
from unicodedata import east_asian_width

from tilewright.core.world import World
from tilewright.graphics.languages.translation import word_label
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pen import Pen
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.graphics.sound import Sound, arpeggio
from tilewright.plugins.words.art import nouns
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.plugins.words.components import Properties
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import LETTER, Appearance

FLOOR, SLATE = map(Color.of, ("#1d1a30", "#14121f"))

_FORMED, _BROKEN = arpeggio(72, 76, 79, step=0.05), arpeggio(67, 62, step=0.06, volume=0.3)
_PLAIN = Appearance()
_LETTER = "letter"
_SMOOTHED_FROM = 96
"""A picture with a side this long is no pixel art."""
_STRIKE = Color.of("#ff4757")
_color = lru_cache(maxsize=256)(Color.of)


def word_color(world: World, word: str) -> str:
    """The word's colour in its pack. A noun or property with none gets one that is the same on every run."""
    meaning = world.resource(Language).vocabulary.words.get(word)
    if meaning is None:
        return "#f2eefc"
    if meaning.color or meaning.kind not in ("noun", "property"):
        return meaning.color or "#f2eefc"
    hue = zlib.crc32(meaning.word.encode()) % 360 / 360
    return Color(*colorsys.hsv_to_rgb(hue, 0.5, 0.96)).code


@lru_cache(maxsize=256)
def readable(code: str) -> Color:
    """The colour, lightened until it reads on the dark board."""
    color = Color.of(code)
    while color.contrast(SLATE) < 6:
        color = color.mixed(WHITE, 0.15)
    return color


@lru_cache(maxsize=512)
def _dimmed(color: Color, amount: float) -> Color:
    return color.mixed(FLOOR, amount)


def draw_block(
    canvas: Canvas, world: World, box: Rect, word: str, state: str, zoom: float = 1, dim: float = 1, color: str = ""
) -> None:
    """A property is a filled block, a noun an outlined one, and the small words are round. One not in use is dim.

    A letter block is given by its whole name.
    """
    meaning = world.resource(Language).vocabulary.words.get(word)
    kind, code = meaning.kind if meaning else _LETTER, color or word_color(world, word)
    word = word_label(word) if meaning else word.removeprefix(LETTER).upper()
    canvas.stencil(
        _draw_block,
        box.cx - box.w * zoom / 2,
        box.cy - box.h * zoom / 2,
        box.w,
        word,
        kind,
        code,
        state,
        dim,
        zoom=zoom,
    )


def _draw_block(canvas: Canvas, cell: float, text: str, kind: str, code: str, state: str, dim: float) -> None:
    box = Rect(0, 0, cell, cell)
    color, lit = readable(code), state == "lit"
    side, ink = box.w * 0.92, color if lit else _dimmed(color, 0.32 * dim)
    box, square = box.zoomed(0.92), kind in ("noun", "property", _LETTER)
    if kind == _LETTER:
        box = box.zoomed(0.86)
    radius = box.w * (0.2 if square else 0.5)
    if lit:
        canvas.rect(box, color.faded(0.42), radius=radius, blur=box.w * 0.16)
    if kind == "property":
        canvas.rect(box, color if lit else _dimmed(color, 0.42 * dim), radius=radius)
        ink = SLATE
    else:
        canvas.rect(box, SLATE, radius=radius)
        canvas.rect(box, ink.faded(1 if lit else 1 - 0.6 * dim), radius=radius, border=box.w * (0.055 if lit else 0.03))
    wide = any(east_asian_width(char) == "W" for char in text)
    lines = [text] if len(text) <= (3 if wide else 5) else [text[: -(len(text) // 2)], text[-(len(text) // 2) :]]
    for index, line in enumerate(lines):
        y = box.cy + (index - (len(lines) - 1) / 2) * box.h * (0.36 if wide else 0.33)
        if kind == _LETTER:
            size = side * 0.56
        elif wide and len(text) == 1:
            size = side * 0.5
        else:
            size = side * (0.38 if len(text) <= 3 else 0.3)
        canvas.text(line, box.cx, y, size, ink, weight=700, width=box.w * (0.82 if square else 0.74))
    if state == "struck":
        canvas.rect(Rect.around(box.cx, box.cy, box.w * 1.1, box.h * 0.07), _STRIKE, radius=box.h, angle=-32)


def draw_noun(
    canvas: Canvas,
    world: World,
    box: Rect,
    noun: str,
    pose: nouns.Pose,
    squash: float = 0,
    zoom: float = 1,
    angle: float = 0,
    color: str = "",
) -> None:
    """A noun with no picture of its own is drawn as a creature with its name on it."""
    if noun.startswith(LETTER):
        draw_block(canvas, world, box, noun, "", zoom, color=color)
        return
    picture = picture_of(world, noun)
    if picture is not None:
        _draw_picture(
            canvas, box.zoomed(zoom), picture, squash, angle, _color(color).mixed(WHITE, 0.25) if color else WHITE
        )
        return
    color, drawing = color or word_color(world, noun), nouns.drawing_of(noun)
    canvas.sketch(drawing or nouns.creature, box, color, pose, squash=squash, zoom=zoom, angle=angle)
    if not drawing:
        ink, y = max(SLATE, WHITE, key=_color(color).contrast), box.cy + box.h * 0.16 * zoom
        canvas.text(word_label(noun).lower(), box.cx, y, box.w * 0.24, ink, weight=700, width=box.w * 0.66, zoom=zoom)


def _draw_picture(canvas: Canvas, box: Rect, picture: Bitmap, squash: float, angle: float, tint: Color) -> None:
    across, down = size_of(picture)
    width, height = (side * box.w / max(across, down) for side in (across, down))
    place = Rect.around(box.cx, box.cy + height * squash / 2, width * (1 + squash), height * (1 - squash))
    canvas.stamp(picture, place, tint, angle, place.inset(-1), smooth=max(across, down) >= _SMOOTHED_FROM)


def appearance(world: World, thing: int) -> Appearance:
    """How its words make it look: a `tint`, `hidden`, `sparkles`. Two tints mix."""
    words = world.resource(Language).vocabulary.words
    held = world.find(thing, Properties)
    looks = [words[word].appearance for word in held.words if word in words] if held else ()
    if not any(map(any, looks)):
        return _PLAIN
    tints = [_color(look.tint) for look in looks if look.tint]
    tint = Color(*(sum(channel) / len(tints) for channel in zip(*tints, strict=True))).code if tints else ""
    return Appearance(tint, any(look.hidden for look in looks), any(look.sparkles for look in looks))


def draw_sparkles(canvas: Canvas, box: Rect, seconds: float) -> None:
    """Draw twinkling stars over a box, as they are at this time."""
    for x, y, late in ((0.12, 0.2, 0.25), (0.88, 0.3, 0.6), (0.7, 0.88, 0.9)):
        size = box.w * 0.36
        twinkle = 0.65 + 0.35 * math.sin((seconds * 1.1 + late) * math.tau)
        canvas.sketch(_sparkle, Rect.around(box.x + x * box.w, box.y + y * box.h, size, size), zoom=twinkle)


def _sparkle(pen: Pen) -> None:
    pen.shape("#fff6b0", (50, 0), (61, 39), (100, 50), (61, 61), (50, 100), (39, 61), (0, 50), (39, 39))


def noun_kind(noun: str) -> Literal["ground", "object", "creature"]:
    """What its picture shows."""
    if noun in nouns.GROUND:
        return "ground"
    return "object" if noun in nouns.OBJECTS else "creature"


def rules_sound(before: Collection[str], after: Collection[str]) -> Sound:
    """For a sentence made or broken; nothing if the rules are as they were."""
    if before == after:
        return ()
    return _FORMED if set(after) - set(before) else _BROKEN


def draw_sentence(canvas: Canvas, world: World, rule: str, x: float, y: float, size: float, width: float) -> None:
    """Draw each word in its own colour, from `x` on."""
    canvas.kept(_draw_sentence, rule, tuple([word_color(world, word) for word in rule.split()]), x, y, size, width)


def _draw_sentence(
    canvas: Canvas, rule: str, codes: tuple[str, ...], x: float, y: float, size: float, width: float
) -> None:
    size = min(size, size * width / sentence_width(canvas, rule, size))
    for word, code in zip(rule.split(), codes, strict=True):
        canvas.text(word_label(word), x, y, size, readable(code), weight=600, align=0)
        x += canvas.measure(f"{word_label(word)}  ", size, 600)


def sentence_width(canvas: Canvas, rule: str, size: float) -> float:
    """The width that `draw_sentence` takes for this sentence."""
    return canvas.measure("  ".join(map(word_label, rule.split())), size, 600)
