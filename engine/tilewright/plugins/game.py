"""The `Game` that authors make: the engine's own, with the plug-ins that ship."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass
from datetime import date
from functools import partial
from pathlib import Path
from typing import Any

from tilewright.core.input import MOST_PLAYERS
from tilewright.plugins.words.plugin import Words
from tilewright.session import game
from tilewright.session.plugin import PluginMaker


@dataclass(frozen=True, kw_only=True, eq=False)
class Game(game.Game):
    """A game is a list of systems, and a few facts that let the engine do the rest."""

    words: Sequence[Path] | None = None
    """For a game with rule words, its own packs, loaded after the standard one. Its maps may hold any noun or block."""

    def all_plugins(self) -> Sequence[PluginMaker]:
        """Words come last, since they claim every name on a map that nothing else has."""
        return [*self.plugins, partial(Words, own_packs=self.words)]

    @property
    def most_players(self) -> int:
        """In any level. A word may bring further players in."""
        return super().most_players if self.words is None else MOST_PLAYERS

    def standard_look(self) -> type:
        """The look of a game that names none."""
        from tilewright.plugins.board_look.look import BoardLook  # only now: a game with no window does without

        return BoardLook

    def daily_puzzle(self, day: date) -> Generator[None, None, dict[str, Any]] | None:
        """The work of generating that day's level, or None if the game has no puzzle of the day."""
        from tilewright.plugins.words.generator.daily import daily_needs, puzzle_of  # as above

        return puzzle_of(self, day) if daily_needs(self) else None
