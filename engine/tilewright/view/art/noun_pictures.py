"""The picture files of nouns: a pack's `picture`, or a Tiled tile's own art."""

from functools import lru_cache
from pathlib import Path
from weakref import WeakKeyDictionary

from tilewright.core.world import World
from tilewright.errors import InputError, complain_or_warn, quote
from tilewright.levels.tiled.model import TiledMap
from tilewright.view.art import nouns
from tilewright.view.paint.pictures import read_image
from tilewright.view.paint.rasteriser import Bitmap
from tilewright.view.tile_pictures import NOTHING, TilePictures
from tilewright.words.rule_cache import Language

_KEPT_SIDE = 256

_loaded: WeakKeyDictionary[Language, dict[str, Bitmap]] = WeakKeyDictionary()


def picture_of(world: World, noun: str) -> Bitmap | None:
    return _loaded.get(world.resource(Language), {}).get(noun)


def load_pictures(world: World, tiled: TiledMap | None, source: Language | None = None) -> None:
    """Once for a level. A picture that cannot be read is a warning, and its noun is drawn as if it had none.

    `source` names the files, for a world that came from a save, which does not know where they lie.
    """
    if (language := world.resource(Language)) in _loaded:
        return
    vocabulary, pictures = (source or language).vocabulary, _loaded.setdefault(language, {})
    words = vocabulary.words
    for word, meaning in words.items():
        if meaning.picture and meaning.word == word:
            try:
                pictures[word] = _read(meaning.picture, _stamp(meaning.picture))
            except InputError as error:
                complain_or_warn(f"{vocabulary.pack_of[word].source}: word {quote(word)}: picture: {error}")
    if tiled:
        art = TilePictures(tiled)
        for kind, tile in tiled.art():
            noun = words[kind.lower()].word if kind.lower() in words else ""
            if noun and noun not in pictures and not nouns.drawing_of(noun) and art.of(tile) is not NOTHING:
                pictures[noun] = art.of(tile)


def _stamp(path: Path) -> int:
    try:
        return path.stat().st_mtime_ns
    except (OSError, ValueError):
        return 0


@lru_cache(maxsize=256)
def _read(path: Path, stamp: int) -> Bitmap:
    return read_image(path, _KEPT_SIDE)
