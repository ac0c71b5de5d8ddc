"""`tilewright progress`."""

from collections.abc import Callable
from typing import Any

from tilewright.core.errors import printable
from tilewright.session.catalog import installed_games
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.standings import Progress

Standings = dict[str, dict[str, dict[str, Any]]]


def standings(tell: Callable[[str], None]) -> Standings:
    """By game and level, for those that have any. Nothing in the player's folder is changed."""
    folder, (games, problems) = PlayerFolder(tell, read_only=True), installed_games()
    for problem in problems:
        tell(problem)
    return {
        game.name: {
            level: {"won": record.won, "best": record.score, "in_progress": in_progress}
            for level, (record, in_progress) in levels.items()
        }
        for game in games
        if (levels := Progress(folder, game).everything())
    }


def as_table(found: Standings) -> str:
    lines = []
    for game, levels in found.items():
        lines.append(game)
        width = max(map(len, levels))
        for level, one in levels.items():
            facts = [
                "won" if one["won"] else "",
                f"best {one['best']:,}" if one["best"] else "",
                "under way" if one["in_progress"] else "",
            ]
            lines.append(f"  {level.ljust(width)}  {', '.join(filter(None, facts))}")
    return "\n".join(map(printable, lines)) or "Nothing has been played yet."
