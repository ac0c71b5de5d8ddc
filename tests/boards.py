"""Boards of number tiles from a line of text, and back. Rows are apart by `/`; `#` is a wall."""

from tilewright import Session
from tilewright.components import Tile
from tilewright.core import game
from tilewright.core.script import Input
from tilewright.systems import read_input


def level(text, **settings):
    names = {".": None, "#": "wall"}
    rows = [[names.get(cell, f"tile:{cell}") for cell in row.split()] for row in text.split("/")]
    return {"game": "2048", "settings": {"spawn": 0, **settings}, "map": rows}


def session(text, **settings):
    return Session("2048", level(text, **settings))


def board(text, **settings):
    return session(text, **settings).world


def run(world, *systems, action):
    world.begin_tick(Input.press(action))
    game.run(world, [read_input, *systems])


def picture(world):
    def cell(x, y):
        tiles = [world.find(thing, Tile) for thing in world.at(x, y)]
        return "".join(str(tile.value) if tile else "#" for tile in tiles) or "."

    return " / ".join(" ".join(cell(x, y) for x in range(world.width)) for y in range(world.height))
