"""Draws a noun or a block by its name."""

from tilewright.core.world import World
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.thing_art import ThingArt
from tilewright.levels.model import Placed
from tilewright.levels.tiled.model import TiledMap
from tilewright.plugins.words.art.noun_pictures import load_pictures
from tilewright.plugins.words.art.nouns import Pose
from tilewright.plugins.words.art.words import draw_block, draw_noun
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK, LETTER


class WordArt(ThingArt):
    def __init__(self, world: World, tiled: TiledMap | None, language: Language | None) -> None:
        self._world = world
        load_pictures(world, tiled, language)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> bool:
        world, name, tint = self._world, thing.name, thing.properties.get("Tint", "")
        words = world.resource(Language).vocabulary.words
        if name.startswith(LETTER) or (name.startswith(BLOCK) and name.removeprefix(BLOCK) in words):
            draw_block(canvas, world, box, name.removeprefix(BLOCK), thing.properties.get("state", "lit"), color=tint)
        elif name in words:
            draw_noun(canvas, world, box, name, Pose(thing.facing.dx, thing.facing.dy), color=tint)
        else:
            return False
        return True
