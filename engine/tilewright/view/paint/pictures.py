"""Picture files, written, and read within limits."""

from pathlib import Path

from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.files.foreign import refuse_foreign
from tilewright.files.text import read_bytes
from tilewright.storage.entries import PICTURES
from tilewright.view.paint.rasteriser import Bitmap, rasteriser

MAX_PIXELS = 8192 * 8192
KEPT_SIDE = 1024

_MAX_BYTES = 5 * MAX_PIXELS


def read_image(path: Path, photo_side: int | None = None, data: bytes | None = None) -> Bitmap:
    """As RGBA. With `photo_side` it is taken for a photo: turned upright, and reduced to at most that.

    `data` is a picture that is embedded in the file.
    """
    refuse_foreign(path, data := read_bytes(path, _MAX_BYTES) if data is None else data)
    try:
        return rasteriser().decode(data, MAX_PIXELS, photo_side)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None


def write_png(picture: Bitmap, path: Path) -> None:
    write_atomically(path, rasteriser().png(picture))


class Picture:
    """An image for `Canvas.picture`. A file that cannot be used raises `InputError`."""

    SUFFIXES = PICTURES

    def __init__(self, path: Path) -> None:
        self._image = read_image(path, KEPT_SIDE)

    def filling(self, width: int, height: int) -> Bitmap:
        """Scaled to cover this size, and cut to it."""
        return rasteriser().cover(self._image, width, height)
