"""Sets text at the exact pixel size at which it is shown.

The font comes from a package, so no system font is needed; those serve only for scripts that it lacks.
"""

import os
import re
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg_rubik
from PIL import Image, ImageDraw, ImageFont

from tilewright.errors import printable

LONGEST_LINE = 300
FIGURES = "0123456789,"
PACKAGED = fontpkg_rubik.ROOT / "files" / "Rubik[wght].ttf"
CAP_HEIGHT = 0.7
"""Of the size."""

_SYSTEM_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    os.environ.get("WINDIR", "C:/Windows") + "/Fonts",
)
_PROBE_SIZE, _MEASURING_SIZE = 16, 64
_NUMBER = re.compile(r"\+[0-9,]+|[0-9]+([,:.][0-9]+)+|[0-9]{3,}")
_found: list[Path] = []


@lru_cache(maxsize=4096)
def advance(text: str, size: int, weight: int) -> float:
    """The width of a line in pixels."""
    fine = _fineness(size)
    return sum(font.getlength(run) for run, font in _runs(text, size * fine, weight)) / fine


@lru_cache(maxsize=4096)
def width_at_size_one(text: str, weight: int) -> float:
    return sum(advance(piece, _MEASURING_SIZE, weight) for piece in pieces(printable(text))) / _MEASURING_SIZE


def pieces(text: str) -> list[str]:
    """What is set as one picture. A score or a clock is set figure by figure, or each new value would be set anew."""
    return list(text) if _NUMBER.fullmatch(text) else [text] * bool(text)


@lru_cache(maxsize=64)
def wrap(text: str, size: float, width: float, weight: int) -> tuple[str, ...]:
    def measure(line: str) -> float:
        return width_at_size_one(line[:LONGEST_LINE], weight) * size

    lines: list[str] = []
    for word in text.split():
        if lines and measure(f"{lines[-1]} {word}") <= width:
            lines[-1] += f" {word}"
            continue
        while len(word) > 1 and (length := measure(word)) > width:
            cut = max(1, int(min(len(word), LONGEST_LINE) * width / length) - 1)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)


def margins(size: int) -> tuple[int, int]:
    """Where the pen starts in the picture of a line: room for overhangs, and the baseline."""
    return size // 8 + 1, round(size * 1.05) + 1


def set_line(text: str, size: int, weight: int) -> Image.Image:
    """White text on nothing."""
    left, baseline = margins(size)
    fine = _fineness(size)
    width, height = round(advance(text, size, weight)) + 2 * left, baseline + size // 3 + 1
    mask = Image.new("L", (width * fine, height * fine))
    pen, x = ImageDraw.Draw(mask), float(left * fine)
    for run, font in _runs(text, size * fine, weight):
        pen.text((x, baseline * fine), run, 255, font, anchor="ls")
        x += font.getlength(run)
    return white(mask.reduce(fine))


def _fineness(size: int) -> int:
    """Pillow puts each letter on a whole pixel, which spaces small text unevenly; so that is set larger and reduced."""
    return 4 if size < 24 else 2 if size < 48 else 1


def white(mask: Image.Image) -> Image.Image:
    image = Image.new("RGBA", mask.size, "white")
    image.putalpha(mask)
    return image


def _runs(text: str, size: int, weight: int) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    for path, chars in groupby(text, _font_with):
        yield "".join(chars), _font(path, size, weight)


@lru_cache(maxsize=96)
def _font(path: Path, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(path, size)
    if path == PACKAGED:
        font.set_variation_by_axes([weight])
    return font


@cache
def _font_with(char: str) -> Path:
    if char.isascii() or char.isspace() or _has(PACKAGED, char):
        return PACKAGED
    # A font that served before is tried first: it keeps one word in one face, and spares a search.
    path = next((path for path in (*_found, *_system_fonts()) if _has(path, char)), PACKAGED)
    if path not in _found:
        _found.append(path)
    return path


def _has(path: Path, char: str) -> bool:
    try:
        font = _probe(path)
        drawn, missing = font.getmask(char), font.getmask("\uffff")
    except OSError:  # not a font that FreeType can scale
        return False
    return (drawn.size, bytes(drawn)) != (missing.size, bytes(missing))


@lru_cache(maxsize=8)
def _probe(path: Path) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(path, _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)


@cache
def _system_fonts() -> list[Path]:
    paths = [
        path
        for folder in _SYSTEM_FOLDERS
        for path in Path(folder).expanduser().rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    return sorted(paths, key=lambda path: ("sans" not in path.name.lower(), len(path.name), path))
