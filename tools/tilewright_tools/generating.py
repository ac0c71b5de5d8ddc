"""`tilewright generate`: makes levels on every core, and writes them."""

import multiprocessing
import signal
import sys
from collections.abc import Generator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from tilewright.app.sharing.bundles import bundle_of, file_of
from tilewright.core.files.atomic import check_writable, write_new
from tilewright.levels.sharing.collections import name_from
from tilewright.plugins.words.generator.search import Maker
from tilewright.session.game import Game
from tilewright.session.setup import Setup
from tilewright_tools.progress import Progress
from tilewright_tools.solving import cores

_MOST_IN_VAIN = 4
"""Tries in a row, before any level has been found. After that, twice as many."""

_maker: Maker
"""For the processes that are forked."""


def write_levels(
    game: Game, needs: Sequence[str], count: int, seed: int, packs: Sequence[str], folder: Path
) -> tuple[list[Path], str]:
    """The levels that were written, and why they are too few if they are."""
    global _maker
    _maker = maker = Maker(game, needs, packs)
    stem, title = name_from(" ".join(maker.needs)), " and ".join(maker.needs).capitalize()
    check_writable(folder / f"{stem}.json")
    levels, in_vain = dict[str, dict[str, Any]](), 0
    with Progress() as progress, closing(_tries(seed, min(cores(), count + 1))) as tries:
        while len(levels) < count and in_vain < _MOST_IN_VAIN * (2 if levels else 1):
            level = next(tries)
            if level and _shape(level) not in levels:
                levels[_shape(level)] = level
                in_vain = 0
            else:
                in_vain += 1
            progress.show(f"{len(levels)} of {count} levels".__str__)
    files, paths = dict[Path, bytes](), []
    for number, level in enumerate(levels.values(), 1):
        bundle = bundle_of(Setup.of(game, {"title": f"{title} {number}", **level}, words=packs))
        paths.append(folder / f"{stem}-{seed}-{number:03}.json")
        files |= {paths[-1]: file_of(bundle), **{folder / name: data for name, data in bundle.files.items()}}
    write_new(files)
    found = f"only {len(levels)} of {count} levels were" if levels else "no level was"
    problem = (
        f"{found} found that cannot be won without {' and '.join(maker.needs)}; "
        "try fewer words or another --seed. A word that only hinders, or changes only looks, is never needed"
    )
    return paths, problem if len(levels) < count else ""


def _shape(level: dict[str, Any]) -> str:
    """A level's walls. Two levels that have the same walls are too much alike."""
    return "/".join("".join(mark if mark == "#" else "." for mark in row) for row in level["map"])


def _tries(seed: int, processes: int) -> Generator[dict[str, Any] | None, None, None]:
    """In order, however many cores make them."""
    seeds = [f"{seed}/{number}" for number in range(10_000)]
    if processes < 2 or sys.platform != "linux":
        yield from map(_try, seeds)
        return
    with multiprocessing.get_context("fork").Pool(processes, signal.signal, (signal.SIGINT, signal.SIG_IGN)) as pool:
        yield from pool.imap(_try, seeds)


def _try(seed: str) -> dict[str, Any] | None:
    work = _maker.level(seed)
    try:
        while True:
            next(work)
    except StopIteration as end:
        level: dict[str, Any] | None = end.value
        return level
