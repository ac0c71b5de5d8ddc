"""Colours, and the palette that panels take from a game."""

import re
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from tilewright.graphics.paint.rasteriser import rasteriser

_HEX = re.compile("#([0-9a-fA-F]{2}){3,4}")


class Color(NamedTuple):
    """A colour, with each channel from 0 to 1."""

    r: float
    """Red."""
    g: float
    """Green."""
    b: float
    """Blue."""
    a: float = 1.0
    """Opacity."""

    @classmethod
    def of(cls, text: str) -> "Color":
        """From CSS notation: `#edc22e`, `gold`, `rgb(237, 194, 46)`. Anything else raises ValueError."""
        # Palettes are written in hex as modules load, and that must not start a rasteriser.
        text = text.strip()
        channels = bytes.fromhex(text[1:]) if _HEX.fullmatch(text) else rasteriser().color(text)
        return cls(*(min(channel, 255) / 255 for channel in channels))

    @property
    def code(self) -> str:
        """The colour in the form `#edc22e`, without its opacity."""
        return "#" + "".join(f"{round(255 * channel):02x}" for channel in self[:3])

    def faded(self, opacity: float) -> "Color":
        """The same colour, with its opacity multiplied by this."""
        return Color(self.r, self.g, self.b, self.a * opacity)

    def mixed(self, other: "Color", amount: float) -> "Color":
        """The colour that lies this far, from 0 to 1, towards the other."""
        (r, g, b, a), (r2, g2, b2, a2) = self, other
        return Color(r + (r2 - r) * amount, g + (g2 - g) * amount, b + (b2 - b) * amount, a + (a2 - a) * amount)

    def contrast(self, other: "Color") -> float:
        """WCAG's contrast ratio: 1 for none, 21 for black on white, and 4.5 is easily read."""
        darker, lighter = sorted((self._luminance(), other._luminance()))
        return (lighter + 0.05) / (darker + 0.05)

    def _luminance(self) -> float:
        r, g, b = (c / 12.92 if c <= 0.04045 else ((c + 0.055) / 1.055) ** 2.4 for c in self[:3])
        return 0.2126 * r + 0.7152 * g + 0.0722 * b


WHITE = Color(1, 1, 1)
BLACK = Color(0, 0, 0)


@dataclass(frozen=True, kw_only=True)
class Palette:
    """The colours of a game's screen and menus."""

    background: Color = Color.of("#171a26")
    """The colour behind everything."""
    surface: Color = Color.of("#242939")
    """Cards and panels."""
    text: Color = Color.of("#f1f0ea")
    """The colour of text."""
    accent: Color = Color.of("#ffc24b")
    """The colour of what is chosen or important."""
    on_accent: Color = Color.of("#231a05")
    """The colour of text on the accent."""

    @cached_property
    def quiet(self) -> Color:
        """Text that matters less."""
        return self.text.mixed(self.background, 0.26)

    @cached_property
    def control(self) -> Color:
        """A button at rest."""
        return self.surface.mixed(self.text, 0.11)


ALARM = Color.of("#e5484d")
