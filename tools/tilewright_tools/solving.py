"""`tilewright solve`: the solver against the clock, on every core."""

import gc
import multiprocessing
import os
import pickle
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from multiprocessing.connection import Connection, wait

from tilewright.core.errors import TilewrightError
from tilewright.search.search import MEMORY_LIMIT, Result, Solver
from tilewright.session.session import Session
from tilewright_tools.progress import Progress

_ALONE_FOR = 0.3
"""Seconds before other processes start. Most levels take less."""
_LISTEN_EVERY = 0.02
_MOST_PROCESSES = 16


def cores() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def solve_within(session: Session, seconds: float, *, shortest: bool = False, processes: int = 1) -> tuple[Result, int]:
    """The result, and how many states this process saw.

    Each further process searches a game's whole moves in an order of its own, with its share of the memory.
    """
    start, solver = time.monotonic(), Solver(session, shortest=shortest)
    search, due, helpers = solver.search(), _ALONE_FOR, min(processes, _MOST_PROCESSES) - 1 if solver.is_guided else 0
    gc.disable()  # states form no cycles, and the collector would walk them all again and again
    try:
        with Progress() as progress, _helped(session, helpers, start + seconds) as listen:
            while True:
                next(search)
                spent = time.monotonic() - start
                if spent >= seconds:
                    return Result("timeout", []), solver.states
                if spent >= due:
                    due = spent + _LISTEN_EVERY
                    result = listen()
                    if result:
                        return result, solver.states
                    progress.show(lambda: f"{solver.states:,} states in {time.monotonic() - start:.0f} s")
    except StopIteration as end:
        return end.value, solver.states
    finally:
        search.close()
        gc.enable()


@contextmanager
def _helped(session: Session, count: int, until: float) -> Iterator[Callable[[], Result | None]]:
    """The helpers start when they are first listened to. Off Linux, that takes a game which is installed."""
    forks = sys.platform == "linux"
    context = multiprocessing.get_context("fork") if forks else multiprocessing.get_context("spawn")
    waiting, processes, pipes = list(range(1, count + 1)), [], list[Connection]()

    def listen() -> Result | None:
        with suppress(OSError, pickle.PicklingError, AttributeError, TypeError):
            while waiting:
                ours, theirs = context.Pipe(duplex=False)
                task = session, waiting.pop(), MEMORY_LIMIT // count, until - time.monotonic(), theirs
                process = context.Process(target=_help, args=task, daemon=True)
                process.start()
                processes.append(process)
                pipes.append(ours)
                theirs.close()
        waiting.clear()
        for pipe in [one for one in pipes if one in wait(pipes, 0)]:
            pipes.remove(pipe)
            with suppress(EOFError):
                found: Result = pipe.recv()
                return found
        return None

    try:
        yield listen
    finally:
        for process in processes:
            process.kill()
            process.join()


def _help(session: Session, variant: int, memory_limit: int, seconds: float, pipe: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the first process hears it, and ends this one
    gc.disable()
    until, search = time.monotonic() + seconds, Solver(session, memory_limit, variant=variant).search()
    try:
        while time.monotonic() < until:
            next(search)
    except StopIteration as end:
        if end.value.verdict == "solved":
            pipe.send(end.value)
    except TilewrightError:  # the first process meets it too
        return
