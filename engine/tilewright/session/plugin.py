"""How a kind of game adds to what the engine knows of a level."""

from collections.abc import Callable, Collection, Iterable, Mapping
from pathlib import Path
from typing import Any, ClassVar, NamedTuple

from tilewright.core.files.root import Root
from tilewright.core.settings import NoSettings, checked, deciding
from tilewright.core.state import Component
from tilewright.core.world import World
from tilewright.levels.model import Level, Placed
from tilewright.session.packs import PackDocument

Document = dict[str, Any]
"""A level in the JSON format."""


class PluginSetup(NamedTuple):
    """What a plug-in is made for. It has no seed, since one plug-in serves every game of its level."""

    game: str
    level: Level
    settings: Any
    packs: tuple[PackDocument, ...] = ()
    """The packs that were given beside the level, with `--words`."""
    without: tuple[str, ...] = ()
    """What is taken out of the level, with `--without`."""


class NamedPicture(NamedTuple):
    path: Path
    root: Root
    travels: bool = True
    """The picture goes into codes and replays. A picture that comes with the game does not."""


class Plugin:
    """A game lists the classes of its plug-ins, and the engine makes one of each for every level."""

    name: ClassVar[str] = ""
    """A level gives this plug-in's keys as `"plugins": {name: {...}}`."""
    level_keys: ClassVar[type] = NoSettings
    """A dataclass of those keys, written as a game's settings are."""
    picture_keys: ClassVar[Collection[str]] = ()
    """The keys whose value is the path of a picture. Codes, collections and replays take those files along."""
    grids: Collection[str] | None = None
    """The grids that it works on, such as `("square",)`, or None for all. A level with any other is refused."""

    def __init__(self, setup: PluginSetup) -> None:
        self.setup, self.level = setup, setup.level
        given = self.level.plugins.get(self.name, {})
        self.keys = self.level_keys(**checked(self.level_keys, given, f"{self.level.source}: plugins: {self.name}"))

    # In play

    def resources(self) -> Iterable[object]:
        """Data that never changes in play. A system gets each by its class, from `world.resource`."""
        return ()

    def players(self) -> int:
        """How many players this level needs, if that is more than its game has."""
        return 1

    def names(self) -> Iterable[str]:
        """The things that it can make, for the editor to offer."""
        return ()

    def make(self, placed: Placed) -> Iterable[Component] | None:
        """The components of a thing on a map, or None if it is not this plug-in's. A `ValueError` refuses it."""
        return None

    def placed(self, world: World) -> None:
        """A map's things have just been put into the world."""

    def arrive(self, world: World) -> None:
        """The world has just gone to another map."""

    # On screen

    def art(self, world: World) -> Any:
        """A `ThingArt` that draws its things, or None. Import it here, so that a game with no window does without."""
        return None

    def editor(self) -> Any:
        """An `EditorExtension`, or None. The editor has a form for the `level_keys` in any case."""
        return None

    def picture(self, key: str) -> Path | None:
        """The file that one of the `picture_keys` names. It raises `InputError` if the level may not read that."""
        found = self.pictures().get(f"{self.name}.{key}")
        return found.root.checked(found.path) if found else None

    # In files. The defaults do for a plug-in that reads only its own keys.

    def deciding(self) -> Mapping[str, object]:
        """What it reads of the level that bears on play. The hash covers that."""
        keys = {key: value for key, value in deciding(self.keys).items() if key not in self.picture_keys}
        return {f"plugins.{self.name}": keys}

    def pictures(self) -> Mapping[str, NamedPicture]:
        """The pictures that the plug-in reads, each under a name that no other plug-in uses."""
        level, found = self.level, {}
        for key in self.picture_keys:
            path = level.pictures.get(f"{self.name}.{key}") or getattr(self.keys, key)
            if path:
                found[f"{self.name}.{key}"] = NamedPicture(level.root.path(path, level.folder), level.root)
        return found

    def files(self) -> Iterable[Path]:
        """All that it reads. `--watch` follows them, an export takes them, and no output replaces them."""
        return [picture.path for picture in self.pictures().values()]

    def stored(self, document: Document) -> Document:
        """The level as a save holds it, which must need no other file to be played."""
        return document

    def shared(self, document: Document, pictures: Mapping[str, str]) -> Document:
        """The level as a code holds it. `pictures` has the new path of each picture that goes with it."""
        if not self.picture_keys or self.name not in self.level.plugins:
            return document
        own = {key.lower(): value for key, value in self.level.plugins[self.name].items()}
        own |= {key: pictures.get(f"{self.name}.{key}", "") for key in self.picture_keys if key in own}
        return document | {"plugins": {**document["plugins"], self.name: own}}

    def needs_tile_art(self, name: str) -> bool:
        """Whether it draws this thing with the picture of its tile in a Tiled map."""
        return False

    def removable(self, texts: Collection[str], where: str) -> list[str] | None:
        """For `--without` and `needs`: these in their one spelling, or None if it has nothing to take out."""
        return None


PluginMaker = Callable[[PluginSetup], Plugin]
