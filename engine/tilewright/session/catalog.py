"""Finds the installed games and their levels."""

import os
from collections.abc import Mapping
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

from tilewright.errors import InputError, quote, suggest
from tilewright.files.text import read_text
from tilewright.levels.formats import SUFFIXES, read_level
from tilewright.levels.json_level import level_from
from tilewright.levels.model import Level
from tilewright.session.game import Game

LevelSource = str | os.PathLike[str] | Mapping[str, Any] | None

_in_process: dict[str, Game] = {}


@cache
def _installed() -> dict[str, EntryPoint]:
    return {point.name.lower(): point for point in entry_points(group="tilewright.games")}


def register_game(game: Game) -> None:
    """Make a game that is not installed known to this process."""
    _in_process[game.name.lower()] = game


def game_names() -> list[str]:
    return sorted({*_installed(), *_in_process})


def find_game(name: str) -> Game:
    if (key := str(name).strip().lower()) in _in_process:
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
    """The game's levels by name, in playing order."""
    if game.levels is None:
        return {}
    paths = {path.stem.lower(): path for path in sorted(game.levels.glob("*.*")) if path.suffix.lower() in SUFFIXES}
    return {name: paths[name] for name in (*chapters(game), *paths) if name in paths}


def chapters(game: Game) -> dict[str, str]:
    """The chapter of each level in `order.txt`, where a line that begins with # opens one."""
    listed, chapter = {}, ""
    if game.levels and (order := game.levels / "order.txt").exists():
        for line in map(str.strip, read_text(order).splitlines()):
            if line.startswith("#"):
                chapter = line.lstrip("# ")
            elif line:
                listed[line.lower()] = chapter
    return listed


def find_level(game: Game, wanted: LevelSource) -> Level:
    """A level by name, path or content; with None, the game's first."""
    if wanted is not None and not isinstance(wanted, str | os.PathLike):
        return level_from(wanted, name="level", source="level")
    if isinstance(wanted, os.PathLike):
        return read_level(Path(wanted))
    shipped = level_paths(game)
    if wanted is None:
        if not shipped:
            return level_from({"game": game.name}, name=game.name, source=game.name)
        return read_level(next(iter(shipped.values())))
    if wanted.lower() in shipped:
        return read_level(shipped[wanted.lower()])
    path = Path(wanted)
    if path.suffix or len(path.parts) > 1 or os.path.exists(path):  # noqa: PTH110 (False for an impossible name)
        return read_level(path)
    raise InputError(f"{game.name} has no level {quote(str(wanted))}; {suggest(str(wanted), shipped)}")
