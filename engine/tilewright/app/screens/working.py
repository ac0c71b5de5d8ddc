"""A card that shows long work, which is done in slices between frames."""

import time
from collections.abc import Iterator

from tilewright.app.panel import Panel
from tilewright.app.screens.items import Button
from tilewright.app.screens.menu import Menu
from tilewright.errors import TilewrightError
from tilewright.view.translation import tr

_SLICE_SECONDS = 0.04


class Working(Menu):
    def __init__(self, under: Panel, heading: str) -> None:
        super().__init__(under.shell, under.palette, heading)
        self.items, self.back_label = [Button(tr("Stop"), self.close)], tr("Stop")
        self._work = self.work()
        self.shell.open(self)
        self.shell.tasks.append(self._go_on)

    def work(self) -> Iterator[None]:
        raise NotImplementedError

    def closed(self) -> None:
        self.shell.tasks = [task for task in self.shell.tasks if task != self._go_on]

    def _go_on(self) -> None:
        deadline = time.perf_counter() + _SLICE_SECONDS
        try:
            while time.perf_counter() < deadline:
                next(self._work)
        except StopIteration:
            self.closed()
        except TilewrightError as error:
            self.shell.close(self)
            self.shell.notices.warn(str(error))
