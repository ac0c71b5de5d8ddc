"""2048's background: a warm sky over tiles that double in size, in the theme's own colours."""

from tilewright.view import Canvas, Rect
from tilewright_games.twenty48.theme import Theme

_TILES = (
    (0.02, 0.97, 0.40, 14, 64),
    (0.99, 0.05, 0.34, -18, 2048),
    (0.97, 0.88, 0.22, 24, 16),
    (0.25, 0.03, 0.15, 28, 8),
    (0.33, 0.99, 0.17, -12, 256),
    (0.01, 0.52, 0.09, -22, 32),
    (0.70, 0.99, 0.10, 35, 8),
    (0.60, 0.00, 0.08, 12, 128),
    (0.99, 0.50, 0.07, 40, 32),
)
"""Across, down, and side, as shares of the window; the angle; and the value whose colour it has."""


def draw_backdrop(canvas: Canvas, theme: Theme) -> None:
    area, plain = canvas.area, theme.palette.background
    canvas.rect(area, plain, fade_to=plain.mixed(theme.style(8).fill, 0.26))
    for across, down, share, angle, value in _TILES:
        side, color = min(area.w, area.h) * share, theme.style(value).fill
        box = Rect.around(area.w * across, area.h * down, side, side)
        canvas.rect(box, color.faded(0.16), radius=side * 0.16, angle=angle)
        canvas.rect(box.zoomed(0.8), color.faded(0.22), radius=side * 0.1, border=2, angle=angle)
