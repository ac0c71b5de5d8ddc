"""Picks a font for each character.

Ours comes from a package, so no system font is needed; those serve only for scripts that it lacks.
"""

import os
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from itertools import groupby
from pathlib import Path

import fontpkg_rubik
from PIL import ImageFont

from tilewright.view.paint.rasteriser import Face

PACKAGED = fontpkg_rubik.ROOT / "files" / "Rubik[wght].ttf"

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
_PROBE_SIZE = 16
_found: list[Path] = []


def runs(text: str, size: int, face: Face) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in stretches that one font can set."""
    for source, chars in groupby(text, (lambda char: _own_or_other(face.font, char)) if face.font else _font_with):
        yield "".join(chars), _font(source, size, face.weight)


@lru_cache(maxsize=96)
def _font(source: Path | bytes, size: int, weight: int) -> ImageFont.FreeTypeFont:
    font = ImageFont.truetype(_file(source), size)
    with suppress(OSError):  # it has one weight
        axes = font.get_variation_axes()
        font.set_variation_by_axes([weight if axis["name"] == b"Weight" else axis["default"] or 0 for axis in axes])
    return font


def _file(source: Path | bytes) -> Path | BytesIO:
    return BytesIO(source) if isinstance(source, bytes) else source


@lru_cache(maxsize=4096)
def _own_or_other(font: bytes, char: str) -> Path | bytes:
    _probe(font)  # raises for what is no font
    return font if char == " " or _has(font, char) else _font_with(char)


@cache
def _font_with(char: str) -> Path:
    if char.isascii() or char.isspace() or _has(PACKAGED, char):
        return PACKAGED
    # A font that served before is tried first: it keeps one word in one face, and spares a search.
    path = next((path for path in (*_found, *_system_fonts()) if _has(path, char)), PACKAGED)
    if path not in _found:
        _found.append(path)
    return path


def _has(path: Path | bytes, char: str) -> bool:
    try:
        font = _probe(path)
        drawn, missing = font.getmask(char), font.getmask("\uffff")
    except OSError:  # not a font that FreeType can scale
        return False
    return (drawn.size, bytes(drawn)) != (missing.size, bytes(missing))


@lru_cache(maxsize=8)
def _probe(path: Path | bytes) -> ImageFont.FreeTypeFont:
    return ImageFont.truetype(_file(path), _PROBE_SIZE, layout_engine=ImageFont.Layout.BASIC)


@cache
def _system_fonts() -> list[Path]:
    paths = [
        path
        for folder in _SYSTEM_FOLDERS
        for path in Path(folder).expanduser().rglob("*")
        if path.suffix.lower() in (".ttf", ".otf", ".ttc")
    ]
    return sorted(paths, key=lambda path: ("sans" not in path.name.lower(), len(path.name), path))
