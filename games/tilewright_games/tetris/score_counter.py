"""The score as it is shown: it rolls to each new value in turn."""

from typing import NamedTuple

from tilewright.view import Frame

SECONDS = 0.4
MOST_WAITING = 2
"""A soft drop scores on every row. Past this many, a change joins the last in the queue, or it would lag for ever."""


class _Change(NamedTuple):
    start: float
    old: int
    new: int


class ScoreCounter:
    def __init__(self, score: int) -> None:
        self._changes = [_Change(-SECONDS, score, score)]

    def follow(self, score: int, now: float) -> None:
        last = self._changes[-1]
        if score == last.new:
            return
        self._changes = [change for change in self._changes if change.start + SECONDS > now]
        if len(self._changes) > MOST_WAITING:
            self._changes[-1] = last._replace(new=score)
        else:
            self._changes.append(_Change(max(now, last.start + SECONDS), last.new, score))

    def shown(self, frame: Frame) -> int:
        for change in self._changes:
            rolled = frame.progress(change.start, SECONDS)
            if rolled < 1:
                return round(change.old + (change.new - change.old) * rolled)
        return self._changes[-1].new
