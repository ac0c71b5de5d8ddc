"""The replay format."""

from typing import Annotated

import msgspec

from tilewright.session.saves.save_format import Snapshot
from tilewright.session.saves.setup_format import StoredSetup

CHECKSUM_BYTES = 2


class Start(msgspec.Struct, kw_only=True):
    """A saved game that a replay begins with, because the inputs before it no longer lead there."""

    tick: Annotated[int, msgspec.Meta(ge=0)]
    started: int
    undone: bool
    state: Snapshot


class ReplayFile(msgspec.Struct, kw_only=True):
    format: int = 2
    kind: str = "replay"
    setup: StoredSetup
    start: Start | msgspec.UnsetType = msgspec.UNSET
    inputs: str
    hash: str
    checksums: bytes = msgspec.field(name="trail")
    """The last two bytes of the hash at the start and after each tick."""
    crash: str | msgspec.UnsetType = msgspec.UNSET
    """The input of one more tick, in which the game failed."""

    @property
    def ticks(self) -> int:
        """How many it plays."""
        return max(0, len(self.checksums) // CHECKSUM_BYTES - 1)
