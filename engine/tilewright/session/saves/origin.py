"""What a session is resumed from: a save, or the start of a replay."""

from dataclasses import dataclass

from tilewright.core.settings import checked
from tilewright.session.saves.save_format import Snapshot
from tilewright.session.saves.snapshot import plain_settings
from tilewright.session.setup import Setup


@dataclass(frozen=True)
class Origin:
    """The moment at which a game was resumed."""

    setup: Setup
    state: Snapshot
    inputs: str
    tick: int
    started: int
    undone: bool

    def __deepcopy__(self, memo: object) -> "Origin":
        return self


def as_described(setup: Setup, state: Snapshot, source: str) -> Setup:
    """The setup with the board's size and the settings that the state was saved with."""
    if not state.described:
        return setup
    today = plain_settings(setup)
    changed = {
        name: value for name, value in state.described.settings.items() if name in today and value != today[name]
    }
    return setup.as_saved(state.described.size, checked(setup.game.settings, changed, source))
