"""Where the player's folder is, and which format it has."""

import os
import re
from collections.abc import Iterator
from itertools import count
from pathlib import Path

COLLECTIONS, MY_LEVELS, OPTIONS = "collections", "levels", "options.json"
PICTURE_FOLDER, PUZZLES, REPLAYS = "pictures", "puzzles", "replays"
FORMAT_FILE = ".format"
"""A folder without this file is in format 1, where text may be in Windows-1252."""


def data_folder() -> Path:
    import platformdirs  # only now: `run` starts without the player's folder

    home = os.environ.get("TILEWRIGHT_HOME")
    return Path(home).expanduser() if home else platformdirs.user_data_path("tilewright", False)


def options_file() -> Path:
    import platformdirs  # as above

    if os.environ.get("TILEWRIGHT_HOME"):
        return data_folder() / OPTIONS
    return platformdirs.user_config_path("tilewright", False) / OPTIONS


def places_of_typed_text() -> list[Path]:
    """The parts of the player's folder that people may have saved with a text editor."""
    return [data_folder() / COLLECTIONS, data_folder() / MY_LEVELS, options_file()]


def awaits_conversion(path: Path) -> bool:
    """Whether the file lies in a player's folder that is still in format 1."""
    if os.path.exists(data_folder() / FORMAT_FILE):
        return False
    return any(path.resolve().is_relative_to(place.resolve()) for place in places_of_typed_text())


def collection_holding(path: Path) -> Path | None:
    """The folder of the installed collection that a file lies in, spelt as the file's path spells it."""
    if COLLECTIONS not in path.resolve().parts:
        return None
    installed = (data_folder() / COLLECTIONS).resolve()
    candidates = (*path.parents, *path.resolve().parents)
    return next((folder for folder in candidates if folder.resolve().parent.parent == installed), None)


def file_name(name: str) -> str:
    """The name of a game or a level, made safe to be that of a file on any system."""
    return re.sub(r"[^a-z0-9_-]+", "_", name.lower())[:40]


def numbered_names(stem: str) -> Iterator[str]:
    """`stem`, `stem-2`, `stem-3` and so on, for finding a name that is free."""
    yield stem
    for number in count(2):
        yield f"{stem}-{number}"
