"""The real screens and the real renderer, off screen, with a player's folder that is thrown away."""

import os
import tempfile

from tilewright.core.setup import Setup
from tilewright.view import app
from tilewright.view.backend.graphics import surface
from tilewright.view.paint.canvas import describe
from tilewright.view.screens.play import Play
from tilewright_tools.benchmarks.probe import WINDOW


class Monitor:
    def __init__(self, setup: Setup, size: tuple[int, int] = WINDOW, bot: bool = False) -> None:
        self._home = tempfile.TemporaryDirectory()
        os.environ["TILEWRIGHT_HOME"] = self._home.name
        self._surface, self._size = surface(), size
        self.shell = app.player(setup, setup.seed, bot=bot)
        self.play = next(panel for panel in self.shell.panels if isinstance(panel, Play))
        self.shell.return_to(self.play)

    def prepare(self, seconds: float = 1 / 60) -> None:
        """All of a frame up to its draw call."""
        self.shell.update(seconds)
        renderer = self._surface.renderer
        renderer.load(describe(self.shell.draw, *self._size, renderer.atlas))

    def finish(self) -> None:
        self._surface.finish(self._size)
