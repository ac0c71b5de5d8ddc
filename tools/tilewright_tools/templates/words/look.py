"""How the game looks. A thing that is not in `art` gets the engine's own picture."""

from tilewright.view import BoardLook, Color, Palette, Pen


def gem(pen: Pen) -> None:
    pen.shape("#2fa8d8", (30, 24), (70, 24), (86, 44), (50, 84), (14, 44))
    pen.shape("#7fe0ff", (30, 24), (70, 24), (86, 44), (14, 44))
    pen.shape("#c8f4ff", (50, 24), (66, 44), (50, 84), (34, 44))


class GemLook(BoardLook):
    palette = Palette(accent=Color.of("#7fe0ff"))
    art = {"gem": gem}
    repeats = True
    swipes = True
