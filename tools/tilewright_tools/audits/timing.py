"""How exactly a solution's presses must be timed: `python -m tilewright_tools.audits.timing GAME [LEVEL...]`.

Each press is moved earlier and later, with all other input left as it is, for as long as the level is still won.
"""

import sys
from collections.abc import Collection, Iterator, Sequence
from itertools import count, takewhile
from typing import NamedTuple

from tilewright.core.input import WAIT, Input
from tilewright.core.script import inputs
from tilewright.session.catalog import find_game, level_paths
from tilewright.session.session import Session

FAIR = 6
"""Ticks: a tenth of a second."""
TIMED = ("jump", "shoot")

_GRACE = 60
"""Ticks of waiting after the script, for a win that now comes a little later."""
_COMPARE_EVERY = 8


class Window(NamedTuple):
    tick: int
    action: str
    earlier: int
    later: int

    @property
    def ticks(self) -> int:
        return self.earlier + 1 + self.later


def _hashes_along(start: Session, given: list[Input]) -> dict[int, str]:
    """By tick, some of the hashes that a winning run goes through."""
    whole, hashes = start.fork(), {}
    for tick, one in enumerate(given):
        whole.step(one)
        if tick % _COMPARE_EVERY == 0 and whole.status == "playing":
            hashes[tick] = whole.hash
    if whole.status != "won":
        raise ValueError("the script does not win")
    return hashes


def windows(start: Session, script: str, actions: Collection[str] = TIMED, enough: int = FAIR) -> Iterator[Window]:
    """A window for each press of these actions. No window is measured past `enough` ticks."""
    given = [*inputs(start.parse(script)), *[WAIT] * _GRACE]
    hashes = _hashes_along(start, given)

    def wins(tick: int, action: str, by: int) -> bool:
        if tick + by < 0:
            return False
        trial, (changed, end) = before.fork(), moved(given, tick, action, by)
        for at in range(before.tick, len(changed)):
            if not trial.step(changed[at]):
                break
            if at >= end and at in hashes and trial.hash == hashes[at]:
                return True  # it stands as the solution does, and has the same input to come
        return trial.status == "won"

    before = start.fork()
    presses = [(tick, action) for tick, one in enumerate(given) for action in one.pressed if action in actions]
    for tick, action in presses:
        while before.tick < tick - enough and before.step(given[before.tick]):
            pass
        reach, open_ways = {-1: 0, 1: 0}, [-1, 1]
        while open_ways and sum(reach.values()) + 1 < enough:
            way = min(open_ways, key=reach.__getitem__)
            if wins(tick, action, way * (reach[way] + 1)):
                reach[way] += 1
            else:
                open_ways.remove(way)
        yield Window(tick, action, reach[-1], reach[1])


def moved(given: Sequence[Input], tick: int, action: str, by: int) -> tuple[list[Input], int]:
    """The input with one press, and all its holding, moved; and the tick from which it is as before."""

    def still_held(at: int) -> bool:
        return at < len(given) and action in given[at].held and action not in given[at].pressed

    end = tick + 1 + len(list(takewhile(still_held, count(tick + 1))))
    changed = list(given)
    for at in range(tick, end):
        pressed, held = (tuple(name for name in names if name != action) for names in given[at][:2])
        changed[at] = Input(pressed, held)
    for at in range(tick + by, min(end + by, len(given))):
        pressed, held = changed[at][:2]
        held = tuple(dict.fromkeys((*held, action)))
        changed[at] = Input(
            tuple(name for name in held if name in pressed or (name == action and at == tick + by)), held
        )
    return changed, end + max(0, by)


def main(game: str, *levels: str) -> int:
    tightest = FAIR
    for name in levels or level_paths(find_game(game)):
        session = Session(game, name)
        for number, script in enumerate(session.level.solutions, 1):
            found = list(windows(session, script, enough=2 * FAIR))
            if found:
                worst = min(found, key=lambda window: window.ticks)
                tightest = min(tightest, worst.ticks)
                more = " or more" if worst.ticks == 2 * FAIR else ""
                print(
                    f"{name}, solution {number}: {len(found)} presses; the tightest, {worst.action} at tick "
                    f"{worst.tick}, has {worst.ticks} ticks{more}"
                )
    return int(tightest < FAIR)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
