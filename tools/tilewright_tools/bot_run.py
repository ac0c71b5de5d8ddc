"""`tilewright run --bot`."""

import signal

from tilewright.core.script import MAX_TICKS
from tilewright.session.bot import bot_inputs
from tilewright.session.session import Session
from tilewright_tools.progress import Progress
from tilewright_tools.summary import figures


def run_bot(session: Session, max_ticks: int | None) -> None:
    """Play to the end, the limit, or Ctrl+C. That stops between two ticks, so an endless game still reports."""
    limit = MAX_TICKS if max_ticks is None else min(max_ticks, MAX_TICKS)
    interrupts: list[int] = []
    usual = signal.signal(signal.SIGINT, lambda number, _: interrupts.append(number))
    try:
        with Progress() as progress:
            for given in bot_inputs(session):
                if interrupts or session.tick >= limit:
                    break
                if given is not None:
                    session.step(given)
                progress.show(lambda: figures(session))
    finally:
        signal.signal(signal.SIGINT, usual)
