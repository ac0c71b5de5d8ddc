"""The frames of the `tactics` template: hexagons of ground, and units."""

import random

import numpy as np

from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright_tools.art.pixels import PALETTE, breathing, picture

WIDTH, HEIGHT = 28, 32

_GRASS = (110, 168, 88), (98, 154, 80), (84, 136, 74)
_ROAD = (205, 185, 138), (190, 168, 122), (160, 140, 100)
_WATER = (66, 140, 214), (62, 132, 206), (52, 112, 186)
_PINE = "...e ...e ..ee ..Ee .eee ..hh .Eee eeeh .hhh ...u"
_PEAK = """.......ww....... ......wwwl...... .....wwwlll..... .....wlwglg..... ....llllgggg.... ....lllgggdg.g..
    ...llllggddgllg. ..lllglggdglllgg ..llgllgdddllggd .lllglggdddlggdd llllgggddddggddd"""


def ground() -> list[Bitmap]:
    """Grass, flowers, road, forest, mountain, two frames of water, and a bridge."""
    grass, flowers, forest, mountain = (_hexagon(_GRASS, seed) for seed in range(4))
    for x, y, color in ((8, 11, "w"), (18, 14, "y"), (12, 21, "R")):
        flowers[y, x - 1 : x + 2] = flowers[y - 1 : y + 2, x] = PALETTE[color]
        flowers[y, x] = PALETTE["o"]
    pine = picture(_PINE, mirror=True, lift=1)
    for x, y in ((6, -2), (0, 6), (12, 8)):
        _lay(pine, forest, x, y)
    _lay(picture(_PEAK, lift=1).repeat(3, 0).repeat(3, 1)[::2, ::2], mountain, 2, 1)
    waters = [_hexagon(_WATER, 5) for _ in range(3)]
    for shift, water in enumerate(waters[:2]):
        for x, y in ((6, 11), (15, 16), (8, 22)):
            water[y, x + shift : x + shift + 5] = PALETTE["c"]
    bridge = waters[2]
    bridge[9:23], bridge[9:23, ::4], bridge[[8, 9, 22, 23]] = PALETTE["B"], PALETTE["b"], PALETTE["u"]
    return [grass, flowers, _hexagon(_ROAD, 4), forest, mountain, *waters]


def units() -> list[Bitmap]:
    """Two frames each of the knight, the archer, the goblin, the slinger and the ogre."""
    knight = """....cc.....w ...cc......w ..llllll...w .lwwlllll..w .lllkkkkl..w .lllllllg..w ..gllllg..yy aaaaaaaaaaas
        ayaAaayaa..b ayaAayyya... aaaAaayaA... .a.bbbbbb... ...gg..gg... ...ll..ll..."""
    archer = """...aaa...B.. ..aaaaa..wB. .aaassss.w.B .aassksk.w.B .Aasssss.w.B ..Aaaaa..w.B .baaaaaaassB .baaccaa.w.B
        .bAaaaaA.w.B ..bbbbbb.wB. ..AA..AA.B.. ..uu..uu...."""
    goblin = """E..yyyy..E.l EEyyyyyyEE.l .Eyykyyk...l ..yyyyyyy..l ..yywkwk..bb ...rrrrr..y. .yrrrrrrryy. ..rrRrrr....
        ..uuuuuu.... ..yy..yy...."""
    slinger = """...pppp...l. ..pppppp.lgl .ppyyyyy..b. .ppykyyk..b. .ppyyyyy..b. ..prrrr...y. .yrrrrrryyy. ..rrRrrr....
        ..rrrrrr.... ..uuuuuu.... ..yy..yy...."""
    ogre = """...RRRRRR...bb ..RRRRRRRR.bBb ..RRRkRRkR.bBb ..RRRRRRRR.bbb ..RRwkkkwR..b. .RRRRRRRRRR.b. RRRrRRRRrRRRRR
        RRrRRRRRRrRRRR RRrRRRRRRr..b. RR.uuuuuuu.... ...rruuurr.... ...RR...RR.... ..RRR...RRR..."""
    figures = (picture(text, lift=1) for text in (knight, archer, goblin, slinger, ogre))
    return [frame for figure in figures for frame in breathing(figure, 12)]


def spaced(frames: list[Bitmap]) -> Bitmap:
    """In one row, with a margin of one pixel and two between frames."""
    return np.hstack([np.pad(frame, ((1, 1), (1, 1), (0, 0))) for frame in frames])


def _hexagon(shades: tuple[tuple[int, int, int], ...], seed: int) -> Bitmap:
    """In the first shade, flecked with the second, and with the third along its lower edges."""
    ys, xs = np.mgrid[:HEIGHT, :WIDTH] + 0.5
    inside = abs(ys - HEIGHT / 2) + abs(xs - WIDTH / 2) * (HEIGHT / 2) / WIDTH <= HEIGHT / 2
    frame, dice = np.full((HEIGHT, WIDTH, 4), (*shades[0], 255), np.uint8), random.Random(seed)
    for _ in range(14):
        x, y = dice.randrange(WIDTH - 1), dice.randrange(HEIGHT)
        frame[y, x : x + 2, :3] = shades[1]
    padded = np.pad(inside, 1)
    frame[inside & ~(padded[2:, 1:-1] & padded[1:-1, 2:]), :3] = shades[2]
    frame[~inside] = 0
    return frame


def _lay(top: Bitmap, frame: Bitmap, x: int, y: int) -> None:
    for row, column in np.argwhere(top[..., 3] > 0):
        if 0 <= y + row < HEIGHT and 0 <= x + column < WIDTH:
            frame[y + row, x + column] = top[row, column]
