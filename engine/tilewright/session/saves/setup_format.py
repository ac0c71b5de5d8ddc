"""How a game began, as saves and replays hold it."""

from typing import Any

import msgspec

from tilewright.session.saves.profile_format import StoredProfile


class StoredSetup(msgspec.Struct, kw_only=True):
    """A setup as saves and replays hold it: whole, so that they need no other file."""

    game: str
    level_name: str
    level: dict[str, Any]
    seed: int
    settings: dict[str, Any]
    words: list[dict[str, Any]]
    without: list[str] | msgspec.UnsetType = msgspec.UNSET
    files: dict[str, bytes] | msgspec.UnsetType = msgspec.UNSET
    """The level's pictures, scenery and theme, by their paths. An autosave has none."""
    pictures: dict[str, str] | msgspec.UnsetType = msgspec.UNSET
    """By word, the path among `files` of its picture."""
    handling: list[tuple[int, dict[str, Any]]] | msgspec.UnsetType = msgspec.UNSET
    """After a match online, each further player with their own handling."""
    profile: StoredProfile | msgspec.UnsetType = msgspec.UNSET
