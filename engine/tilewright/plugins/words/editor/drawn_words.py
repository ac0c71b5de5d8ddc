"""Pictures for Tiled of the words that a level or its packs add, which no shipped tileset has."""

import hashlib
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from tilewright.core.files.atomic import write_atomically
from tilewright.core.world import World
from tilewright.graphics.paint.colors import Color
from tilewright.graphics.paint.pen import Pen, sketched
from tilewright.graphics.paint.rasteriser import Bitmap, Face, rasteriser
from tilewright.levels.tiled.writer import CELL
from tilewright.plugins.words.art import nouns
from tilewright.plugins.words.art.words import SLATE, readable, word_color
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK
from tilewright.plugins.words.language.pack import Pack, own_packs


def drawn_words(world: World, game_packs: Sequence[Pack], beside: Path) -> dict[str, str]:
    """Writes them, and returns each thing's file as a path from the map."""
    shipped = {word for pack in (*own_packs(), *game_packs) for word in pack.definitions}
    found = {}
    for word, meaning in world.resource(Language).vocabulary.words.items():
        if word not in shipped:
            color = readable(word_color(world, word))
            filled = meaning.kind == "property"
            pictures = {
                BLOCK + word: _labelled(
                    sketched(_block, [color.code, filled], CELL), word.upper(), SLATE if filled else color, 0.5
                )
            }
            if meaning.is_a_thing and meaning.word == word and not meaning.picture:
                pictures[word] = _labelled(
                    sketched(nouns.creature, [color.code, nouns.Pose()], CELL), word, SLATE, 0.66
                )
            for name, picture in pictures.items():
                data = rasteriser().png(picture)
                found[name] = f"files/{hashlib.blake2b(data, digest_size=6).hexdigest()}.png"
                write_atomically(beside.parent / found[name], data)
    return found


def _block(pen: Pen, color: str, filled: bool) -> None:
    pen.box(color, 4, 4, 92, 92, 18)
    if not filled:
        pen.box(SLATE.code, 9, 9, 82, 82, 14)


def _labelled(picture: Bitmap, text: str, ink: Color, level: float) -> Bitmap:
    face = Face(700)
    size = max(6, min(17, int(17 * 0.74 * CELL / max(1, rasteriser().text_width(text, 17, face)))))
    start = round((CELL - rasteriser().text_width(text, size, face)) / 2), round(CELL * level + size * 0.35)
    cover = rasteriser().text(text, size, face, (CELL, CELL), start)[:, :, 3:] / 255
    return np.asarray(picture * (1 - cover) + 255 * np.array(ink) * cover, np.uint8)
