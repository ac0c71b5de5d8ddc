"""A game's own font."""

from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.text import read_bytes
from tilewright.graphics.paint.rasteriser import Face, rasteriser


def read_font(path: Path) -> bytes:
    data = read_bytes(path)
    try:
        rasteriser().text_width("A", 16, Face(400, data))
    except OSError:
        raise InputError(f"{path}: is not a font that can be scaled; use a TTF or OTF file") from None
    return data
