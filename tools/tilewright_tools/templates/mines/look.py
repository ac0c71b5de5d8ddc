"""How the game looks."""

from tilewright.view import BoardLook, Color, Palette, Sheet

SHEET = Sheet("art/sheet.png", 16)


class MinesLook(BoardLook):
    palette = Palette(background=Color.of("#17261f"), surface=Color.of("#24392e"), accent=Color.of("#ffcd75"))
    art = {name: SHEET.frames(at) for at, name in enumerate([*"012345678", "cover", "flag", "mine", "blast"])}
    pointer = {"left": "dig", "right": "flag"}
    custom = {"width": "Width", "height": "Height", "mines": "Mines"}
    compact = True
