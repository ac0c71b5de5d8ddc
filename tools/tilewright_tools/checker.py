"""`tilewright check`: loads levels and word packs as a game would, and replays stored solutions."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from tilewright.core.catalog import find_game
from tilewright.core.session import Session
from tilewright.core.setup import Setup
from tilewright.errors import InputError, TilewrightError
from tilewright.files.documents import read_json
from tilewright.levels.json_level import level_from
from tilewright.view.look import look_of
from tilewright.words.pack import load_pack, standard_pack
from tilewright.words.vocabulary import Vocabulary

_THEME = ".theme.json"


@dataclass
class Verdict:
    path: Path
    solutions: int = 0
    """How many were replayed and won."""
    problems: list[str] = field(default_factory=list)

    @property
    def ok(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, object]:
        return {"path": str(self.path), "ok": self.ok, "solutions": self.solutions, "problems": self.problems}

    def lines(self) -> list[str]:
        won = {0: "", 1: ", its solution wins"}.get(self.solutions, f", its {self.solutions} solutions win")
        return self.problems or [f"{self.path}: ok{won}"]


def check_paths(paths: Iterable[Path]) -> list[Verdict]:
    return [_check(file) for file in dict.fromkeys(file for path in paths for file in _files(path))]


def _files(path: Path) -> Iterator[Path]:
    if not os.path.exists(path):  # noqa: PTH110 (False for an impossible name)
        raise InputError(f"{path}: there is no such file or folder")
    if not path.is_dir():
        yield path
        return
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() == ".json"
        and file.is_file()
        and not file.name.lower().endswith(_THEME)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    if not found:
        raise InputError(f"{path}: holds no level or word pack (*.json)")
    yield from found


def _check(path: Path) -> Verdict:
    verdict = Verdict(path)
    try:
        if path.name.lower().endswith(_THEME):
            raise InputError("is a theme; check a level that uses it")
        document = read_json(path)
        keys = {key.lower() for key in document} if isinstance(document, dict) else set()
        if "words" in keys and not keys & {"game", "map"}:
            Vocabulary([standard_pack(), load_pack(path)])
        else:
            level = level_from(document, name=path.stem, source=str(path), folder=path.parent)
            _check_level(Setup.of(find_game(level.game), level), verdict)
    except TilewrightError as error:
        verdict.problems.append(_about(path, error))
    return verdict


def _check_level(setup: Setup, verdict: Verdict) -> None:
    start = Session.from_setup(setup)
    for number, script in enumerate(setup.level.solutions, 1):
        where, session = f"{verdict.path}: solution {number}", Session.from_setup(setup)
        try:
            session.play_steps(session.parse(script, where))
        except TilewrightError as error:
            verdict.problems.append(_about(verdict.path, error))
            continue
        if session.status == "won":
            verdict.solutions += 1
        else:
            end = "is lost" if session.status == "lost" else "is still being played"
            verdict.problems.append(f"{where} does not win: after {session.tick} ticks the game {end}")
    look_of(setup.game)(start)  # reads the theme and pictures that the level names


def _about(path: Path, error: TilewrightError) -> str:
    return str(error) if str(error).startswith(str(path)) else f"{path}: {error}"
