"""A Tiled map with one full layer, part ground and part scenery, as a level of the platformer."""

from pathlib import Path

import numpy as np

from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.pictures import write_png
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.systems import move_body
from tilewright_tools.benchmarks.offscreen_player import OffscreenPlayer
from tilewright_tools.benchmarks.probe import Figures, time_and_memory, time_frames

TILE = 32
FRAMES = 180


def write_map(folder: Path, side: int) -> str:
    dice = np.random.default_rng(0)
    colors = dice.integers(40, 200, (8, 8, 3), np.uint8)
    write_png(colors.repeat(TILE, 0).repeat(TILE, 1), folder / "tiles.png")
    cells = dice.integers(2, 65, (side, side))
    cells[5::6] = 1
    rows = ",\n".join(",".join(map(str, row)) for row in cells.tolist())
    size = f'width="{side}" height="{side}"'
    path = folder / f"{side}.tmx"
    path.write_text(
        f"""<map version="1.8" tiledversion="1.8.2" orientation="orthogonal" renderorder="right-down" {size}
 tilewidth="{TILE}" tileheight="{TILE}" infinite="0" nextlayerid="3" nextobjectid="2">
<properties><property name="rules" value="lele is you"/></properties>
<tileset firstgid="1" name="tiles" tilewidth="{TILE}" tileheight="{TILE}" tilecount="64" columns="8">
<image source="tiles.png" width="{8 * TILE}" height="{8 * TILE}"/><tile id="0" type="ground"/></tileset>
<layer id="1" name="cells" {size}><data encoding="csv">{rows}</data></layer>
<objectgroup id="2" name="cast"><object id="1" type="lele" x="16" y="16"><point/></object></objectgroup></map>"""
    )
    return str(path)


def load(small: str, path: str) -> Figures:
    """From the file to a game that is ready to be drawn. A small map goes first, so that no import is counted."""
    kept = []

    def open_level(level: str) -> None:
        session = Session("pig", level)
        kept.append(look_for(session))

    open_level(small)
    return time_and_memory(lambda: open_level(path))


def scroll(path: str) -> Figures:
    """The hero runs through the middle of the map."""
    player = OffscreenPlayer(Setup.of("pig", path))
    world = player.play.session.world
    move_body(world, world.named("lele")[0], world.width / 2 - 12, world.height // 12 * 6 + 4)
    player.play.show(player.play.session)
    player.shell.key_down("right")
    return time_frames(player.prepare, player.finish, FRAMES)
