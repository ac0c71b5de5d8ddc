"""Picture files, written, and read within limits."""

from functools import lru_cache
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.access import note_input
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.foreign import refuse_foreign
from tilewright.core.files.root import note_read, refuse_outside, whole_path
from tilewright.core.files.text import read_bytes
from tilewright.graphics.paint.rasteriser import Bitmap, rasteriser
from tilewright.levels.sharing.entries import PICTURES

MAX_PIXELS = 8192 * 8192
KEPT_SIDE = 1024

_MAX_BYTES = 5 * MAX_PIXELS


def read_image(path: Path, photo_side: int | None = None, data: bytes | None = None) -> Bitmap:
    """As RGBA. It is turned upright as its camera says. With `photo_side`, it is reduced to at most that.

    `data` is a picture that is embedded in the file.
    """
    data = read_bytes(path, _MAX_BYTES) if data is None else data
    refuse_foreign(path, data)
    try:
        image = rasteriser().decode(data, MAX_PIXELS, photo_side)
    except ValueError as error:
        raise InputError(f"{path}: {error}") from None
    note_read(path)
    return image


def read_photo(path: Path, side: int) -> Bitmap:
    """Like `read_image`, but decoded only once for as long as the file is unchanged."""
    refuse_outside(path)
    try:
        facts = path.stat()
    except (OSError, ValueError):
        return read_image(path, side)  # which says what is wrong
    image = _decoded(whole_path(path), side, facts.st_mtime_ns, facts.st_size)
    note_input(path)
    note_read(path)
    return image


@lru_cache(maxsize=64)
def _decoded(path: Path, side: int, changed: int, size: int) -> Bitmap:
    return read_image(path, side)


def write_png(picture: Bitmap, path: Path) -> None:
    write_atomically(path, rasteriser().png(picture))


class Picture:
    """An image for `Canvas.picture`. A file that cannot be used raises `InputError`."""

    SUFFIXES = PICTURES
    """The file endings of the pictures that can be read."""

    def __init__(self, path: Path) -> None:
        self._image = read_photo(path, KEPT_SIDE)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Picture) and other._image is self._image

    def __hash__(self) -> int:
        return id(self._image)

    def filling(self, width: int, height: int) -> Bitmap:
        """Scaled to cover this size, and cut to it."""
        return rasteriser().cover(self._image, width, height)
