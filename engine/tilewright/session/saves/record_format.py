"""The record format, and what a record or a saved game belongs to."""

from typing import Any

import msgspec

from tilewright.core.errors import quote


class ProgressKey(msgspec.Struct, kw_only=True, frozen=True):
    """A level by its name, and what the player changed of it. No edit to the level changes this."""

    level: str
    collection: str = ""
    """Nothing for one of the game's own levels; for any other, the name of its folder."""
    place: str | msgspec.UnsetType = msgspec.UNSET
    """Tells apart folders of one name: a collection's author, or the path of a folder that is not the engine's."""
    settings: dict[str, Any] = {}
    """The settings that differ from the level's own, less looks and handling."""
    packs: list[str] = []

    def title(self, of_level: str) -> str:
        changed = [f"{name.replace('_', ' ')} {quote(value)}" for name, value in self.settings.items()]
        packs = ["with word packs"] if self.packs else []
        return ", ".join([of_level, *changed, *packs])


class Record(msgspec.Struct, kw_only=True, frozen=True):
    """The best that has been done under one `ProgressKey`."""

    format: int = 2
    title: str = ""
    progress_key: ProgressKey | None = msgspec.field(default=None, name="contest")
    """Format 1 has none."""
    score: int = 0
    stats: dict[str, Any] = {}
    """The stats of the game with the best score."""
    fastest: int | None = None
    """The fewest ticks to a win; None if it was never won."""

    @property
    def won(self) -> bool:
        return self.fastest is not None

    def best_of(self, other: "Record") -> "Record":
        higher = other if other.score > self.score else self
        wins = [ticks for ticks in (self.fastest, other.fastest) if ticks is not None]
        return Record(score=higher.score, stats=higher.stats, fastest=min(wins, default=None))
