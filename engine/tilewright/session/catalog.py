"""Finds the installed games and their levels."""

import os
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.files.root import composed
from tilewright.core.files.text import read_text
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.levels.json.level import level_from
from tilewright.levels.model import Level
from tilewright.session.game import Game

if TYPE_CHECKING:
    from tilewright.levels.sharing.collections import Collection

LevelSource = str | os.PathLike[str] | Mapping[str, Any] | None

_in_process: dict[str, Game] = {}


class Listed(NamedTuple):
    path: Path
    chapter: str = ""
    collection: "Collection | None" = None


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name.lower(): point for point in entry_points(group="tilewright.games")}


def register_game(game: Game) -> None:
    """Make a game that is not installed known to this process."""
    _in_process[game.name.lower()] = game


def forget_game(name: str) -> None:
    """An installed game is then found by its entry point again."""
    _in_process.pop(name.lower(), None)


def package_of(name: str) -> str:
    """The top package of an installed game."""
    return _installed()[name.lower()].module.partition(".")[0]


def game_names() -> list[str]:
    return sorted({*_installed(), *_in_process})


def find_game(name: str) -> Game:
    key = str(name).strip().lower()
    if key in _in_process:
        return _in_process[key]
    point = _installed().get(key)
    if point is None:
        raise InputError(f"unknown game {quote(name)}; {suggest(str(name), game_names())}")
    try:
        game = point.load()
    except Exception as error:  # another package's code: whatever it raises, the other games must still work
        raise InputError(f"game {quote(name)}: {point.value} cannot be loaded: {error!r}") from error
    if not isinstance(game, Game):
        raise InputError(f"game {quote(name)}: {point.value} is not a Game")
    return game


def portable(game: Game) -> str | Game:
    """For pickling. An installed game goes by its name, since its systems may be closures."""
    is_installed = game.name.lower() in game_names() and find_game(game.name) is game
    return game.name if is_installed else game


def installed_games() -> tuple[list[Game], list[str]]:
    """The games that load, and a message for each that does not."""
    games, problems = [], []
    for name in game_names():
        try:
            games.append(find_game(name))
        except InputError as error:
            problems.append(str(error))
    return games, problems


def level_paths(game: Game) -> dict[str, Path]:
    """The game's own levels by name, in playing order."""
    return levels_in(game.levels) if game.levels else {}


def levels_in(folder: Path) -> dict[str, Path]:
    """By name, in playing order. Of two files that differ only in their endings, the second is named with its own."""
    paths: dict[str, Path] = {}
    for path in sorted(folder.glob("*.*"), key=os.path.normcase):  # the order of paths, without their slow comparison
        if path.suffix.lower() in SUFFIXES:
            name = listed_name(path.stem)
            paths[listed_name(path.name) if name in paths else name] = path
    return {name: paths[name] for name in (*chapters_in(folder), *paths) if name in paths}


def listed_name(text: str) -> str:
    """The one form in which a level's name is compared."""
    return composed(text).strip().lower()


def chapters(game: Game) -> dict[str, str]:
    return chapters_in(game.levels) if game.levels else {}


def chapters_in(folder: Path) -> dict[str, str]:
    """The chapter of each level in `order.txt`, where a line that begins with # opens one."""
    listed, chapter = {}, ""
    order = folder / "order.txt"
    if order.exists():
        for line in map(str.strip, read_text(order).splitlines()):
            if line.startswith("#"):
                chapter = line.lstrip("# ")
            elif line:
                listed[listed_name(line.removeprefix("./"))] = chapter
    return listed


def listed_levels(game: Game) -> dict[str, Listed]:
    """The game's own levels, and then those of its collections, named as `caves/first`."""
    from tilewright.levels.sharing.collections import installed  # only now: `run` starts without the player's folder

    own = chapters(game)
    listed = {name: Listed(path, own.get(name, "")) for name, path in level_paths(game).items()}
    for collection in installed(game.name):
        paths = levels_in(collection.folder)
        for name, chapter in chapters_in(collection.folder).items():
            if name in paths:
                listed[f"{collection.manifest.name}/{name}"] = Listed(paths[name], chapter, collection)
    return listed


def name_in_list(listed: dict[str, Listed], level: Level) -> str | None:
    here = (name for name, one in listed.items() if one.path.stem == level.name and one.path.parent == level.folder)
    return next(here, None)


def find_level(game: Game, wanted: LevelSource) -> Level:
    """A level by name, path, code or content; with None, the game's first."""
    if wanted is not None and not isinstance(wanted, str | os.PathLike):
        return level_from(wanted, name="level", source="level")
    if isinstance(wanted, os.PathLike):
        return read_level(Path(wanted))
    shipped = level_paths(game)
    if wanted is None:
        if not shipped:
            return level_from({"game": game.name}, name=game.name, source=game.name)
        return read_level(next(iter(shipped.values())))
    if listed_name(wanted) in shipped:
        return read_level(shipped[listed_name(wanted)])
    from tilewright.levels.sharing.codes import means_a_code
    from tilewright.levels.sharing.untrusted import level_in_code  # as above

    if means_a_code(wanted):
        return level_in_code(wanted)
    listed = listed_levels(game)
    one = listed.get(listed_name(wanted))
    if one:
        return read_level(one.path)
    path = Path(wanted)
    exists = os.path.exists(path)
    in_collection = any(name.startswith(f"{path.parent}/".lower()) for name in listed)
    if exists or path.suffix or (len(path.parts) > 1 and not in_collection):
        return read_level(path)
    raise InputError(f"{game.name} has no level {quote(str(wanted))}; {suggest(str(wanted), listed)}")
