"""`tilewright check`: loads levels and word packs as a game would, and replays stored solutions."""

import contextlib
import difflib
import os
import re
import time
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from tilewright.core.errors import (
    InputError,
    RunawayError,
    TilewrightError,
    collecting,
    collecting_advice,
    complain,
    on_warning,
    quote,
    suggest,
    tolerated,
    warn,
)
from tilewright.core.files.documents import read_json
from tilewright.core.files.foreign import is_sprite_sheet
from tilewright.core.files.text import read_bytes, read_text
from tilewright.core.script import Step
from tilewright.core.settings import fields_of
from tilewright.core.values import texts_in
from tilewright.core.world import World
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.scenery import Scenery
from tilewright.levels.formats import SUFFIXES, own_document, read_level
from tilewright.levels.model import Level
from tilewright.levels.sharing.collections import MANIFEST, read_manifest
from tilewright.levels.story import STORY_SUFFIX, read_story
from tilewright.levels.tiled.level import LISTS, TEXTS
from tilewright.plugins.words.art.noun_pictures import load_pictures
from tilewright.plugins.words.coverage import idle_words
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK
from tilewright.plugins.words.language.pack import load_pack, own_packs
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.plugin import words_of
from tilewright.search.lesson import is_proof, lacking, wins
from tilewright.session.catalog import find_game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.solving import cores, solve_within

_OTHER_SEEDS = 50
_THEME = ".theme.json"
_NOT_LEVELS = (_THEME, ".schema.json")


@dataclass
class Verdict:
    path: Path
    solutions: int = 0
    """How many were replayed and won."""
    problems: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    """Worth a look, but no fault."""
    proved: list[str] = field(default_factory=list)
    """The needs without which every state has been seen."""

    @property
    def ok(self) -> bool:
        return not self.problems

    def as_json(self) -> dict[str, object]:
        problems = self.problems + self.notes
        return {"path": str(self.path), "ok": self.ok, "solutions": self.solutions, "problems": problems} | (
            {"proved": self.proved} if self.proved else {}
        )

    def lines(self) -> list[str]:
        won = {0: "", 1: ", its solution wins"}.get(self.solutions, f", its {self.solutions} solutions win")
        needs = " or without ".join(map(quote, self.proved))
        proved = f", and it cannot be won without {needs}" if needs else ""
        return (self.problems or [f"{self.path}: ok{won}{proved}"]) + self.notes


def check_paths(paths: Iterable[Path], words: Sequence[str] = (), prove: float | None = None) -> list[Verdict]:
    """With `prove`, a way round each of a level's needs is searched for, for so many seconds."""
    for pack in words:
        load_pack(pack)  # a fault in one is refused once, and not reported for every level
    return [_check(file, words, prove) for file in dict.fromkeys(file for path in paths for file in _files(path))]


def _files(path: Path) -> Iterator[Path]:
    if not os.path.exists(path):
        raise InputError(f"{path}: there is no such file or folder")
    if not path.is_dir():
        yield path
        return
    found = [
        file
        for file in sorted(path.rglob("*"))
        if file.suffix.lower() in SUFFIXES
        and file.is_file()
        and not file.name.lower().endswith(_NOT_LEVELS)
        and not any(part.startswith(".") for part in file.relative_to(path).parts)
    ]
    parts = {part for file in found for part in _parts(file)}
    found = [file for file in found if file.resolve() not in parts]
    if not found:
        raise InputError(f"{path}: holds no level or word pack (*.json, *.tmx, *.tmj)")
    yield from found


def _parts(path: Path) -> list[Path]:
    """What is no level of its own: a level's further maps and scenery, and this file if it is a sprite sheet."""
    with contextlib.suppress(TilewrightError, ValueError), on_warning(lambda message: None):
        if not re.search(rb"(?i)maps|frames|scenery", read_bytes(path).replace(b"\0", b"")):
            return []
        if path.suffix.lower() == ".json" and is_sprite_sheet(read_json(path, with_repeats=True)):
            return [path.resolve()]
        level = read_level(path)
        entries = [*level.map_sources.values(), *(one.scenery for one in (level, *level.maps.values()) if one.scenery)]
        named = (entry.replace("\\", "/") for entry in entries if isinstance(entry, str))
        return [*{(path.parent / entry).resolve() for entry in named} - {path.resolve()}]
    return []


