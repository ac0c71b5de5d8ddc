"""Plays a game at random, to see that all its state is in its world. Undo, saves, replays and the solver need that."""

import contextlib
import importlib
import json
import os
import pkgutil
import random
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterable, Mapping
from itertools import islice
from pathlib import Path
from typing import Any

from tilewright.core.state import Component
from tilewright.plugins.words.plugin import words_of
from tilewright.session.catalog import LevelSource, find_game
from tilewright.session.game import Game
from tilewright.session.packs import PackSource
from tilewright.session.playback import Playback
from tilewright.session.random_play import random_play
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.testing.rewinds import RewindingTwin
from tilewright.testing.stored_state import ValueWatch, check_old_saves

_SAVES = 4
_ELSEWHERE = f"import {__name__} as check; check.replay_here()"
_ADVICE = "keep all state in components, take chance from world.random, and sort sets before walking them"
_ONLINE = "online play rewinds the world, so a system must keep nothing outside it, not even in a resource"
_OTHER_IDS = "a game whose things have other ids differs"
_USE_REFS = "a component holds a thing's id; store world.ref(thing) in its place"


def check_game(
    game: str | Game,
    level: LevelSource = None,
    *,
    settings: Mapping[str, Any] | None = None,
    words: Iterable[PackSource] = (),
    profile: Component | None = None,
    seeds: Iterable[int] = range(3),
    ticks: int = 300,
    saves: str | os.PathLike[str] | None = None,
) -> None:
    """Raises AssertionError, with a script that shows the fault, unless random play gives the same game every time.

    That is: in two sessions side by side, in one saved and loaded on the way, with other ids, in another process,
    and in one that is rewound as online play does.
    `saves` is a folder of saves from earlier versions of the game. Each must load, play on, and undo to its start.
    """
    __tracebackhide__ = True
    if saves is not None:
        check_old_saves(game if isinstance(game, Game) else find_game(game), Path(saves))
    words = list(words)
    with tempfile.TemporaryDirectory() as folder:
        replays, save = list[Path](), Path(folder, "save.json")
        for seed in seeds:
            first, twin, resumed = (Session(game, level, seed, settings, words, profile) for _ in range(3))
            first.keep_checksums()
            values = ValueWatch(first)
            _compare(first, twin, "two sessions with the same seed start differently")
            renumbered = first.with_other_ids()
            _compare(first, renumbered, _OTHER_IDS, _USE_REFS)
            rewinding, rewinding_fault = RewindingTwin(first, random.Random(seed)), None
            for tick, given in enumerate(islice(random_play(first, random.Random(seed)), ticks), 1):
                for one in (first, twin, resumed, renumbered):
                    one.step(given)
                values.check()
                _compare(first, twin, "two sessions with the same input differ")
                _compare(first, resumed, "a game that was saved and loaded goes on differently")
                _compare(first, renumbered, _OTHER_IDS, _USE_REFS)
                if not rewinding_fault and not rewinding.follows(given):
                    rewinding_fault = _failure(first, "a game that was rewound and played again differs", _ONLINE)
                if tick % max(1, ticks // _SAVES) == 0:
                    resumed.save(save)
                    resumed = Session.load(save, first.game)
            if rewinding_fault:  # only now, since any other fault shows here too, and says more
                raise rewinding_fault
            replays.append(Path(folder, f"{len(replays)}.json"))
            first.record(replays[-1])
            playback = Playback(replays[-1], first.game)
            playback.run()
            _compare(first, playback.session, "its replay ends differently")
        if replays:
            _ask_other_processes(first.setup, replays)


def replay_here() -> None:
    """The other process's part. It is told where the game may be found, and exits with the first divergence."""
    (homes, abilities, replays), game = json.load(sys.stdin), None
    try:
        for module in abilities:
            importlib.import_module(module)
    except ImportError:  # such as a test's module that only pytest can find
        return
    while homes and game is None:
        with contextlib.suppress(ImportError, AttributeError, ValueError):
            game = pkgutil.resolve_name(homes.pop(0))
    for path in replays if game else ():
        playback = Playback(Path(path), game)
        playback.run()
        if playback.diverged_at is not None:
            sys.exit(f"at tick {playback.diverged_at} with seed {playback.setup.seed}: {playback.session.script}")


def _ask_other_processes(setup: Setup, replays: list[Path]) -> None:
    """Each hashes text differently, which shows up any dependence on the order of a set.

    Another process must import the game and its words' functions. So this is skipped unless the `Game` is a
    module-level variable, and those functions are at the top level of modules other than the running script.
    """
    __tracebackhide__ = True
    game, functions = setup.game, _foreign_functions(setup)
    if any(one.__module__ == "__main__" or "<locals>" in one.__qualname__ for one in functions):
        return
    abilities = sorted({function.__module__ for function in functions})
    homes = [
        f"{name}:{attribute}"
        for name, module in list(sys.modules.items())
        for attribute, value in list(getattr(module, "__dict__", {}).items())
        if value is game and name != "__main__"
    ]
    for salt in "12" if homes else "":
        environment = os.environ | {"PYTHONHASHSEED": salt, "PYTHONPATH": os.pathsep.join(sys.path)}
        command, task = [sys.executable, "-c", _ELSEWHERE], json.dumps([homes, abilities, list(map(str, replays))])
        result = subprocess.run(command, input=task, env=environment, capture_output=True, text=True, errors="replace")
        if result.returncode:
            raise AssertionError(f"{game.name}: another process plays differently, {result.stderr.strip()}\n{_ADVICE}")


def _foreign_functions(setup: Setup) -> list[Callable[..., Any]]:
    """The functions that the level's words name and that are not the engine's."""
    language = words_of(setup).language
    if language is None:
        return []
    vocabulary = language.vocabulary
    entries, effects = [*vocabulary.traits.values(), *vocabulary.verbs.values()], []
    for meaning in vocabulary.words.values():
        entries += [reaction.trigger for reaction in meaning.reactions]
        effects += [effect.func for reaction in meaning.reactions for effect in reaction.effects]
        if meaning.condition and meaning.condition.entry:
            entries.append(meaning.condition.entry)
    functions = [*effects, *(entry.function for entry in entries if entry.function)]
    return [function for function in functions if not function.__module__.startswith("tilewright.")]


def _compare(one: Session, other: Session, fault: str, advice: str = _ADVICE) -> None:
    __tracebackhide__ = True
    if one.hash != other.hash:
        raise _failure(one, fault, advice)


def _failure(session: Session, fault: str, advice: str) -> AssertionError:
    where = f"at tick {session.tick} with seed {session.setup.seed}: {session.script}"
    return AssertionError(f"{session.game.name}: {fault}, {where}\n{advice}")
