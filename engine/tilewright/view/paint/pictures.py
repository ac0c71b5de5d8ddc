"""Picture files, written, and read within limits."""

import warnings
from io import BytesIO
from pathlib import Path

from PIL import Image, ImageOps, UnidentifiedImageError

from tilewright.errors import InputError
from tilewright.files.atomic import write_atomically
from tilewright.files.text import cause

MAX_PIXELS = 8192 * 8192
KEPT_SIDE = 1024

# Named, because some of Pillow's other readers hand the file to an outside program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


def read_image(path: Path, kept_side: int | None = None) -> Image.Image:
    """As RGBA. With `kept_side` it is taken for a photo: turned upright, and reduced to at most that."""
    too_large = InputError(f"{path}: is larger than the limit of {MAX_PIXELS:,} pixels")
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as file:
            if file.width * file.height > MAX_PIXELS:
                raise too_large
            if not kept_side:
                image: Image.Image = file.convert("RGBA")
                return image
            file.draft(None, (kept_side, kept_side))
            image = (ImageOps.exif_transpose(file) or file).convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise InputError(f"{path}: is not a picture in one of {', '.join(_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise InputError(f"{path}: cannot be read: {cause(error)}") from None
    image.thumbnail((kept_side, kept_side))
    return image


def write_png(picture: Image.Image, path: Path) -> None:
    png = BytesIO()
    picture.save(png, "PNG")
    write_atomically(path, png.getvalue())


class Picture:
    """An image for `Canvas.picture`. A file that cannot be used raises `InputError`."""

    SUFFIXES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")

    def __init__(self, path: Path) -> None:
        self._image = read_image(path, KEPT_SIDE)

    def filling(self, width: int, height: int) -> Image.Image:
        """Scaled to cover this size, and cut to it."""
        return ImageOps.fit(self._image, (width, height), Image.Resampling.LANCZOS)