def _check(path: Path, words: Sequence[str], prove: float | None) -> Verdict:
    verdict = Verdict(path)
    with collecting() as problems, on_warning(verdict.notes.append):
        try:
            if path.name.lower().endswith(_THEME):
                raise InputError("is a theme; check a level that uses it")
            if path.name.lower() == MANIFEST:
                read_manifest(path)
            elif path.name.lower().endswith(STORY_SUFFIX):
                read_story(path)
            elif _is_pack(path):
                _check_pack(path, words)
            else:
                _check_level(verdict, problems, words, prove)
        except TilewrightError as error:
            problems.append(str(error))
    verdict.problems = [_located(path, problem) for problem in dict.fromkeys(problems)]
    verdict.notes = [_located(path, note) for note in dict.fromkeys(verdict.notes)]
    return verdict


def _is_pack(path: Path) -> bool:
    document = own_document(path)
    keys = {key.lower() for key in document} if isinstance(document, dict) else set()
    return "words" in keys and not keys & {"game", "map"}


def _check_pack(path: Path, words: Sequence[str]) -> None:
    vocabulary = Vocabulary([*own_packs(), *map(load_pack, words), load_pack(path)])
    for note in vocabulary.idle_keys.get(str(path), ()):
        warn(note)
    load_pictures(World(1, 1, resources=[Language(vocabulary)]), None)


def _idle_words(setup: Setup) -> Iterator[str]:
    words = words_of(setup)
    language = words.language
    if language:
        for pack in words.further_packs:
            yield from language.vocabulary.idle_keys.get(pack.source, ())
        for meaning in language.at_hand:
            for key in {one.key for one in meaning.reactions} - {"", "wait", *setup.game.actions}:
                yield f"note: {quote(meaning.word)} waits for the key {quote(key)}; {suggest(key, setup.game.actions)}"
        for word, parts, wholly in idle_words(language.vocabulary, language.words_at_start, setup.game.systems):
            what = "has no effect" if wholly else "works only in part"
            yield f"note: {quote(word)} {what} in {setup.game.name}: none of its systems acts on {', '.join(parts)}"


def _things_in_capitals(setup: Setup) -> Iterator[str]:
    """In the manual and in a test's board, ROCK is a block. In a level's file it is the rock itself."""
    document = setup.level.written
    if not words_of(setup).is_played_with or setup.level.tiled or not isinstance(document, dict):
        return
    keys = {key.lower(): value for key, value in document.items()}
    rows = [row for row in keys.get("map") or () if not isinstance(row, str)]
    for name in dict.fromkeys(texts_in([keys.get("legend"), rows])):
        if name.isupper() and name.lower() in setup.palette and ":" not in name:
            block = quote(BLOCK + name.lower())
            yield f"note: {quote(name)} is the thing {name.lower()}, and no word block; for the block, write {block}"


def _check_level(verdict: Verdict, problems: list[str], words: Sequence[str], prove: float | None) -> None:
    level = _read_in_collection(verdict.path)
    if level.tiled:
        with tolerated():
            Scenery(level.tiled, things=True)  # reads every picture that it uses
    if not level.game:
        raise InputError('names no game; give it a "game" (in Tiled, under Map > Map Properties)')
    setup = Setup.of(find_game(level.game), level, words=words)
    known = [*fields_of(setup.game.settings), *TEXTS, *LISTS, "seed"]
    for name in setup.level.notes:
        for close in difflib.get_close_matches(name, known, n=1, cutoff=0.75):
            verdict.notes.append(f"note: the property {quote(name)} is left alone; did you mean {quote(close)}?")
    verdict.notes += _idle_words(setup)
    verdict.notes += _things_in_capitals(setup)
    with collecting_advice() as advice:
        start = Session.from_setup(setup)
    verdict.notes += advice
    sound = not problems
    for number, script in enumerate(level.solutions, 1):
        with tolerated():
            where = f"solution {number}"
            steps = start.parse(script, where)
            if sound:  # on a board with things missing, a solution's failure would say nothing
                verdict.solutions += _wins(Session.from_setup(setup), steps, where)
    for need in dict.fromkeys(setup.level.needs if not problems else ()):
        with tolerated():
            _check_need(verdict, setup, need, prove)
    look_for(start)  # reads the theme and pictures that the level names


