"""A game as moving pictures, drawn with no window."""

from collections.abc import Callable, Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path

from PIL import Image

from tilewright.core.game import TICKS_PER_SECOND
from tilewright.core.playback import Playback
from tilewright.core.session import Session
from tilewright.files.atomic import write_atomically
from tilewright.view.backend.graphics import photograph
from tilewright.view.look import Frame, look_of
from tilewright.view.screens.stage import draw_game

GIF_SIZE = (640, 480)
MOST_FRAMES = 600
"""A longer replay is sped up to fit."""

_FRAME_MS, _TURN_MS, _LAST_MS = 50, 250, 1500
_SAMPLES = 12


class Film:
    """Follows a session tick by tick, as the window does, on a clock of its own."""

    def __init__(self, session: Session, calm: bool = False) -> None:
        self.now, self._session, self._calm = 0.0, session, calm
        self._world, self._look = session.world, look_of(session.game)(session)

    def ticked(self) -> None:
        if self._session.world is self._world:
            list(self._look.react(self._frame()))
        else:
            self._world, self._look = self._session.world, type(self._look)(self._session)

    def picture(self, size: tuple[int, int]) -> Image.Image:
        return photograph(lambda canvas: draw_game(canvas, self._look, self._frame()), *size).convert("RGB")

    def _frame(self) -> Frame:
        return Frame(now=self.now, calm=self._calm, best=self._session.score)


def write_gif(
    playback: Playback,
    path: Path,
    size: tuple[int, int] = GIF_SIZE,
    start: int = 0,
    progress: Callable[[int], None] = lambda tick: None,
) -> None:
    """From the tick `start` on. All frames share one palette, so that what stands still neither flickers nor costs."""
    moments, strip = _moments(playback, start), Image.new("RGB", (size[0], size[1] * _SAMPLES))
    every = -(-len(moments) // _SAMPLES)
    for index, film in enumerate(islice(_roll(playback, moments), 0, None, every)):
        strip.paste(film.picture(size), (0, index * size[1]))
    palette, frames = strip.quantize(255, Image.Quantize.MEDIANCUT, kmeans=1), []
    for film in _roll(playback, moments):
        frames.append(film.picture(size).quantize(palette=palette, dither=Image.Dither.NONE))
        progress(playback.session.tick)
    durations, gif = [_FRAME_MS] * (len(frames) - 1) + [_LAST_MS], BytesIO()
    frames[0].save(gif, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
    write_atomically(path, gif.getvalue())


def _tick_seconds(playback: Playback) -> float:
    return _TURN_MS / 1000 if playback.setup.game.clock.turn_based else 1 / TICKS_PER_SECOND


def _moments(playback: Playback, start: int) -> list[float]:
    """The game's time at each frame, with half a second after the last tick for its animation."""
    first, last = start * _tick_seconds(playback), playback.ticks * _tick_seconds(playback) + 0.5
    count = min(MOST_FRAMES, round((last - first) * 1000 / _FRAME_MS) + 1)
    return [first + (last - first) * index / (count - 1) for index in range(count)]


def _roll(playback: Playback, moments: list[float]) -> Iterator[Film]:
    playback.rewind()
    film, seconds = Film(playback.session), _tick_seconds(playback)
    for moment in moments:
        while (due := (playback.session.tick + 1) * seconds) <= moment + 1e-9 and playback.advance():
            film.now = due
            film.ticked()
        film.now = moment
        yield film
