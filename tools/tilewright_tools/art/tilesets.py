"""Makes each game's Tiled tileset from its look, and a map to start from.

python -m tilewright_tools.art.tilesets
"""

from dataclasses import replace
from pathlib import Path
from xml.etree import ElementTree

from tilewright.backend.desktop.graphics import render_offscreen
from tilewright.core.settings import fields_of
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.pictures import write_png
from tilewright.levels.model import Map, Placed
from tilewright.levels.tiled.writer import CELL, tmx_text
from tilewright.session.catalog import installed_games
from tilewright.session.session import Session
from tilewright.view import Canvas, Rect
from tilewright_tools.stills import CLEAR

COLUMNS = 10
_PAD = 10  # while drawing, so that one tile's glow does not reach the next


def write_tileset(session: Session, folder: Path) -> None:
    """Maps name tiles by number, so those already in the tileset keep their places, and new ones come last."""
    game, earlier = session.game, folder / f"{session.game.name}.tsx"
    tiles = ElementTree.parse(earlier).iter("tile") if earlier.exists() else ()
    names = list(dict.fromkeys([*(tile.attrib["type"] for tile in tiles), *session.setup.palette]))
    look, columns = look_for(session), min(COLUMNS, len(names))
    rows, pitch = -(-len(names) // columns), CELL + 2 * _PAD

    def draw(canvas: Canvas) -> None:
        canvas.background = CLEAR
        for index, name in enumerate(names):
            look.draw_thing(
                canvas, Rect(index % columns * pitch + _PAD, index // columns * pitch + _PAD, CELL, CELL), Placed(name)
            )

    write_png(render_offscreen(draw, columns * pitch, rows * pitch), folder / f"{game.name}.png")
    facts = {
        "version": "1.8",
        "name": game.name,
        "tilewidth": CELL,
        "tileheight": CELL,
        "margin": _PAD,
        "spacing": 2 * _PAD,
    }
    root = ElementTree.Element(
        "tileset",
        {key: str(value) for key, value in (facts | {"tilecount": rows * columns, "columns": columns}).items()},
    )
    ElementTree.SubElement(
        root, "image", source=f"{game.name}.png", width=str(columns * pitch), height=str(rows * pitch)
    )
    for index, name in enumerate(names):
        ElementTree.SubElement(root, "tile", id=str(index), type=name)
    ElementTree.indent(root, " ")
    (folder / f"{game.name}.tsx").write_bytes(ElementTree.tostring(root, "UTF-8", xml_declaration=True) + b"\n")

    if (folder / "start.tmx").exists():
        return
    board = session.level.map or Map(session.world.width, session.world.height, (), ())
    level = replace(session.level, map=board, title="My level", about="")
    text = tmx_text(level, folder / "start.tmx", None, f"{game.name}.tsx", fields_of(game.settings))
    (folder / "start.tmx").write_text(text, encoding="utf-8")


if __name__ == "__main__":
    for game in installed_games()[0]:
        if game.levels:
            write_tileset(Session(game), game.levels / "tiled")
