"""How the game looks and sounds. The sheet has the form that Aseprite exports, with a tag for each name."""

from tilewright.events import Destroyed, Jumped
from tilewright.view import GLITTER, BoardLook, Sheet, Tone, arpeggio

from . import GAME, NAMES

SHEET = Sheet("art/sheet.json")


class PlatformLook(BoardLook):
    art = {name: SHEET.tag(name) for name in (".", *GAME.terrain, *NAMES, "hero.walk", "hero.jump", "hero.climb")}
    sounds = {Jumped: (Tone(62, 0.14, glide=9, wave="square", volume=0.15),), Destroyed: arpeggio(83, 88, step=0.05)}
    bursts = {Destroyed: (GLITTER, "#ffcd75", "white")}
    labels = {"left": "Run", "right": "Run", "up": "Climb", "down": "Climb"}
    follow = "hero"
    view = (18, 11)
    compact = True
