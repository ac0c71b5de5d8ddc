"""Picks a font for each character.

Ours comes from a package, so no system font is needed; those serve only for scripts that it lacks.
"""

import os
from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import groupby
from pathlib import Path

import fontpkg_rubik
from PIL import ImageFont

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


def runs(text: str, size: int, weight: int) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in stretches that one font can set."""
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
