"""Each world's colours. They are all dark, so that the blocks read the same everywhere."""

from typing import NamedTuple

from tilewright.view import Color, Palette
from tilewright_games.words.settings import Scenery

_TEXT = Color.of("#f2eefc")


class Colors(NamedTuple):
    background: str
    floor: str
    accent: str
    hedge: str
    wall: str

    def tint_of(self, noun: str) -> str:
        return {"hedge": self.hedge, "wall": self.wall}.get(noun, "")

    @property
    def palette(self) -> Palette:
        background, accent = Color.of(self.background), Color.of(self.accent)
        surface = Color.of(self.floor).mixed(_TEXT, 0.05)
        return Palette(background=background, surface=surface, text=_TEXT, accent=accent, on_accent=background)


SCENERIES: dict[Scenery, Colors] = {
    "night": Colors("#141222", "#1d1a30", "#ff8fb1", "#3f9b63", "#8d9bc0"),
    "meadow": Colors("#0f1a14", "#1b3022", "#b8e986", "#4fae5e", "#a8b596"),
    "river": Colors("#0c1820", "#172e38", "#7fd4f5", "#3fa58c", "#86a8bd"),
    "graveyard": Colors("#121316", "#23262b", "#b9c9b0", "#647f6c", "#8f9498"),
    "farm": Colors("#1c170b", "#322915", "#ffd766", "#b9a23f", "#c2a070"),
    "forge": Colors("#1d0e0b", "#331a15", "#ff9a5c", "#6f6672", "#d08464"),
    "masquerade": Colors("#190f21", "#2c1b3b", "#e3a3ff", "#9160c4", "#b08fd0"),
    "castle": Colors("#11141c", "#202737", "#ffd08a", "#4d8a76", "#93a3c4"),
    "clay": Colors("#1d130f", "#35231b", "#f5b08a", "#9c8a4a", "#d08f68"),
    "quarry": Colors("#171614", "#2c2a26", "#e8d5a8", "#7f8f5a", "#b3a890"),
    "clouds": Colors("#111b30", "#1f3154", "#cfe6ff", "#b5cdf2", "#b5c8e8"),
    "library": Colors("#181109", "#2d2112", "#e8c070", "#5f8f5a", "#b08a55"),
    "orchard": Colors("#1a1216", "#2b2528", "#ffb3c7", "#d884a3", "#b89aa5"),
    "haunt": Colors("#0b1314", "#152628", "#8ff0d8", "#3f7f78", "#c2bdd8"),
    "banquet": Colors("#1d0c13", "#351724", "#ffcf6b", "#b04f66", "#d9bd94"),
    "lagoon": Colors("#091a1c", "#123336", "#6fe8e0", "#35b09a", "#7fbfc0"),
    "warehouse": Colors("#15151a", "#26262e", "#ffc24b", "#5f8f6a", "#a39a8a"),
}
