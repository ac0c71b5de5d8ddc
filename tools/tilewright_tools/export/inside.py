"""Runs inside an export, whose folder is on the import path: finds its games."""

import json
from pathlib import Path

from tilewright.session.catalog import installed_games
from tilewright.session.game import Game
from tilewright_tools.game_file import game_from

ROOT = Path(__file__).parents[2]
GAME_FILES = "game_files.json"


def exported_games() -> list[Game]:
    for file in json.loads((ROOT / GAME_FILES).read_bytes()):
        game_from(str(ROOT / file))
    return installed_games()[0]
