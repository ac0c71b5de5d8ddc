"""The frames of the templates' sprite sheets."""

import numpy as np

from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright_tools.art.pixels import SIDE, breathing, filled, over, picture

_DIGITS = """
..xx.. .xxx.. ..xx.. ..xx.. ..xx.. ..xx.. ..xx.. xxxxxx
.xxxx. xx..xx ....xx ...xx. ..xx.. .xx... xx.... xxxxxx
xxxxx. ....xx ....xx .xxxx. ....xx ....xx ....xx xxxxx.
xx..xx xx..xx xx..xx xx..xx xxxxxx ....xx ....xx ....xx
xxxxxx xx.... xx.... xxxxx. ....xx ....xx xx..xx .xxxx.
.xxxx. xx.... xx.... xxxxx. xx..xx xx..xx xx..xx .xxxx.
xxxxxx ....xx ....xx ...xx. ...xx. ..xx.. ..xx.. ..xx..
.xxxx. xx..xx xx..xx .xxxx. xx..xx xx..xx xx..xx .xxxx."""
_COIN = "..yy .yYY yYyy yYyo yYyo yyyo .yyy ..oo"
_LADDER = [("u", 2, 0, 3, 16), ("u", 11, 0, 3, 16), ("B", 2, 0, 2, 16), ("B", 11, 0, 2, 16)]
_LADDER += [(color, 4, y + (color == "u"), 7, 1) for y in (1, 5, 9, 13) for color in "Bu"]


def mines() -> list[Bitmap]:
    sand = filled("t", ("T", 0, 15, 16, 1), ("T", 15, 0, 1, 16))
    rims = ("E", 0, 0, 15, 1), ("E", 0, 0, 1, 15), ("h", 0, 15, 16, 1), ("h", 15, 0, 1, 16)
    turf = filled("e", *rims, ("E", 4, 4, 1, 2), ("E", 11, 10, 1, 2), ("h", 5, 5, 1, 1), ("h", 10, 11, 1, 1))
    numbers = [
        over(picture(digit.replace("x", color), outline=False, lift=4), sand)
        for digit, color in zip(_DIGITS.strip().splitlines(), "ahrAupkd", strict=True)
    ]
    flag = picture(".wrrr... .wrRRrr. .wrrrrrr .wrrrr.. .wrr.... .w...... .w...... .w...... lll.....", lift=3)
    mine = picture(".....n .n.nnn ..nndd .nnddd .nnndd nnnnnn .nnnnn .nnnnn ..nnnn .n.nnn .....n", mirror=True, lift=3)
    mine = over(filled(".", ("w", 6, 5, 2, 2)), mine)
    return [sand, *numbers, turf, over(flag, turf), over(mine, sand), over(mine, filled("r"))]


def duel() -> list[Bitmap]:
    floor = filled("k", ("m", 0, 15, 16, 1), ("m", 15, 0, 1, 16))
    wall = filled(
        "n", ("d", 0, 0, 15, 15), ("g", 0, 0, 15, 1), ("g", 0, 0, 1, 15), ("n", 4, 4, 8, 8), ("p", 6, 6, 4, 4)
    )
    square = filled(".", ("g", 1, 1, 14, 14), ("l", 2, 2, 12, 12), ("w", 4, 4, 8, 8))
    rings = filled(".", ("g", 1, 1, 14, 14), ("w", 2, 2, 12, 12), ("d", 5, 5, 6, 6))
    face = "...yyy ..yYYY .yYYYY yYYkYY yYYkYY yYRYYY yYYkYY .yYYkk ..yYYY ...yyy"
    sun = picture(face, mirror=True, outline=False, lift=3)
    straight = filled(".", ("o", 7, 0, 2, 16), ("o", 0, 7, 16, 2))
    slanted = filled(".", *(("o", x, y, 3, 3) for x in (1, 12) for y in (1, 12)), ("o", 7, 1, 2, 14))
    moon = picture(
        """....cccccc.... ..ccwwwwcccc.. .cwwwwcc...... .cwwwc........ cwwwwc........ cwkwwc........ cwkwwwc.......
        cwwwwwwc...... cwwwwc........ cwwkkwc......c .cwwwwcc....cc .cwwwwwwccccc. ..ccwwwwwwcc.. ....cccccc....""",
        outline=False,
        lift=1,
    )
    star = filled(".", ("Y", 10, 5, 3, 1), ("Y", 11, 4, 1, 3))
    twinkle = filled(".", ("Y", 11, 5, 1, 1))
    return [floor, wall, square, rings, over(sun, straight), over(sun, slanted), over(star, moon), over(twinkle, moon)]


