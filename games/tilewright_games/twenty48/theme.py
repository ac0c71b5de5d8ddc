"""2048's theme files: colours, spacing, and pictures for the tiles."""

import os
import re
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import msgspec

from tilewright import InputError, read_document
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
        """That of the largest styled value that is not above this one."""
        return self.styles.get(value) or self.styles[max((v for v in self.styles if v < value), default=2)]


def load_theme(wanted: str, level_folder: Path | None) -> Theme:
    """A shipped theme's name, a theme file, or a folder of pictures; a path may be relative to the level."""
    given = Path(os.path.expanduser(wanted))  # noqa: PTH111 (leaves an unknown ~name alone)
    for path in (SHIPPED / f"{wanted.lower()}{SUFFIX}", (level_folder or Path()) / given, given):
        if wanted and os.path.exists(path):  # noqa: PTH110 (False for an impossible name)
            return _load(path, path.stat().st_mtime_ns)
    names = ", ".join(sorted(path.name.removesuffix(SUFFIX) for path in SHIPPED.glob(f"*{SUFFIX}")))
    raise InputError(f'setting "theme": "{wanted}" is not a theme file, a folder of pictures, or one of {names}')


@lru_cache(maxsize=4)
def _load(path: Path, changed: int) -> Theme:
    classic = read_document(SHIPPED / f"classic{SUFFIX}", ThemeFile)
    own = ThemeFile(pictures=path.resolve().name) if path.is_dir() else read_document(path, ThemeFile)
    folder = path.resolve().parent

    def color(code: str, place: str) -> Color:
        try:
            return Color.of(code)
        except ValueError:
            raise InputError(f'{path}: {place}: "{code}" is not a colour; write one such as "#edc22e"') from None

    def given(name: str) -> Any:
        return getattr(classic if getattr(own, name) is None else own, name)

    def top(name: str) -> Color:
        return color(given(name), name)

    pictures = _folder_of_pictures(folder / Path(own.pictures).expanduser()) if own.pictures else {}
    styles: dict[int, TileStyle] = {}
    for key, entry in (*classic.tiles.items(), *own.tiles.items()):
        if not re.fullmatch("[1-9][0-9]{0,17}", key):
            raise InputError(f'{path}: tiles: "{key}" is not a tile\'s value; write one such as "8"')
        under = styles.get(int(key)) or TileStyle(top("empty"), top("text"), None)
        styles[int(key)] = under._replace(
            **{name: color(code, f"tiles.{key}.{name}") for name in under._fields if (code := getattr(entry, name))}
        )
        if entry.image:
            pictures[int(key)] = Picture(folder / entry.image)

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
    return {value: Picture(path) for value, path in (*named.items(), *zip(free, others, strict=False))}


def _natural_order(path: Path) -> str:
    return re.sub("[0-9]+", lambda digits: digits[0].zfill(20), path.name.lower())
