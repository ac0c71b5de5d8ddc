"""How the game looks and sounds."""

from pathlib import Path

from tilewright import Placed
from tilewright.view import CHIPS, GLITTER, BoardLook, Canvas, Color, Frame, Palette, Rect, Sample, Sheet

from . import Hit, Took, carried

SHEET = Sheet("art/sheet.png", 16)
STILL = (".", "wall", "door", "stairs", "ladder", "key", "potion", "sword", "crown", "coin")
MOVING = ("torch", "hero", "hermit", "rat", "skeleton")


class DungeonLook(BoardLook):
    palette = Palette(background=Color.of("#100e1a"), surface=Color.of("#262238"), accent=Color.of("#ffcd75"))
    art = {name: SHEET.frames(at) for at, name in enumerate(STILL)}
    art |= {name: SHEET.frames(10 + 2 * at, 11 + 2 * at, fps=3) for at, name in enumerate(MOVING)}
    sounds = {Hit: Sample("art/hit.wav"), Took: Sample("art/take.wav")}
    bursts = {Hit: (CHIPS, "#ef5d60", "white"), Took: (GLITTER, "#ffcd75")}
    shakes = {Hit: 0.15}
    tune = Sample("art/music.ogg")
    icon = Path("art/icon.png")
    keys = {"yes": (), "no": (), "wait": ("period", "pad:y")}
    follow = "hero"
    view = (18, 11)
    compact = True
    repeats = True
    aside = "pack"

    def draw_aside(self, canvas: Canvas, box: Rect, frame: Frame) -> None:
        for item, slot in zip(carried(self.world), box.columns(4), strict=False):
            self.draw_thing(canvas, Rect.around(slot.cx, slot.cy, 32, 32), Placed(self.world.name(item) or ""))
