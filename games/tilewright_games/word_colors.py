"""The colours that the two word games share."""

from tilewright.view import Color

FLOOR, SLATE, WHITE = map(Color.of, ("#1d1a30", "#14121f", "#ffffff"))
