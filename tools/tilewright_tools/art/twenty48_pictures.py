"""Draws the tiles of 2048's `pictures` level, from a seed up to a galaxy.

python -m tilewright_tools.art.twenty48_pictures levels/2048/themes/garden
"""

import math
import random
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tilewright.graphics.paint.pictures import write_png
from tilewright.graphics.paint.rasteriser import rasteriser
from tilewright.view import Color, Pen, ellipse

SIDE = 320


class Tile(Pen):
    """A pen on a backdrop, with the strokes that many of the pictures share."""

    def __init__(self, top: str, bottom: str) -> None:
        side = SIDE * 3  # drawn three times as large, then reduced, for smooth edges
        ramp = np.linspace(Color.of(top)[:3], Color.of(bottom)[:3], side) * 255
        super().__init__(rasteriser().image(ramp.round().astype(np.uint8)[:, None].repeat(side, 1)))

    def face(self, x: float, y: float, size: float = 1, color: str = "#3b2a1e") -> None:
        for side in (-1, 1):
            self.oval(color, x + side * 6 * size, y, 1.7 * size, 2.2 * size)
        self.line(color, 1.3 * size, *ellipse(x, y + 3 * size, 3 * size, 2.6 * size, 0, 20, 160))

    def ground(self, color: str) -> None:
        self.oval(color, 50, 108, 80, 28)

    def stars(self, seed: int) -> None:
        scatter = random.Random(seed)
        for _ in range(26):
            self.oval("#ffffffbb", scatter.random() * 100, scatter.random() * 100, 0.3 + scatter.random() * 0.6)


def seed(pen: Tile) -> None:
    pen.ground("#c9a57b")
    pen.oval("#c98d4e", 50, 63, 18, 21)
    pen.shape("#7c5230", *ellipse(50, 54, 21, 17, 0, 180, 360))
    pen.line("#7c5230", 4, (50, 39), (53, 30))
    pen.face(50, 65)


def sprout(pen: Tile) -> None:
    pen.line("#4f9a45", 4.5, (50, 85), (50, 60), (53, 50))
    pen.oval("#6fbf55", 35, 52, 17, 9, 28)
    pen.oval("#58ad4b", 68, 41, 19, 10, -32)
    pen.ground("#a67c52")


def mushroom(pen: Tile) -> None:
    pen.ground("#86b862")
    pen.line("#fff6e3", 24, (50, 56), (50, 76))
    pen.shape("#e2543f", *ellipse(50, 57, 34, 32, 0, 180, 360))
    for x, y, size in ((33, 47, 5), (51, 36, 6), (68, 48, 4.5)):
        pen.oval("#fff6e3", x, y, size)
    pen.face(50, 69, 0.85)


def flower(pen: Tile) -> None:
    pen.line("#4f9a45", 4, (52, 100), (52, 55))
    pen.oval("#58ad4b", 64, 87, 12, 5.5, -30)
    for petal in range(8):
        angle = math.radians(petal * 45)
        pen.oval("#ffffff", 52 + 19 * math.cos(angle), 48 + 19 * math.sin(angle), 12, 7.5, petal * 45)
    pen.oval("#ffc83d", 52, 48, 13)
    pen.face(52, 46, 0.8)


def apple(pen: Tile) -> None:
    pen.line("#6b4423", 3.5, (50, 40), (53, 23))
    pen.oval("#58ad4b", 65, 26, 12, 6, -22)
    pen.oval("#d93b3b", 40, 60, 21, 26, -12)
    pen.oval("#d93b3b", 60, 60, 21, 26, 12)
    pen.oval("#ffffff66", 30, 51, 3.5, 8, 20)
    pen.face(50, 60, 1.2)


def tree(pen: Tile) -> None:
    pen.line("#7c5230", 10, (50, 86), (50, 55))
    pen.ground("#7cb85a")
    for x, y, size, color in ((33, 52, 17, "#2f8a4a"), (67, 52, 17, "#2f8a4a"), (50, 39, 23, "#3fa257")):
        pen.oval(color, x, y, size)
    for x, y in ((30, 54), (46, 30), (59, 44), (72, 55), (43, 48)):
        pen.oval("#ff6b57", x, y, 3)


def mountain(pen: Tile) -> None:
    pen.oval("#fff3c9", 80, 26, 9)
    pen.shape("#8a7fb5", (45, 92), (76, 48), (108, 92))
    pen.shape("#5d5a96", (-2, 92), (44, 26), (90, 92))
    pen.shape("#ffffff", (44, 26), (58, 46), (50, 43), (44, 51), (38, 43), (30, 46))
    pen.ground("#3f7f63")


