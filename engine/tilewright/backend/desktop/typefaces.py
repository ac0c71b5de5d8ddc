"""Picks a font for each character.

Ours comes from a package, so no system font is needed; those serve only for scripts that it lacks.
"""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache, lru_cache
from io import BytesIO
from itertools import count, groupby
from pathlib import Path

import fontpkg_rubik
from PIL import ImageFont

from tilewright.graphics.paint.rasteriser import Face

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
_PROBE_SIZE, _BOLD_FROM = 16, 600
_HANGUL = re.compile(r"[\uac00-\ud7a3]")
_FAVOURITES = ("notosanscjk-regular", "msyh", "malgun", "pingfang", "applesdgothicneo")
_found: list[Path] = []


def runs(text: str, size: int, face: Face) -> Iterator[tuple[str, ImageFont.FreeTypeFont]]:
    """The text in stretches that one font can set."""
    for source, chars in groupby(text, (lambda char: _own_or_other(face.font, char)) if face.font else _font_with):
        run = "".join(chars)
        yield run, _font(source, size, face.weight, "KR" if _HANGUL.search(text) else "SC")


@lru_cache(maxsize=96)
def _font(source: Path | bytes, size: int, weight: int, region: str) -> ImageFont.FreeTypeFont:
    if isinstance(source, Path) and weight >= _BOLD_FROM:
        bold = source.with_stem(source.stem.replace("Regular", "Bold"))
        source = bold if bold.exists() else source
    font = ImageFont.truetype(_file(source), size, _face_for(source, region) if isinstance(source, Path) else 0)
    with suppress(OSError):  # it has one weight
        axes = font.get_variation_axes()
        font.set_variation_by_axes([weight if axis["name"] == b"Weight" else axis["default"] or 0 for axis in axes])
    return font


@cache
def _face_for(path: Path, region: str) -> int:
    """A collection has a face for each region, since Chinese, Japanese and Korean draw the same characters unlike."""
    with suppress(OSError):  # past its last
        for index in count() if path.suffix.lower() == ".ttc" else ():
            if region in (ImageFont.truetype(path, _PROBE_SIZE, index).getname()[0] or "").split():
                return index
    return 0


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
    return sorted(
        paths,
        key=lambda path: (path.stem.lower() not in _FAVOURITES, "sans" not in path.name.lower(), len(path.name), path),
    )
