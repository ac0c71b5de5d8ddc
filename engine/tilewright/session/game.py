"""What a game is: a list of systems, and a few facts that let the engine do the rest."""

import pkgutil
from collections.abc import Callable, Collection, Generator, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from datetime import date
from pathlib import Path
from typing import Any, ClassVar

from tilewright.core.errors import InputError, quote
from tilewright.core.events import Event
from tilewright.core.input import MOST_PLAYERS, RESERVED
from tilewright.core.plans import Plan
from tilewright.core.schedule import System, check_settings
from tilewright.core.settings import NoSettings
from tilewright.core.state import Component, Transient
from tilewright.core.world import World, blank_of
from tilewright.levels.model import Level, Placed
from tilewright.session.plugin import PluginMaker

Maker = Callable[[Placed], Iterable[Component]]
"""Gives the components for a thing on a map, but for its position. It raises ValueError to refuse one."""
Upgrade = Callable[[str, dict[str, Any]], dict[str, Any] | None]
"""Given a component's stored name and all its saved fields, returns the new fields, or None to drop the component."""


@dataclass(frozen=True)
class Turns:
    """A tick is a turn, and passes only when the player acts."""

    turn_based: ClassVar[bool] = True
    """True, since a tick comes with each input."""


@dataclass(frozen=True)
class Ticks:
    """Sixty ticks a second, whatever the player does."""

    turn_based: ClassVar[bool] = False
    """False, since ticks come by the clock."""


@dataclass(frozen=True, kw_only=True)
class Undo:
    """Undo returns to the end of the last tick with a `returns_to` event before the last `takes_back` event.

    With no events named, it takes back a turn that changed something, or in real time the last key press.
    """

    takes_back: tuple[type[Event], ...] = ()
    """A tick with one of these events is a move that undo takes back."""
    returns_to: tuple[type[Event], ...] = ()
    """Undo returns to the end of a tick that had one of these events."""
    forfeits_record: bool = False
    """Whether a game in which undo was used sets no record."""
    enabled: bool = True
    """False turns undo off: no history is kept, and the window offers no key or button for it."""

    def __post_init__(self) -> None:
        if bool(self.takes_back) != bool(self.returns_to):
            raise ValueError("name both `takes_back` and `returns_to`, or neither")


@dataclass(frozen=True)
class Bot:
    """A program that plays a game, from only what a player can see."""

    see: Callable[[World], Any]
    """What a player can see of the world, as plain data. It is all that `play` gets."""
    play: Callable[[Callable[[], Any]], Iterator[str | None]]
    """Given a function that looks, yields script steps, and returns if it gives up.

    It yields None every few milliseconds while it thinks, so that a window can draw. No tick passes meanwhile.
    """


def size_of_map(level: Level, settings: Any) -> tuple[int, int]:
    """The map's size or, with no map, the `width` and `height` settings."""
    if level.map is None:
        if not hasattr(settings, "width") or not hasattr(settings, "height"):
            raise InputError(f'{level.source}: the key "map" is missing, and this game needs one')
        return settings.width, settings.height
    for side, size in (("width", level.map.width), ("height", level.map.height)):
        if hasattr(settings, side) and getattr(settings, side) not in (size, getattr(type(settings)(), side)):
            raise InputError(
                f'{level.source}: setting "{side}" is {getattr(settings, side)}, but the map\'s {side} is {size}; '
                "a map gives the board's size, so drop the setting or change the map"
            )
    return level.map.width, level.map.height


def size_of_well(level: Level, settings: Any, headroom: int = 0) -> tuple[int, int]:
    """The `width` and `height` settings. A map is the bottom of the well, and may stand `headroom` rows out of it."""
    if level.map and (level.map.width > settings.width or level.map.height > settings.height + headroom):
        raise InputError(
            f"{level.source}: map: {level.map.width} x {level.map.height} does not fit a field of "
            f'{settings.width} x {settings.height}; raise "width" or "height"'
        )
    return settings.width, settings.height


