"""Keeps a game's profile in the player's folder.

A window never writes its own profile over the stored one. It applies what its game has changed to whatever is stored
by then, so that two windows keep each other's progress.
"""

from pathlib import Path

import msgspec

from tilewright.core.errors import WorldError
from tilewright.core.files.home import file_name
from tilewright.core.files.stored import encoded, read_stored
from tilewright.core.state import Component
from tilewright.session.game import Game
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.saves.profile_format import ProfileFile
from tilewright.session.saves.profiles import restored_profile, stored_profile, with_changes

PROFILES = "profiles"

Change = tuple[Component, Component]
"""A game's profile before and after."""


class ProfileStore:
    def __init__(self, folder: PlayerFolder, game: Game) -> None:
        self._folder, self._game = folder, game
        self.path = folder.data / PROFILES / file_name(game.name) / "profile.json"
        self._seen: Component | None = None
        """The profile of the game on screen, as it was when it was last noted."""
        self._unstored: list[Change] = []

    def read(self) -> Component | None:
        """The player's profile, with any changes that the store has refused so far."""
        return self._applied(self._unstored) if self._game.profile else None

    def follow(self, profile: Component | None) -> None:
        """Another game is on screen. Only what that game changes from now on counts."""
        self._seen = profile

    def note(self, profile: Component | None) -> None:
        if profile is not None and self._seen is not None and profile != self._seen:
            self._unstored.append((self._seen, profile))
        self._seen = profile

    def take_changes(self) -> list[Change]:
        changes, self._unstored = self._unstored, []
        return changes

    def give_back(self, changes: list[Change]) -> None:
        """The store has refused these."""
        self._unstored[:0] = changes

    def files_for(self, changes: list[Change]) -> dict[Path, bytes]:
        if not changes:
            return {}
        profile = self._applied(changes)
        try:
            return {self.path: encode_profile(self._game, profile)} if self._folder.may_write(self.path) else {}
        except WorldError:  # the save has the same value, and says so
            return {}

    def _applied(self, changes: list[Change]) -> Component:
        assert self._game.profile
        profile = self._folder.read(self.path, lambda path: read_profile(self._game, path)) or self._game.profile()
        for before, after in changes:
            profile = with_changes(profile, before, after)
        return profile


def read_profile(game: Game, path: Path) -> Component | None:
    return restored_profile(game, read_stored(path, ProfileFile, "profile"), str(path))


def encode_profile(game: Game, profile: Component) -> bytes:
    return encoded(ProfileFile(**msgspec.structs.asdict(stored_profile(game, profile))))
