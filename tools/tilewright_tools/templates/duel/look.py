"""How the game looks and sounds."""

from tilewright.view import SHATTER, BoardLook, Color, Palette, Sheet, Tone

from . import Crashed

SHEET = Sheet("art/sheet.png", 16)
SUN = "#ffb347"
MOON = "#73d7ff"


class DuelLook(BoardLook):
    palette = Palette(background=Color.of("#110f24"), surface=Color.of("#221e42"), accent=Color.of("#ffb347"))
    art = {
        ".": SHEET.frames(0),
        "wall": SHEET.frames(1),
        "sun": SHEET.frames(4, 5),
        "moon": SHEET.frames(6, 7),
        "trail:1": SHEET.frames(2).tinted(SUN),
        "trail:2": SHEET.frames(3).tinted(MOON),
    }
    sounds = {Crashed: (Tone(60, 0.4, glide=-24, wave="noise"),)}
    bursts = {Crashed: (SHATTER, SUN, MOON, "white")}
    shakes = {Crashed: 0.4}
    compact = True

    def rules(self) -> list[str]:
        return ["The sun rides with W, A, S and D, and the moon with the arrows. Make the other crash, three times."]