@dataclass(frozen=True, kw_only=True, eq=False)
class Game:
    name: str
    """The name by which the command line, levels and saves know the game."""
    actions: Sequence[str]
    """The things that a player can do, as lower-case words."""
    systems: Sequence[System]
    """Run in this order, once a tick."""
    clock: Turns | Ticks = Turns()
    """Whether a tick is a turn, or a sixtieth of a second."""
    settings: type = NoSettings
    """A dataclass whose fields all have defaults. One called `undo_limit` bounds the undo history."""
    things: Mapping[str, Maker] = field(default_factory=dict)
    """What a map may hold, by name; `tile:*` stands for every name that begins so."""
    terrain: Sequence[str] = ()
    """Names that are solid and never change. They go into one `Terrain`, and cost no entities."""
    plugins: Sequence[PluginMaker] = ()
    """The classes of its plug-ins, each of which may add things, level keys, art and editor forms."""
    palette: Sequence[str] = ()
    """Names that match a pattern in `things`, for the editor and the tileset to offer."""
    size: Callable[[Level, Any], tuple[int, int]] = size_of_map
    """Gives the board's width and height, from the level and the settings."""
    start: Sequence[System] = ()
    """Run once, after the map's things are placed. They raise ValueError to refuse a level."""
    stats: Callable[[World], Mapping[str, Any]] = lambda world: {}
    """Gives the game's own figures, for the report and the side panel."""
    rules: Callable[[World], Sequence[str]] = lambda world: ()
    """The sentences in force, for the report."""
    unread: Callable[[World], Collection[type[Component]]] = lambda world: ()
    """Kinds of component that can make no difference from this world on, and that the solver may ignore."""
    after_end: Callable[[World], Sequence[str]] = lambda world: ()
    """The actions that still count now that the game is won or lost."""
    chords: Sequence[str] = ()
    """Actions that are held together, such as `right+jump`, for a learning agent to choose from."""
    on_cell: Sequence[str] = ()
    """Actions that are on a cell, which `world.input.cell` gives."""
    between_cells: Sequence[str] = ()
    """Actions that are dragged from `world.input.cell` to `world.input.to_cell`."""
    longest_drag: int = 1
    """The most steps between the two cells of such an action that a learning agent gets a number for."""
    with_value: Sequence[str] | Mapping[str, Sequence[str | int]] = ()
    """Actions that carry a word or a whole number, which `world.input.value` gives. A dict also lists their values."""
    players: int = 1
    """How many people play, from 1 to 4."""
    players_for: Callable[[Any], int] | None = None
    """How many play with these settings, where that differs from level to level."""
    to_move: Callable[[World], int] | None = None
    """In a game of turns for several, whose turn it is. Clicks, keys and the steps of `moves` are that player's."""
    evaluate: Callable[[World, int], float] | None = None
    """How good a world is for a player, for the computer opponent. Higher is better, on any scale."""
    moves: Callable[[World], Iterable[str | Plan]] | None = None
    """The steps that make sense now, such as `dig@3,4`, for the solver and action masks. By default, all there are.

    Or whole moves, such as `left*3 up`, which the solver tries before it falls back on all steps.
    """
    distance: Callable[[World], float] | None = None
    """How far a win looks, or `math.inf` in a dead end. The solver looks at nearer states first."""
    observe: Callable[[World], Mapping[str, Sequence[float]]] = lambda world: {}
    """What a player sees beside the board, such as previews, for a learning agent. Each keeps its length."""
    arrive: Sequence[System] = ()
    """Run after each arrival on another map."""
    largest_map: tuple[int, int] | None = None
    """For a game that makes maps in play, the width and height that an environment must have room for."""
    profile: type[Component] | None = None
    """A board-wide component that lasts from game to game, such as what the player has unlocked."""
    undo: Undo = Undo()
    """What one undo takes back."""
    upgrades: Sequence[Upgrade] = ()
    """Bring the saves of earlier versions up to date. Add each new one at the end, and never remove one."""
    levels: Path | None = None
    """A folder of level files. Its `order.txt`, if it has one, names them in playing order."""
    story: Path | None = None
    """A `.story.json` file: the scenes around its levels, and a start menu."""
    numbered: Sequence[str] = ()
    """The steps that get an environment's first action numbers. List today's before you add an action."""
    title: str = ""
    """The name that players see."""
    version: str = ""
    """Any text, such as `1.2`. Online, it tells two players which of them has to update."""
    about: str = ""
    """One sentence that the launcher shows under the title."""
    look: str | type = ""
    """The game's `Look`; or its `module:Class`, which is imported only when something is drawn."""
    bot: str | Bot = ""
    """The game's `Bot`; or its `module:name`, which is imported only when it plays."""

    def __post_init__(self) -> None:
        if not 1 <= self.players <= MOST_PLAYERS:
            raise ValueError(f"players: a game has 1 to {MOST_PLAYERS}")
        if not isinstance(self.upgrades, Sequence) or not all(map(callable, self.upgrades)):
            raise ValueError("upgrades: give a list of functions, each of (name, fields)")
        if not isinstance(self.plugins, Sequence) or not all(map(callable, self.plugins)):
            raise ValueError("plugins: give a list of classes that derive from Plugin")
        if not isinstance(self.undo, Undo):
            raise ValueError("undo: give an Undo; Undo(enabled=False) turns it off")
        if self.profile is not None and not _can_be_a_profile(self.profile):
            raise ValueError("profile: give the class of a frozen component in which every field has a default")
        if self.to_move and not self.clock.turn_based:
            raise ValueError("to_move: is for a game of turns; in real time everyone moves at once")
        self._check_actions()
        check_settings(self.all_systems, self.settings)

    @property
    def all_systems(self) -> list[System]:
        return [*self.start, *self.systems, *self.arrive]

    @property
    def most_players(self) -> int:
        """In any level."""
        return MOST_PLAYERS if self.players_for else self.players

    @property
    def values(self) -> dict[str, tuple[str, ...]]:
        """Each action that carries a value, with the values that are listed for it."""
        listed = self.with_value if isinstance(self.with_value, Mapping) else {}
        return {action: tuple(str(value).lower() for value in listed.get(action, ())) for action in self.with_value}

    def _check_actions(self) -> None:
        for name in ("on_cell", "between_cells", "with_value"):
            chosen = getattr(self, name)
            if isinstance(chosen, str) or not set(chosen) <= set(self.actions):
                raise ValueError(f"{name}: {chosen!r} is not a tuple of some of the game's actions")
        both = set(self.on_cell) & set(self.between_cells)
        if both:
            raise ValueError(f"{min(both)!r}: an action is on a cell or between cells, and not both")
        for chord in self.chords:
            if not set(chord.split("+")) <= set(self.actions):
                raise ValueError(f"{chord!r}: a chord is some of the game's actions, joined by +")
        taken = (*RESERVED, "pause", "mute", "bot", "hint")  # the last four are the window's own buttons
        for action in self.actions:
            if action in taken or not action.isidentifier() or action != action.lower():
                raise ValueError(f"{action!r}: an action is a lower-case word other than {', '.join(taken)}")

    def all_plugins(self) -> Sequence[PluginMaker]:
        return self.plugins

    def standard_look(self) -> type | None:
        """For a game that names no `look`."""
        return None

    def daily_puzzle(self, day: date) -> Generator[None, None, dict[str, Any]] | None:
        """The work that makes that day's level; or None, if the game has no puzzle of the day."""
        return None


def _can_be_a_profile(kind: object) -> bool:
    if not isinstance(kind, type) or not issubclass(kind, Component):
        return False
    return not issubclass(kind, Transient) and blank_of(kind) is not None


def load_part(game: Game, reference: object) -> Any:
    """What one of a game's `module:name` fields refers to."""
    try:
        return pkgutil.resolve_name(reference) if isinstance(reference, str) else reference
    except (ImportError, AttributeError, ValueError) as error:
        raise InputError(f"game {quote(game.name)}: {reference} cannot be loaded: {error}") from error