def _read_in_collection(path: Path) -> Level:
    """A level beside a `collection.json` need name no game, as on its way in by `install`."""
    manifest = path.with_name(MANIFEST)
    if not manifest.is_file():
        return read_level(path)
    level = read_level(path, is_map=True)
    return level if level.game else replace(level, game=str(read_manifest(manifest).game))


def _check_need(verdict: Verdict, setup: Setup, need: str, prove: float | None) -> None:
    session, where = lacking(setup, need), f"needs: {quote(need)}"
    for number, script in enumerate(setup.level.solutions, 1):
        if wins(lacking(setup, need), script):
            raise InputError(f"{where}: solution {number} still wins without it: {script}")
    if prove is not None and not setup.game.clock.turn_based:
        verdict.notes.append(f"note: {where}: no bypass can be searched for, since {setup.game.name} runs in real time")
    elif prove is not None:
        result, states = solve_within(session, prove, processes=cores())
        if result.verdict == "solved":
            raise InputError(f"{where}: can be bypassed; this wins without it: {result.script or 'wait'}")
        if is_proof(result, setup):
            verdict.proved.append(need)
        elif result.verdict == "unsolvable":
            _try_other_seeds(setup, need, where, prove)
            verdict.notes.append(
                f'note: {where}: chance has a say, so no search is a proof for every game; give the level a "seed"'
            )
        else:
            limit = "memory ran out" if result.out_of_memory else f"time ran out at {prove:g} s"
            verdict.notes.append(f"note: {where}: {limit}; no bypass was found in {states:,} states, which is no proof")


def _try_other_seeds(setup: Setup, need: str, where: str, seconds: float) -> None:
    """Raises `InputError` for a way round the need that another seed allows."""
    deadline = time.monotonic() + seconds
    for seed in range(1, _OTHER_SEEDS + 1):
        left = deadline - time.monotonic()
        if left <= 0:
            return
        result, _ = solve_within(lacking(setup.with_seed(seed), need), left)
        if result.verdict == "solved":
            script = result.script or "wait"
            raise InputError(f"{where}: can be bypassed; with --seed {seed}, this wins without it: {script}")


def _wins(session: Session, steps: list[Step], where: str) -> bool:
    try:
        session.play_steps(steps)
    except RunawayError as error:
        raise InputError(f"{where}: {error}") from None
    if session.status != "won":
        end = "is lost" if session.status == "lost" else "is still being played"
        if session.game.clock.turn_based:
            way = "`tilewright solve` may find one"
        else:
            way = "to record one, play the level with T in `tilewright edit` and keep the win"
        complain(f"{where} does not win: after {session.tick} ticks the game {end}; {way}")
    return session.status == "won"


def _located(path: Path, problem: str) -> str:
    """With the file's name and, if it names no line or cell, the line that has the first name in it."""
    problem = problem.removeprefix(f"{path}: ")
    if not re.search(r"\b(line|row) [0-9]", problem):
        with contextlib.suppress(InputError), on_warning(lambda message: None):
            text, names = read_text(path), [*re.findall('"([^"]+)"', problem)[:1], *re.findall(r"^\w+", problem)]
            matches = (re.search(f'"{re.escape(name)}s?"', text, re.IGNORECASE) for name in names)
            found = next(filter(None, matches), None)
            if found:
                line = text.count("\n", 0, found.start()) + 1
                problem = f"line {line}: {problem}"
    return f"{path}: {problem}"
