"""The real screens and the real renderer, off screen, with a player's folder that is thrown away."""

import os
import tempfile

from tilewright.app import start
from tilewright.app.play.play_screen import PlayScreen
from tilewright.backend.desktop.graphics import surface
from tilewright.backend.desktop.writer_thread import WriterThread
from tilewright.graphics.paint.canvas import build_frame
from tilewright.session.setup import Setup
from tilewright_tools.benchmarks.probe import WINDOW


class OffscreenPlayer:
    def __init__(self, setup: Setup, size: tuple[int, int] = WINDOW, bot: bool = False) -> None:
        self._home = tempfile.TemporaryDirectory()
        os.environ["TILEWRIGHT_HOME"] = self._home.name
        self._surface, self._size = surface(), size
        self.shell = start.player(setup, setup.seed, bot=bot)
        self.shell.folder.writer = WriterThread()
        self.play = next(panel for panel in self.shell.panels if isinstance(panel, PlayScreen))
        self.shell.return_to(self.play)

    def prepare(self, seconds: float = 1 / 60) -> None:
        """All of a frame up to its draw call."""
        self.shell.update(seconds)
        renderer = self._surface.renderer
        self._on_screen = build_frame(self.shell.draw, *self._size, renderer.atlas)  # kept, as the window keeps it
        renderer.load(self._on_screen)

    def finish(self) -> None:
        self._surface.finish(self._size)
