"""The latest trace, as F3 and the editor's test show it."""

from collections.abc import Iterator
from contextlib import contextmanager

from tilewright.core.trace import Trace, tracing
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.ui.displays import Text
from tilewright.graphics.ui.layout import Column, Panel
from tilewright.graphics.ui.widget import Widget
from tilewright.session.session import Session

_LONGEST_LINE = 160


class TraceView:
    def __init__(self) -> None:
        self.lines: list[str] = []

    @contextmanager
    def listening(self) -> Iterator[None]:
        """To a tick. What was skipped goes last, since there is always much of it."""
        trace = Trace()
        with tracing(trace):
            yield
        self.lines = sorted(trace.lines, key=lambda line: " is skipped: " in line)

    def hear_start(self, session: Session) -> None:
        if not session.tick:
            with self.listening():
                session.setup.build()

    def widget(self, most_lines: int) -> Widget | None:
        shown = [line if len(line) <= _LONGEST_LINE else line[: _LONGEST_LINE - 1] + "…" for line in self.lines]
        if len(shown) > most_lines:
            shown[most_lines - 1 :] = [tr("and {count} more", count=len(shown) - most_lines + 1)]
        return Panel(Column(*(Text(line, size=12) for line in shown), gap=2), title=tr("Why")) if shown else None
