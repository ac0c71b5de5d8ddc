"""The picture files of nouns: a pack's `picture`, or a Tiled tile's own art."""

from weakref import WeakKeyDictionary

from tilewright.core.errors import InputError, complain_or_warn, quote
from tilewright.core.world import World
from tilewright.graphics.paint.pictures import read_photo
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.graphics.tile_pictures import NOTHING, TilePictures
from tilewright.levels.tiled.model import TiledMap
from tilewright.plugins.words.art import nouns
from tilewright.plugins.words.language.language import Language

_KEPT_SIDE = 256

_loaded: WeakKeyDictionary[Language, dict[str, Bitmap]] = WeakKeyDictionary()


def picture_of(world: World, noun: str) -> Bitmap | None:
    return _loaded.get(world.resource(Language), {}).get(noun)


def load_pictures(world: World, tiled: TiledMap | None, source: Language | None = None) -> None:
    """Once for a level. A picture that cannot be read is a warning, and its noun is drawn as if it had none.

    `source` names the files, for a world that came from a save, which does not know where they lie.
    """
    language = world.resource(Language)
    if language in _loaded:
        return
    vocabulary, pictures = (source or language).vocabulary, _loaded.setdefault(language, {})
    words = vocabulary.words
    for word, meaning in words.items():
        if meaning.picture and meaning.word == word:
            try:
                with vocabulary.pack_of[word].root.reading():
                    pictures[word] = read_photo(meaning.picture, _KEPT_SIDE)
            except InputError as error:
                complain_or_warn(f"{vocabulary.pack_of[word].source}: word {quote(word)}: picture: {error}")
    if tiled:
        art = TilePictures(tiled)
        for kind, tile in tiled.art():
            noun = words[kind.lower()].word if kind.lower() in words else ""
            if noun and noun not in pictures and not nouns.drawing_of(noun) and art.of(tile) is not NOTHING:
                pictures[noun] = art.of(tile)
