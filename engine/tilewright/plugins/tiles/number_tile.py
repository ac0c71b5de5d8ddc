"""Number tiles on a map."""

import re

from tilewright.core.state import Component
from tilewright.levels.model import Placed
from tilewright.plugins.tiles.components import Tile


def number_tile(placed: Placed) -> list[Component]:
    """The maker for `tile:*`."""
    number = placed.name.removeprefix("tile:").strip()
    if not re.fullmatch("[1-9][0-9]{0,17}", number):
        raise ValueError("a tile's number is a whole number above 0, of at most 18 digits, as in tile:8")
    return [Tile(int(number))]
