"""How many levels of a collection the solver wins, as `tilewright solve` does on every core."""

from pathlib import Path
from typing import Any

from tilewright.core.files.documents import read_json
from tilewright.session.session import Session
from tilewright_tools.benchmarks.probe import Figures
from tilewright_tools.importers import read_collection
from tilewright_tools.progress import Progress
from tilewright_tools.solving import cores, solve_within

SECONDS = 10


def levels_in(path: Path) -> tuple[str, list[Any]]:
    """A collection's kind and levels. If it holds our levels by name, only those under `main/` count, if any."""
    document = read_json(path) if path.suffix.lower() == ".json" else None
    if (
        isinstance(document, dict)
        and document
        and all(isinstance(one, dict) and "game" in one for one in document.values())
    ):
        return "baba", [level for name, level in document.items() if name.startswith("main/")] or [*document.values()]
    levels = read_collection(path)
    return "sokoban" if "push_limit" in levels[0].get("settings", {}) and not document else "keke", levels


def ours(collection: str) -> Figures:
    (_, levels), won = levels_in(Path(collection)), 0
    with Progress() as progress:
        for number, level in enumerate(levels, 1):
            won += solve_within(Session("words", level), SECONDS, processes=cores())[0].verdict == "solved"
            progress.show(f"{won} of {number} levels won".__str__)
    return {"won": won, "levels": len(levels), "cores": cores()}
