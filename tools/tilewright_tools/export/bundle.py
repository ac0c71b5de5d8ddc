"""Gathers what some games need, beyond the engine: their code, levels, assets and libraries."""

import json
import os
import re
import sys
from collections.abc import Iterable, Iterator, Sequence
from importlib import metadata
from importlib.util import find_spec
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.access import guarding_inputs, note_input
from tilewright.graphics.assets.cache import NAMED, files_read
from tilewright.graphics.look_loading import look_for, translations_of
from tilewright.graphics.paint.pictures import Picture
from tilewright.levels.story import read_story
from tilewright.session.catalog import game_names, level_paths
from tilewright.session.game import Game, load_part
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.export.inside import GAME_FILES
from tilewright_tools.export.sources import files_under, imports_in, package_files, paths_in, texts_in
from tilewright_tools.game_file import game_from

Files = dict[str, Path | bytes]
"""By their paths in the export."""

_ENGINES_OWN = ("tilewright", "tilewright_tools", "esper", "msgspec", "numpy")
_NEVER_IN_PLAY = ("pytest", "hypothesis", "gymnasium", "conftest")
_ASSETS = (*Picture.SUFFIXES, ".wav", ".ogg", ".mp3", ".flac", ".ttf", ".otf")
_DATA = (".json", ".txt", ".csv", ".toml", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj")


class Bundle:
    """With no arguments, every installed game. A level or a look that does not load is refused now."""

    def __init__(self, arguments: Sequence[str]) -> None:
        self.games: list[Game] = []
        self.files: Files = {}
        self.libraries: set[str] = set()
        """Other top-level packages that they import."""
        self.imports: set[str] = set()
        self.embedded: list[bytes] = []
        """The pictures that are inside their maps."""
        self._game_files: list[str] = []
        self._points = [point for point in metadata.entry_points(group="tilewright.words") if _is_ours(point.module)]
        for argument in dict.fromkeys(arguments or game_names()):
            earlier = NAMED | files_read()
            with guarding_inputs() as read:
                game = game_from(argument)
                self.games.append(game)
                self._load(game)
            used = {Path(os.path.abspath(path)) for path in read | (NAMED | files_read()) - earlier if path.is_file()}
            if argument.lower().endswith(".py"):
                self._add_file(game, Path(argument).resolve(), used)
            else:
                self._add_installed(game, used)
        self._describe()

    def _load(self, game: Game) -> None:
        paths: list[Path | None] = [*level_paths(game).values()]
        for path in paths or [None]:
            setup = Setup.of(game, path)
            look_for(Session.from_setup(setup))
            note_input(*setup.files)
            for tiled in filter(None, (level.tiled for level in (setup.level, *setup.level.maps.values()))):
                self.embedded += [sheet.data for sheet in tiled.sheets() if sheet.data]
        menu = read_story(game.story).menu if game.story else None
        if game.story and menu:
            look_for(Session(game, game.story.parent / menu))
        if game.bot:
            load_part(game, game.bot)

    def _add_installed(self, game: Game, used: set[Path]) -> None:
        (point, *_) = (
            one for one in metadata.entry_points(group="tilewright.games") if one.name.lower() == game.name.lower()
        )
        self._points += [point, *(point.dist.entry_points.select(group="tilewright.words") if point.dist else ())]
        files = package_files(point.module.partition(".")[0])
        for name in _packages_holding(used):
            files |= package_files(name)
        for path in sorted({path.resolve() for path in used} - {path.resolve() for path in files.values()}):
            if not _is_engines(path):
                raise InputError(f"{path}: is outside the package of {game.name}, and cannot be exported; move it in")
        self._add(files, files.values())

    def _add_file(self, game: Game, file: Path, used: set[Path]) -> None:
        """Only what the game uses or names is taken, for its folder may be the author's whole desktop."""
        folder = file.parent
        code = code_beside(file)
        for text in texts_in(code):
            if os.path.isabs(text) and Path(text) in used:
                raise InputError(
                    f"{file}: names {text} by its whole path, which no other machine has; put it beside the game"
                )
        named = [path for text in texts_in(code) for path in _file_named_by(text, folder)]
        for text in paths_in(code):
            named += _assets_named_by(text, folder, game.levels)
        levels = [path for name in ("order.txt", "daily.txt") if game.levels for path in game.levels.glob(name)]
        catalogues = [path for one in filter(None, [translations_of(game)]) for path in one.glob("*.[pm]o")]
        files = {path for path in (*code, *named, *levels, *used, *catalogues) if not _is_engines(path)}
        root = Path(os.path.commonpath([folder, *(path.parent for path in files)]))
        home = f"games/{len(self._game_files)}/{root.name or 'root'}"
        self._game_files.append(f"{home}/{file.relative_to(root).as_posix()}")
        own = {path.stem for path in code} | {path.parent.name for path in code}
        self._add({f"{home}/{path.relative_to(root).as_posix()}": path for path in sorted(files)}, code, own)

    def _add(self, files: dict[str, Path], code: Iterable[Path], own: Iterable[str] = ()) -> None:
        self.files |= files
        imports = imports_in(code)
        self.imports |= imports
        known = {*own, *(name.partition("/")[0].removesuffix(".py") for name in self.files), *sys.stdlib_module_names}
        names = {name.partition(".")[0] for name in imports} - known - {*_ENGINES_OWN, *_NEVER_IN_PLAY}
        self.libraries |= {name for name in names if name in sys.modules or find_spec(name)}

    def _describe(self) -> None:
        """Describe the bundle as an installed package would, so that the engine finds these games and no others."""
        version, lines = metadata.version("tilewright"), []
        for group in ("tilewright.games", "tilewright.words"):
            lines += [
                f"[{group}]",
                *sorted({f"{one.name} = {one.value}" for one in self._points if one.group == group}),
            ]
        self.files |= {
            f"tilewright-{version}.dist-info/METADATA": f"Name: tilewright\nVersion: {version}\n".encode(),
            f"tilewright-{version}.dist-info/entry_points.txt": "\n".join(lines).encode(),
            GAME_FILES: json.dumps(self._game_files).encode(),
        }


def _is_ours(module: str) -> bool:
    return module.partition(".")[0] == "tilewright"


def _is_engines(path: Path) -> bool:
    return "tilewright" in _packages_holding([path], skip=())


def _packages_holding(paths: Iterable[Path], skip: Iterable[str] = _ENGINES_OWN) -> set[str]:
    """The loaded packages that hold any of these paths."""
    parents = {parent for path in paths for parent in path.resolve().parents}
    homes = {name: getattr(module, "__path__", ()) for name, module in list(sys.modules.items()) if "." not in name}
    return {name for name, folders in homes.items() if any(Path(one).resolve() in parents for one in folders)} - {*skip}


def code_beside(file: Path) -> set[Path]:
    """The file, and what it imports from its folder; for an `__init__.py`, the package."""
    folder, code = file.parent, set[Path]()
    waiting = {path for path in files_under(folder) if path.suffix == ".py"} if file.stem == "__init__" else {file}
    while waiting:
        code |= waiting
        texts = {match[0] for text in texts_in(waiting) if (match := re.match(r"[\w.]+(?=:\w+$)", text))}
        tops = {folder / name.partition(".")[0] for name in imports_in(waiting) | texts}
        found = [path for top in tops for path in (top.with_suffix(".py"), *files_under(top))]
        waiting = {path for path in found if path.suffix == ".py" and path.is_file()} - code
    return code


def _is_plain_path(text: str) -> bool:
    return bool(re.fullmatch(r"\w[\w ./-]{0,200}", text)) and ".." not in text


def _file_named_by(text: str, folder: Path) -> Iterator[Path]:
    path = folder / text
    if _is_plain_path(text) and path.is_file() and path.suffix.lower() in (*_ASSETS, *_DATA):
        yield path


def _assets_named_by(text: str, folder: Path, levels: Path | None) -> Iterator[Path]:
    """For a folder, or the start of a name in one, the assets there.

    The folder of levels is named for its levels' sake, and each of those brings its own files.
    """
    path = folder / text
    if not _is_plain_path(text) or path.is_file():
        return
    inner = path if path.is_dir() else path.parent
    if inner != folder and not (levels and inner.resolve() == levels.resolve()):
        yield from (one for one in files_under(inner) if one.suffix.lower() in _ASSETS)
