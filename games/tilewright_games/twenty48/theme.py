"""2048's theme files: colours, spacing, and pictures for the tiles."""

import os
import re
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from tilewright import InputError, Root, read_document, warn
from tilewright.view import Color, Palette, Picture
from tilewright_games import LEVELS

SHIPPED = LEVELS / "2048" / "themes"
SUFFIX = ".theme.json"
MOST_PICTURES = 20


class TileEntry(msgspec.Struct, forbid_unknown_fields=True):
    fill: str | None = None
    text: str | None = None
    glow: str | None = None
    image: str | None = None


class ThemeFile(msgspec.Struct, kw_only=True):
    """What a file leaves out comes from the classic theme."""

    format: int = 1
    background: str | None = None
    board: str | None = None
    empty: str | None = None
    text: str | None = None
    accent: str | None = None
    cell: Annotated[float, msgspec.Meta(ge=8, le=1000)] | None = None
    gap: Annotated[float, msgspec.Meta(ge=0, le=200)] | None = None
    tiles: dict[str, TileEntry] = {}
    pictures: str | None = None


class TileStyle(NamedTuple):
    fill: Color
    text: Color
    glow: Color | None


@dataclass(frozen=True)
class Theme:
    palette: Palette
    board: Color
    empty: Color
    cell: float
    gap: float
    styles: dict[int, TileStyle]
    pictures: dict[int, Picture]

    def style(self, value: int) -> TileStyle:
        """The style of the largest styled value that is not above this one."""
        return self.styles.get(value) or self.styles[max((v for v in self.styles if v < value), default=2)]


_CLASSIC = read_document(SHIPPED / f"classic{SUFFIX}", ThemeFile)


def load_theme(wanted: str, root: Root) -> Theme:
    """A shipped theme's name, or else a theme file or a folder of pictures that is found through the root."""
    shipped = {path.name.removesuffix(SUFFIX): path for path in sorted(SHIPPED.glob(f"*{SUFFIX}"))}
    if wanted.lower() in shipped:
        path, root = shipped[wanted.lower()], Root()
    elif found := root.find(wanted):
        path = found
    else:
        names = ", ".join(shipped)
        raise InputError(f'setting "theme": "{wanted}" is not a theme file, a folder of pictures, or one of {names}')
    with root.reading():
        return _load(path, root)


def _color(path: Path, code: str, place: str) -> Color:
    try:
        return Color.of(code)
    except ValueError:
        raise InputError(f'{path}: {place}: "{code}" is not a colour; write one such as "#edc22e"') from None


def _load(path: Path, root: Root) -> Theme:
    own = ThemeFile() if path.is_dir() else read_document(path, ThemeFile)

    def named(name: str) -> Path:
        return root.checked(root.path(os.path.expanduser(name), path.parent))

    def given(name: str) -> Any:
        return getattr(_CLASSIC if getattr(own, name) is None else own, name)

    def top(name: str) -> Color:
        return _color(path, given(name), name)

    pictures: dict[int, Picture] = {}
    if path.is_dir():
        pictures = _folder_of_pictures(path)
    elif own.pictures:
        pictures = _folder_of_pictures(named(own.pictures))
    styles: dict[int, TileStyle] = {}
    for key, entry in (*_CLASSIC.tiles.items(), *own.tiles.items()):
        if not re.fullmatch("[1-9][0-9]{0,17}", key):
            raise InputError(f'{path}: tiles: "{key}" is not a tile\'s value; write one such as "8"')
        under = styles.get(int(key)) or TileStyle(top("empty"), top("text"), None)
        codes = {name: getattr(entry, name) for name in under._fields}
        colors = {name: _color(path, code, f"tiles.{key}.{name}") for name, code in codes.items() if code}
        styles[int(key)] = under._replace(**colors)
        if entry.image:
            pictures[int(key)] = Picture(named(entry.image))

    background, text, accent = top("background"), top("text"), top("accent")
    on_accent = max((background, text), key=accent.contrast)
    palette = Palette(background=background, surface=background, text=text, accent=accent, on_accent=on_accent)
    return Theme(palette, top("board"), top("empty"), given("cell"), given("gap"), styles, pictures)


def _folder_of_pictures(folder: Path) -> dict[int, Picture]:
    """A picture named for a value (`8.png`) goes to that value; the others fill 2, 4, 8... in order of name."""
    try:
        paths = [path for path in folder.iterdir() if path.suffix.lower() in Picture.SUFFIXES]
    except (OSError, ValueError):
        raise InputError(f"{folder}: is not a folder of pictures that can be read") from None
    paths = sorted((path for path in paths if not path.name.startswith(".")), key=_natural_order)
    if not paths:
        raise InputError(f"{folder}: holds no pictures ({' '.join(Picture.SUFFIXES)})")
    values = [2**power for power in range(1, MOST_PICTURES + 1)]
    named = {value: path for path in paths for value in values if path.stem == str(value)}
    if any(path.stem.isdigit() and path.stem not in map(str, values) for path in paths):
        named = {}  # 1, 2, 3... is an order, and not a list of values
    free = (value for value in values if value not in named)
    others = (path for path in paths if path not in named.values())
    pictures = {}
    for value, path in (*named.items(), *zip(free, others, strict=False)):
        try:
            pictures[value] = Picture(path)
        except InputError as error:
            warn(f"{error}. The tile {value} is shown without it")
    return pictures


def _natural_order(path: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.name.lower())
