"""An hour of Tetris by its bot, fast-forwarded through the real screens and renderer."""

import gc

from tilewright.app.play.game_screen import LONGEST_FRAME
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.session.setup import Setup
from tilewright_tools.benchmarks.offscreen_player import OffscreenPlayer
from tilewright_tools.benchmarks.probe import Figures, UnmeasurableError, resident_mb
from tilewright_tools.progress import Progress

_SMALL = (480, 360)


def ours(early: float = 5, late: float = 60) -> Figures:
    """Resident memory after so many minutes of play."""
    player, memory = OffscreenPlayer(Setup.of("tetris", seed=1), _SMALL, bot=True), {}
    session = player.play.session
    with Progress() as progress:
        for name, minutes in (("early", early), ("late", late)):
            while session.tick < minutes * 60 * TICKS_PER_SECOND:
                if session.status != "playing":
                    raise UnmeasurableError(f"the bot lost at tick {session.tick:,}")
                player.prepare(LONGEST_FRAME)
                player.finish()
                progress.show(lambda: f"{session.tick // (60 * TICKS_PER_SECOND)} minutes played")
            gc.collect()
            memory[name] = resident_mb()
    return memory