def dungeon() -> list[Bitmap]:
    floor = filled("n", ("m", 0, 15, 16, 1), ("m", 15, 0, 1, 16), ("m", 4, 5, 2, 1), ("m", 10, 10, 1, 1))
    bricks = [(x, y) for y in range(0, 16, 4) for x in range(y % 8 - 8, 16, 8)]
    faces = [
        (color, max(0, x), y, 7 + min(0, x), height)
        for x, y in bricks
        if x > -8
        for color, height in zip("gl", (3, 1), strict=True)
    ]
    wall = filled("d", *faces)
    planks = [("u", x, 1, 1, 15) for x in (4, 8, 12)]
    door = filled(
        "k", ("b", 1, 1, 14, 15), *planks, ("d", 1, 3, 14, 2), ("d", 1, 12, 14, 2), ("y", 6, 6, 5, 5), ("k", 8, 7, 1, 3)
    )
    stairs = filled("k", ("l", 1, 3, 4, 12), ("g", 5, 6, 4, 9), ("d", 9, 9, 3, 6), ("n", 12, 12, 3, 3))
    items = [
        picture(".yyy........ yY.yy....... y...yyyyyyyy yy.yo...o.o. .ooo....o.o.", lift=5),
        picture("..bb ...l ...l ..ll .lrr lrRr lrrr lrrr .lll", mirror=True, lift=3),
        picture(
            """........ww .......wwl ......wwl. .....wwl.. .y..wwl... .yywwl.... ..yyl..... .bbyy..... bb..y.....
            b.........""",
            lift=3,
        ),
        picture("y....y yy..yy yyyyyY yryyyc yyyyyy oooooo", mirror=True, lift=4),
        picture(_COIN, mirror=True, lift=4),
    ]
    flames = "...o ..oo ..oy .ooY .oyY ..oy ...b ...b ...u", ".... ...o ..oo ..oy .oyY ..oY ...b ...b ...u"
    hero = """....rrr... ...rr..... ..llllll.. .lwwlllll. .lllsssss. .llssksks. .glssssss. ..gaaaaa.. .aaaayaaa.
        saaayyyaas .AaaayaaA. ..bbbbbb.. ..gg..gg.. ..ll..ll.."""
    hermit = """....pp....b ...pppp..cb ..pPpppp..b .pPssssp..b .ppksskp..b .ppwsswp..b .ppwwwwppsb pppwwwwpp.b
        ppppwwppp.b pPpppwppp.b pPppppppp.b ppppppppp.b .uu...uu..b"""
    rat = "........RR.... ....bbbbRRb... R..bBBBbbbkb.. R.bBbbbbbbbbbR .Rbbbbbbbbb... ...bbbbbbb.... ...R....R....."
    skeleton = "..www .wwww .wkkw .wrkw .wwww ..wlw ....l .lwww l...l w.www ....l ..lww ..w.. .ww.."
    figures = (
        picture(hero, lift=1),
        picture(hermit, lift=1),
        picture(rat, lift=2),
        picture(skeleton, mirror=True, lift=1),
    )
    return [
        *(floor, wall, door, stairs, filled(".", *_LADDER), *items),
        *(over(picture(flame, mirror=True, lift=3), wall) for flame in flames),
        *(frame for figure in figures for frame in breathing(figure, 12)),
    ]