def rainbow(pen: Tile) -> None:
    for music_voice, color in enumerate(("#ef5350", "#ffa040", "#ffe14d", "#62c462", "#8a6be0")):
        pen.line(color, 5.4, *ellipse(50, 72, 38 - 5 * music_voice, 40 - 5 * music_voice, 0, 180, 360))
    for x in (22, 78):
        for dx, dy, size in ((-9, 2, 8), (0, -2, 10.5), (9, 2, 8)):
            pen.oval("#ffffff", x + dx, 74 + dy, size)


def moon(pen: Tile) -> None:
    pen.stars(1)
    pen.oval("#f3efd9", 52, 55, 29)
    for x, y, size in ((39, 41, 5), (67, 45, 3.6), (62, 73, 5), (34, 65, 3)):
        pen.oval("#d9d3b4", x, y, size)
    pen.face(52, 54, 1.1)


def earth(pen: Tile) -> None:
    pen.stars(2)
    pen.oval("#6ec6ff44", 52, 55, 34)
    pen.oval("#3b93e8", 52, 55, 30)
    for x, y, wide, tall, turn in (
        (39, 42, 12, 8, -35),
        (43, 52, 4, 7, 0),
        (69, 64, 8, 12, 30),
        (42, 74, 8, 5, 25),
    ):
        pen.oval("#63c76a", x, y, wide, tall, turn)
    pen.line("#ffffff", 3.5, (57, 38), (69, 38))
    pen.line("#ffffff", 3.5, (29, 62), (38, 62))


def ringed_planet(pen: Tile) -> None:
    pen.stars(3)
    pen.line("#f7e3b5", 4, *ellipse(50, 56, 42, 11, -18))
    pen.oval("#e9a15b", 50, 56, 24)
    pen.line("#f7e3b5", 4, *ellipse(50, 56, 42, 11, -18, 0, 180))
    pen.face(48, 48)


def sun(pen: Tile) -> None:
    for ray in range(12):
        pen.shape("#ffd23f", *(ellipse(52, 55, r, r, ray * 30 + a)[0] for r, a in ((24, -13), (41, 0), (24, 13))))
    pen.oval("#fff07a", 52, 55, 26)
    pen.face(52, 53, 1.4)


def comet(pen: Tile) -> None:
    pen.stars(4)
    pen.shape("#58d6e855", (24, 54), (104, 4), (48, 82))
    pen.shape("#a8f0f899", (28, 58), (88, 22), (44, 78))
    pen.oval("#f0fdff", 35, 68, 17)
    pen.face(35, 67, 0.9)


def galaxy(pen: Tile) -> None:
    pen.stars(5)
    for arm, color in enumerate(("#ff9de2", "#8fd3ff", "#c9a7ff")):
        for step in range(60):
            reach = 4 + step * 0.62
            pen.oval(color, *ellipse(51, 55, reach, reach, arm * 120 + step * 5)[0], 4.4 - step * 0.062)
    pen.oval("#fffbe8", 51, 55, 8)


PICTURES: list[tuple[Callable[[Tile], None], str, str]] = [
    (seed, "#f7ecd9", "#efdcbc"),
    (sprout, "#eaf6d5", "#d3ebb4"),
    (mushroom, "#ffe6bd", "#ffd194"),
    (flower, "#f9b5cf", "#f08fb4"),
    (apple, "#fff2a8", "#ffdf6b"),
    (tree, "#b9e8fb", "#e2f6f5"),
    (mountain, "#ff9f80", "#ffd9a0"),
    (rainbow, "#4fb0ef", "#9fdcfb"),
    (moon, "#2b3a6b", "#4a5a9a"),
    (earth, "#0d1633", "#17305e"),
    (ringed_planet, "#35194f", "#66307a"),
    (sun, "#e8452c", "#ff8a2b"),
    (comet, "#062c38", "#0c5560"),
    (galaxy, "#0c0620", "#2a0f4a"),
]


def main(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for power, (draw, top, bottom) in enumerate(PICTURES, 1):
        pen = Tile(top, bottom)
        draw(pen)
        write_png(pen.painter.bitmap(3), folder / f"{2**power}.png")


if __name__ == "__main__":
    main(Path(sys.argv[1]))
