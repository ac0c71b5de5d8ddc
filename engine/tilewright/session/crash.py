"""When a game's code fails, its replay is the bug report."""

import tempfile
from pathlib import Path

from tilewright.core.errors import TilewrightError, WorldError
from tilewright.session.session import Session


class GameCrashError(Exception):
    """Raised from the failure. Its message says where the replay is."""


def is_crash(error: Exception) -> bool:
    """Whether it is a fault in a game's code, and neither bad input nor a crash that has been reported already."""
    return isinstance(error, WorldError) or not isinstance(error, TilewrightError | GameCrashError)


def crash_report(session: Session, path: Path | None = None) -> GameCrashError:
    """Saves the replay to `path` or, if there is none or it cannot be written, among the temporary files."""
    said = f"{session.game.name} crashed at tick {session.tick + (session.failed_on is not None):,}"
    for target in (*filter(None, [path]), None):
        try:
            target = target or Path(tempfile.mkdtemp(prefix="tilewright-"), "crash.replay.json")
            session.record(target)
        except (TilewrightError, OSError) as error:
            problem = str(error)
        except Exception as error:  # the game's own code, run again to note its hashes
            return GameCrashError(f"{said}, and again while its replay was made: {error!r}")
        else:
            return GameCrashError(f"{said}. Its replay is saved as {target}")
    return GameCrashError(f"{said}, and its replay could not be saved: {problem}")
