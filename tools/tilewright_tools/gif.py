"""A replay as an animated GIF, drawn with no window."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from pathlib import Path

from tilewright.backend.desktop.gif import encode_gif
from tilewright.backend.desktop.graphics import render_opaque
from tilewright.core.files.atomic import write_atomically
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.graphics.headless import HeadlessView
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.session.playback import Playback

GIF_SIZE = (640, 480)

MOST_FRAMES = 600
"""A longer replay is sped up to fit."""

_FRAME_MS, _TURN_MS, _LAST_MS = 50, 250, 1500
_SAMPLES, _LAST_ANIMATION = 12, 0.5


def write_gif(
    playback: Playback,
    path: Path,
    size: tuple[int, int] = GIF_SIZE,
    start: int = 0,
    progress: Callable[[int], None] = lambda tick: None,
) -> None:
    """From the tick `start` on."""
    times = _tick_times(playback)
    moments = _moments(times[min(max(0, start - playback.first_tick), len(times) - 2)], times[-1])
    every = -(-len(moments) // _SAMPLES)
    samples = [render_opaque(view.draw, *size) for view in islice(_play(playback, times, moments), 0, None, every)]

    def frames() -> Iterator[Bitmap]:
        for view in _play(playback, times, moments):
            yield render_opaque(view.draw, *size)
            progress(playback.session.tick)

    write_atomically(path, encode_gif(samples, frames(), [_FRAME_MS] * (len(moments) - 1) + [_LAST_MS]))


def _tick_times(playback: Playback) -> Sequence[float]:
    """The time of the start, then of each tick, and last of the end. A tick waits for the stages of the one before."""
    playback.rewind()
    seconds = _TURN_MS / 1000 if playback.setup.game.clock.turn_based else 1 / TICKS_PER_SECOND
    view, times = HeadlessView(playback.session), array("d", [playback.first_tick * seconds])
    view.now = times[0]
    while playback.advance():
        view.now += seconds
        times.append(view.now)
        view.ticked()
        view.play_out_stages()
    times.append(view.now + _LAST_ANIMATION)
    return times


def _moments(first: float, last: float) -> list[float]:
    """The game's time at each frame."""
    count = min(MOST_FRAMES, round((last - first) * 1000 / _FRAME_MS) + 1)
    return [first + (last - first) * index / (count - 1) for index in range(count)]


def _play(playback: Playback, times: Sequence[float], moments: list[float]) -> Iterator[HeadlessView]:
    playback.rewind()
    view, played = HeadlessView(playback.session), 0
    for moment in moments:
        while played + 2 < len(times) and times[played + 1] <= moment + 1e-9 and playback.advance():
            played += 1
            view.now = times[played]
            view.ticked()
        view.now = moment
        yield view
