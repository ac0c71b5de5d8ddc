"""A replay as an animated GIF, drawn with no window."""

from collections.abc import Callable, Iterator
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
_SAMPLES = 12


def write_gif(
    playback: Playback,
    path: Path,
    size: tuple[int, int] = GIF_SIZE,
    start: int = 0,
    progress: Callable[[int], None] = lambda tick: None,
) -> None:
    """From the tick `start` on."""
    moments = _moments(playback, max(start, playback.first_tick))
    every = -(-len(moments) // _SAMPLES)
    samples = [render_opaque(view.draw, *size) for view in islice(_play(playback, moments), 0, None, every)]

    def frames() -> Iterator[Bitmap]:
        for view in _play(playback, moments):
            yield render_opaque(view.draw, *size)
            progress(playback.session.tick)

    write_atomically(path, encode_gif(samples, frames(), [_FRAME_MS] * (len(moments) - 1) + [_LAST_MS]))


def _tick_seconds(playback: Playback) -> float:
    return _TURN_MS / 1000 if playback.setup.game.clock.turn_based else 1 / TICKS_PER_SECOND


def _moments(playback: Playback, start: int) -> list[float]:
    """The game's time at each frame, with half a second after the last tick for its animation."""
    first, last = start * _tick_seconds(playback), playback.ticks * _tick_seconds(playback) + 0.5
    count = min(MOST_FRAMES, round((last - first) * 1000 / _FRAME_MS) + 1)
    return [first + (last - first) * index / (count - 1) for index in range(count)]


def _play(playback: Playback, moments: list[float]) -> Iterator[HeadlessView]:
    playback.rewind()
    view, seconds = HeadlessView(playback.session), _tick_seconds(playback)
    for moment in moments:
        while (due := (playback.session.tick + 1) * seconds) <= moment + 1e-9 and playback.advance():
            view.now = due
            view.ticked()
        view.now = moment
        yield view
