"""Takes one measurement in a process of its own, since peers each want their own OpenGL context and memory."""

import gc
import json
import mmap
import os
import pkgutil
import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from tilewright.core.errors import TilewrightError

WINDOW = (960, 720)

Figures = dict[str, float]


class UnmeasurableError(TilewrightError):
    """This machine cannot take the measurement."""


def probe(function: str, *arguments: object, heard: bool = False) -> Figures:
    """Call `module:function` of this package. Its stderr is dropped unless it is to be `heard`."""
    command = [sys.executable, "-m", __name__, f"{__package__}.{function}", json.dumps(arguments)]
    environment = os.environ | {"ARCADE_HEADLESS": "True"} if sys.platform == "linux" else None
    errors = None if heard else subprocess.PIPE
    result = subprocess.run(
        command, stdout=subprocess.PIPE, stderr=errors, env=environment, text=True, errors="replace"
    )
    if result.returncode:
        last_words = (result.stderr or "").strip().rpartition("\n")[2]
        raise UnmeasurableError(f"{function} failed. {last_words}")
    figures: Figures | str = json.loads(result.stdout.splitlines()[-1])
    if isinstance(figures, str):
        raise UnmeasurableError(figures)
    return figures


def cpu_ms(work: Callable[[], object]) -> float:
    """Processor time of this thread, which a busy neighbour disturbs less than the clock."""
    start = time.thread_time()
    work()
    return 1000 * (time.thread_time() - start)


def median_ms(tick: Callable[[], object], batches: int = 9, ticks: int = 20) -> float:
    """The processor time of one tick. Ticks are timed in batches, so that the garbage collector's share counts."""

    def batch() -> None:
        for _ in range(ticks):
            tick()

    return statistics.median(cpu_ms(batch) for _ in range(batches)) / ticks


def clock_ms(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1000 * (time.perf_counter() - start)


def time_frames(prepare: Callable[[], object], finish: Callable[[], object], count: int) -> Figures:
    """Medians of the processor time up to the draw call, and of the clock time from there to the finished frame."""
    return medians([{"ms": cpu_ms(prepare), "finish": clock_ms(finish)} for _ in range(count)])


def medians(rounds: Iterable[Figures]) -> Figures:
    rounds = list(rounds)
    return {key: statistics.median(figures[key] for figures in rounds) for key in rounds[0]}


def time_and_memory(work: Callable[[], object]) -> Figures:
    """The processor time that it takes, and the memory that it leaves in use."""
    gc.collect()
    before, ms = resident_mb(), cpu_ms(work)
    gc.collect()
    return {"ms": ms, "mb": resident_mb() - before}


def resident_mb() -> float:
    try:
        return int(Path("/proc/self/statm").read_text().split()[1]) * mmap.PAGESIZE / 2**20
    except OSError:
        raise UnmeasurableError("memory is measured on Linux only") from None


if __name__ == "__main__":
    try:
        answer = pkgutil.resolve_name(sys.argv[1])(*json.loads(sys.argv[2]))
    except TilewrightError as error:
        answer = str(error)
    print(json.dumps(answer))
