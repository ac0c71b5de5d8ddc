"""The colours that the two word games share."""

from tilewright.view import Color

SLATE, WHITE = map(Color.of, ("#14121f", "#ffffff"))
