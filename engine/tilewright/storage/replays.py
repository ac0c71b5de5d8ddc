"""The replay format."""

import msgspec

from tilewright.storage.stored_setup import StoredSetup


class ReplayFile(msgspec.Struct, kw_only=True):
    format: int = 1
    kind: str = "replay"
    setup: StoredSetup
    inputs: str
    hash: str
    checksums: bytes = msgspec.field(name="trail")
    """The last two bytes of the hash at the start and after each tick."""
    crash: str | msgspec.UnsetType = msgspec.UNSET
    """The input of one more tick, in which the game failed."""
