"""A card that shows long work, which is done in slices between frames."""

import time
from collections.abc import Iterator

from tilewright.app.app_screen import AppScreen
from tilewright.app.menus.menu import Menu
from tilewright.core.errors import TilewrightError
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.controls import Button

_SLICE_SECONDS = 0.04


class Working(Menu):
    usual_steps = 0
    """If the work has an end: about how often it yields. The card then has a bar, which slows as it fills."""

    def __init__(self, under: AppScreen, heading: str) -> None:
        super().__init__(under.shell, under.palette, heading)
        self.items, self.back_label = [Button(tr("Stop"), self.close)], tr("Stop")
        self._work, self._steps = self.work(), 0
        self.shell.open(self)
        self.shell.tasks.append(self._go_on)

    def work(self) -> Iterator[None]:
        raise NotImplementedError

    @property
    def progress(self) -> float | None:
        return self._steps / (self._steps + self.usual_steps / 2) if self.usual_steps else None

    def closed(self) -> None:
        self.shell.tasks = [task for task in self.shell.tasks if task != self._go_on]

    def _go_on(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(self._work)
                self._steps += 1
        except StopIteration:
            self.closed()
        except TilewrightError as error:
            self.shell.close(self)
            self.shell.notices.warn(str(error))