def platformer() -> dict[str, list[Bitmap]]:
    """By tag."""
    earth = filled(
        "b", ("u", 2, 9, 3, 2), ("B", 10, 12, 2, 1), ("u", 11, 3, 2, 1), ("B", 5, 2, 1, 1), ("u", 7, 14, 1, 1)
    )
    tufts = [("e", x, 4, 2, 1) for x in (1, 6, 11)]
    grass = over(filled(".", ("u", 0, 4, 16, 1), ("e", 0, 0, 16, 4), ("E", 0, 0, 16, 2), *tufts), earth)
    uphill = filled(".")
    for x in range(SIDE):
        uphill[SIDE - 1 - x :, x] = grass[: x + 1, x]
    plank = filled(".", ("u", 0, 0, 16, 5), ("B", 0, 0, 16, 3), ("t", 0, 0, 16, 1), ("u", 15, 0, 1, 4))
    lift = filled(
        ".", ("k", 0, 0, 16, 6), ("g", 1, 1, 14, 4), ("l", 1, 1, 14, 1), ("y", 3, 3, 3, 1), ("y", 10, 3, 3, 1)
    )
    slats = [("u", 3, y, 10, 1) for y in (3, 6, 9, 12)]
    crate = filled("u", ("B", 1, 1, 14, 14), ("b", 3, 3, 10, 10), *slats)
    head = "..ooooo... .oyyoooo.. .ooooooooo .usssssss. .ussskssk. ..sssssss. "
    body = "..wwwwww.. .wwhhhhw.. .swhhhhws. ..hhhhhh.. "
    stand, stride, leap = "..hh..hh.. ..uuu.uuu.", ".hhh..hhh. uuu.....uu", ".uhh..hhuu .u........"
    back = picture(
        """..oooooo.. .ooyyoooo. .oooooooos .uuuuuuuuw ..uuuuuu.w .wwwwwwww. swwhhhhw.. ..hhhhhh.. ..hhhhhh..
        ..hh..uu.. ..hh...... ..uu......"""
    )
    slime = picture("...ppp .ppPPP pPPppp pPwkpp ppwkpp pppppp pppppp .ppppp", mirror=True)
    cloth = "yrrr..... wrRRrrr.. wrrrrrrrr wrrrrrr.. wrrr.....", "yrr...... wrRrrr..r wrrRRrrrr wrrrrrrr. wr..rr..."
    coin = picture(_COIN, mirror=True, lift=4)
    cloud = """........ww...... .......wwwww.... ...ww.wwwwwww... ..wwwwwwwwwwwww.
        .wwwwwwwwwwwwwww wwwwwwwwwwwwwwww .llwwwwlllwwwll."""
    return {
        ".": [filled("c")],
        "earth": [earth],
        "grass": [grass],
        "uphill": [uphill],
        "downhill": [np.ascontiguousarray(uphill[:, ::-1])],
        "plank": [plank],
        "lift": [lift],
        "ladder": [filled(".", *_LADDER)],
        "crate": [crate],
        "spikes": [picture("..w....w....w. ..w....w....w. .wlg..wlg..wlg .wlg..wlg..wlg wllggwllggwllg")],
        "flag": [picture(top + " w........" * 9 + " ggg......") for top in cloth],
        "coin": [
            coin,
            coin,
            picture("..y .yY .yY .yY .yY .yy .yy ..o", mirror=True, lift=4),
            picture("y Y Y Y y y y o", mirror=True, lift=4),
        ],
        "slime": breathing(slime, 14),
        "hero": breathing(picture(head + body + stand), 13),
        "hero.walk": [picture(head + body + stride), picture(head + body + "...hhhh... ...uuuuu..")],
        "hero.jump": [picture(head + "s.wwwwww.s wwwhhhhwww ..whhhhw.. ..hhhhhh.. " + leap, lift=1)],
        "hero.climb": [back, np.ascontiguousarray(back[:, ::-1])],
        "cloud": [picture(cloud, outline=False, lift=5)],
        "bush": [picture(".....EEE ...EEeee ..Eeeeee .Eeeheee .eeeeeee heeeeehe hheehhee", mirror=True, outline=False)],
        "flowers": [
            picture(".w........y. wyw......yoy .w...R....y. .h..RwR...h. .h...h...hh. hh...h....h.", outline=False)
        ],
    }
