"""How well the bots play: `python -m tilewright_tools.benchmarks.bots [2048 | tetris]`."""

import sys
import time
from collections.abc import Callable

from tilewright.session.bot import bot_inputs
from tilewright.session.session import Session

PIECES = 10_000


def _play(session: Session, done: Callable[[dict[str, int]], bool]) -> tuple[dict[str, int], float]:
    """The game's final stats, and the seconds of processor time that it took."""
    start = time.process_time()
    for given in bot_inputs(session):
        if given is not None and session.step(given) and done(dict(session.game.stats(session.world))):
            break
    return dict(session.game.stats(session.world)), time.process_time() - start


def twenty48() -> None:
    wins = moves = 0
    seconds = 0.0
    for seed in range(1, 11):
        session = Session("2048", "classic", seed)
        stats, took = _play(session, lambda stats: False)
        wins, moves, seconds = wins + (session.status == "won"), moves + stats["moves"], seconds + took
        print(f"2048 seed {seed}: {session.status}, {stats}", flush=True)
    print(f"2048: {wins} of 10 won, {1000 * seconds / moves:.1f} ms a move")


def tetris() -> None:
    for seed in range(1, 6):
        session = Session("tetris", "marathon", seed)
        stats, took = _play(session, lambda stats: stats["pieces"] >= PIECES)
        print(
            f"tetris seed {seed}: {session.status}, {stats}, {1000 * took / stats['pieces']:.1f} ms a piece", flush=True
        )


if __name__ == "__main__":
    for name in sys.argv[1:] or ("2048", "tetris"):
        {"2048": twenty48, "tetris": tetris}[name]()
