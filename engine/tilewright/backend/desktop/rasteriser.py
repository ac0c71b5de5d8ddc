"""The rasteriser, on Pillow. `tilewright.graphics.paint.rasteriser` says what each function does."""

import warnings
from collections.abc import Sequence
from io import BytesIO

import numpy as np
from PIL import Image, ImageColor, ImageDraw, ImageOps, UnidentifiedImageError

from tilewright.backend.desktop.typefaces import runs
from tilewright.graphics.paint.rasteriser import Bitmap, Face, Point

# Named, because some of Pillow's other readers hand the file to an outside program.
_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")


class PillowPainter:
    def __init__(self, image: Image.Image) -> None:
        self._image, self._draw, self.width = image, ImageDraw.Draw(image, "RGBA"), image.width

    def polygon(self, color: str, points: Sequence[Point]) -> None:
        self._draw.polygon(points, color)

    def line(self, color: str, width: int, points: Sequence[Point]) -> None:
        self._draw.line(points, color, width)

    def box(self, color: str, corners: Sequence[float], radius: float) -> None:
        self._draw.rounded_rectangle(corners, radius, color)

    def bitmap(self, reduction: int) -> Bitmap:
        return np.asarray(self._image.reduce(reduction))


color = ImageColor.getrgb
image = Image.fromarray
painter = PillowPainter


def text_width(text: str, size: int, face: Face) -> float:
    fine = _oversampling(size)
    return sum(font.getlength(run) for run, font in runs(text, size * fine, face)) / fine


def text(text: str, size: int, face: Face, box: tuple[int, int], start: tuple[int, int]) -> Bitmap:
    fine = _oversampling(size)
    mask = Image.new("L", (box[0] * fine, box[1] * fine))
    pen, x = ImageDraw.Draw(mask), float(start[0] * fine)
    for run, font in runs(text, size * fine, face):
        pen.text((x, start[1] * fine), run, 255, font, anchor="ls")
        x += font.getlength(run)
    line = Image.new("RGBA", box, "white")
    line.putalpha(mask.reduce(fine))
    return np.asarray(line)


def decode(data: bytes, most_pixels: int, photo_side: int | None) -> Bitmap:
    try:
        with warnings.catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as file:
            if file.width * file.height > most_pixels:
                raise Image.DecompressionBombError
            if photo_side:
                file.draft(None, (photo_side, photo_side))
            photo = _as_rgba(ImageOps.exif_transpose(file) or file)
    except Image.DecompressionBombError:
        raise ValueError(f"is larger than the limit of {most_pixels:,} pixels") from None
    except UnidentifiedImageError:
        raise ValueError(f"is not a picture in one of {', '.join(_FORMATS)}") from None
    except (OSError, ValueError, SyntaxError) as error:
        raise ValueError(f"cannot be read: {str(error).lower()}") from None
    if photo_side:
        photo.thumbnail((photo_side, photo_side))
    return np.asarray(photo)


def cover(bitmap: Bitmap, width: int, height: int) -> Bitmap:
    return np.asarray(ImageOps.fit(Image.fromarray(bitmap), (width, height), Image.Resampling.LANCZOS))


def png(bitmap: Bitmap) -> bytes:
    file = BytesIO()
    Image.fromarray(bitmap).save(file, "PNG")
    return file.getvalue()


def _as_rgba(picture: Image.Image) -> Image.Image:
    if not picture.mode.startswith("I"):
        return picture.convert("RGBA")
    grey = np.asarray(picture)  # of 16 bits, which Pillow would clip and not scale
    shade, alpha = (grey >> 8).clip(0, 255), 255 * (grey != picture.info.get("transparency", -1))
    return Image.fromarray(np.dstack([shade, shade, shade, alpha]).astype(np.uint8))


def _oversampling(size: int) -> int:
    """Pillow puts each letter on a whole pixel, which spaces small text unevenly; so that is set larger and reduced."""
    if size < 24:
        return 4
    return 2 if size < 48 else 1
