"""What a plug-in adds to the editor."""

from collections.abc import Collection, Iterable, Mapping
from pathlib import Path
from typing import Any

from tilewright.app.editor.draft import Draft
from tilewright.app.menus.forms import Form
from tilewright.core.world import World
from tilewright.graphics.ui.widget import Control
from tilewright.session.setup import Setup


class EditorExtension:
    """A plug-in's `editor` gives one."""

    def level_rows(self, draft: Draft, form: Form) -> list[Control]:
        """For the level's form. A row changes the level with `draft.change`."""
        return []

    def takes_pictures(self) -> bool:
        """Whether a picture that is dropped on the editor becomes a thing."""
        return False

    def add_picture(self, draft: Draft, path: str) -> str:
        """Makes a thing of a picture that now lies beside the level, and returns the thing's name."""
        raise NotImplementedError

    def details(self, world: World) -> Mapping[int, Mapping[str, Any]]:
        """By thing, what a look would know of it in play, as further properties."""
        return {}

    def height(self, name: str) -> int:
        """Of the things in one cell, a higher one is drawn later."""
        return 0

    def at_work(self, world: World, at_start: bool) -> Collection[int]:
        """The things that do their work by standing still, which Solve then does not mark as untouched."""
        return ()

    def pictures_for_tiled(self, setup: Setup, map_path: Path) -> tuple[dict[str, str], dict[str, str]]:
        """By name, as paths from a map: the pictures that the level has, and those that are now drawn for it."""
        return {}, {}


def extensions_of(setup: Setup) -> list[EditorExtension]:
    made = (plugin.editor() for plugin in setup.plugins)
    return [extension for extension in made if extension]


def at_work(extensions: Iterable[EditorExtension], world: World, at_start: bool) -> set[int]:
    return {thing for extension in extensions for thing in extension.at_work(world, at_start)}
