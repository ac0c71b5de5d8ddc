"""The puzzle of a day."""

from datetime import date
from typing import Any

from tilewright.core.errors import InputError
from tilewright.core.files.text import read_text
from tilewright.plugins.words.generator.search import Maker, Work
from tilewright.session.game import Game


def daily_needs(game: Game) -> list[str]:
    """The lines of `daily.txt` among its levels: each a word or a sentence. With none, it has no puzzle of the day."""
    path = game.levels / "daily.txt" if game.levels else None
    if path is None or not path.is_file():
        return []
    return [line.strip() for line in read_text(path).splitlines() if line.strip()]


def puzzle_of(game: Game, day: date) -> Work[dict[str, Any]]:
    """The game's words take turns. If one gives no puzzle that day, the next stands in."""
    needs = daily_needs(game)
    for later in range(len(needs)):
        need = needs[(day.toordinal() + later) % len(needs)]
        document = yield from Maker(game, [need]).level(day)
        if document:
            return {
                "game": game.name,
                "title": f"Puzzle of {day}",
                "hints": [f"It turns on {need.upper()}."],
                **document,
            }
    raise InputError(f"{game.name}: no puzzle was found for {day}")
