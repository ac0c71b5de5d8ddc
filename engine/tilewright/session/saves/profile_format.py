"""A profile, as saves, replays and the player's folder hold it."""

from typing import Annotated, Any

import msgspec


class StoredProfile(msgspec.Struct, kw_only=True):
    name: str
    """The component's stored name."""
    fields: dict[str, Any]
    """All of them, so that a later change to a default changes nothing."""
    upgrades: Annotated[int, msgspec.Meta(ge=0)]
    """How many the game had."""


class ProfileFile(StoredProfile, kw_only=True):
    format: int = 1
    kind: str = "profile"
