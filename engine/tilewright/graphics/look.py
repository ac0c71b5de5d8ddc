"""A game's look: how it is drawn, how it sounds, and which keys play it."""

import colorsys
import sys
import zlib
from collections.abc import Callable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from tilewright.core.components import GridPos, Outcome
from tilewright.core.errors import InputError
from tilewright.core.files.root import Root, lies_in
from tilewright.core.maps import MAIN
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.settings import fields_of
from tilewright.core.world import World
from tilewright.graphics.assets.cache import beside_class, cached
from tilewright.graphics.assets.font import read_font
from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.languages.translation import add_catalogues, tr
from tilewright.graphics.mistakes import check_controls, is_playable
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pictures import read_image
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.graphics.scenery import Scenery
from tilewright.graphics.thing_art import ThingArt
from tilewright.graphics.tile_pictures import Sheets
from tilewright.graphics.ui.widgets import button
from tilewright.levels.model import Level, Placed
from tilewright.session.game import Game, load_part
from tilewright.session.session import Session
from tilewright.session.setup import Setup

T = TypeVar("T")

ICON_SIDE = 128
_ENGINE = Path(__file__).parents[1]

TOOL_ICONS = {"restart": "clockwise", "pause": "menu", "mute": "sound", "wait": "clock", "hint": "bulb", "peek": "eye"}


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What a look may know beyond the world."""

    now: float = 0
    """Seconds. The clock stops while a real-time game is paused."""
    calm: bool = True
    """The player asked for reduced motion, or this is a still picture."""
    best: int = 0
    """The best score on this level."""
    fastest: int | None = None
    """The fewest ticks in which this level was won."""
    countdown: float = 0
    """How many beats are left until play begins."""
    muted: bool = False
    """Whether the player has turned the sound off."""
    bot: bool = False
    """A bot is playing."""
    restarted: bool = False
    """Undo can take back a restart."""
    hint: str = ""
    """The solver's advice: an action or `wait`; `?` while it thinks."""
    between: float = 1
    """In real time, how far this frame is from the tick before the last (0) to the last (1)."""
    peek: bool = False
    """The player holds the key that the look gave to `peek`."""
    pan: tuple[float, float] = (0.5, 0.5)
    """While a look that `pans` is peeked at: how far across and down the map the player looks, from 0 to 1."""
    cursor: tuple[int, int] | None = None
    """In a game with actions on cells, the one that the pointer or the keys are on."""
    grabbed: tuple[int, int] | None = None
    """Where an action between cells has begun."""
    choice: int = 0
    """Which of a dialogue's choices the keys are on."""
    caps: Mapping[str, str] = field(default_factory=dict)
    """By action, what is printed on its key on the device in use, for `key_caps`."""

    def progress(self, start: float, seconds: float) -> float:
        """How far an animation has got, from 0 to 1. When calm, every animation is over at once."""
        return 1.0 if self.calm else min(1.0, max(0.0, (self.now - start) / seconds))


class Dial(NamedTuple):
    """A setting that the player steps through."""

    label: str
    """What the menu calls the setting."""
    values: Mapping[Any, str]
    """The dial's values in order, each with how it is shown."""


class Cells(Rect):
    """The meaning of a hotspot that shows these cells of the board."""


class Look:
    """Subclass it, or `BoardLook`, and name the subclass in `Game.look`.

    A look reads the world and never changes it. A new one is made at every start and restart.
    """

    palette: Palette = Palette()
    """The colours of the screen, and of the menus over it."""
    size: ClassVar[tuple[float, float]] = (600, 720)
    """The least room that it needs, in layout units."""
    keys: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Keys and pad buttons by action, or by `wait`, `hint` or `peek`. Directions, undo and restart have some."""
    shared_keys: ClassVar[Mapping[str, Sequence[str]]] = {}
    """In place of `keys`, in a level for more players than the game has as a rule."""
    labels: ClassVar[Mapping[str, str]] = {}
    """What actions are called on screen. Those with one label share a hint; one with "" gets none."""
    swipes: ClassVar[bool] = False
    """Whether a drag with the mouse presses a direction."""
    repeats: ClassVar[bool] = False
    """Whether a held key goes on taking turns."""
    difficulties: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Settings by label, for the difficulty panel."""
    custom: ClassVar[Mapping[str, str | Dial]] = {}
    """By setting, for the custom panel: the label of a whole number or a switch, or a `Dial`.

    Settings of `handling` get a panel of their own, and hold in every level.
    """
    own_pictures: ClassVar[tuple[str, Sequence[str]] | None] = None
    """A cosmetic setting that takes a folder, and the things for which the player may put a picture there.

    That of `tile:8` is named `8`.
    """
    pans: ClassVar[bool] = False
    """Whether `peek` opens a map: play stops, and directions or a drag move `Frame.pan`. A tap keeps it open."""
    rewinds: ClassVar[bool] = False
    """Whether a loss is undone by itself after a moment, with no ending shown."""
    counts_down: ClassVar[bool] = False
    """Whether a real-time game waits for three beats before its first tick."""

    pointer: ClassVar[Mapping[str, str]] = {}
    """Actions on cells by `left`, `right` and `drag`. By default, the game's own in their order."""
    touch_buttons: ClassVar[Mapping[str, str] | None] = None
    """For a touch screen, an icon's name or a label by action. By default, each action with a key and no swipe."""
    touch_overlay: ClassVar[bool] = False
    """On a wide screen they lie over the game, and not beside it."""
    icon: ClassVar[Path | None] = None
    """A picture for the window of `tilewright.play`."""

    font: ClassVar[Path | None] = None
    """A TTF or OTF file for all that the look writes."""

    translations: ClassVar[Path | None] = None
    """A folder of gettext catalogues, such as `ko.po`."""

    tune: Audio = ()
    """Music, played over and over."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._levels = {MAIN: session.level, **session.level.maps}
        self._scenery = _scenery_of(self._levels)
        made = (plugin.art(session.world) for plugin in session.setup.plugins)
        self.plugin_art: list[ThingArt] = [art for art in made if art]
        kind = type(self)
        check_controls(kind, session.game)
        font_of(self)
        icon_of(self)
        if not hasattr(kind.tune, "__get__") and not is_playable(kind.tune or (), f"{kind.__name__}.tune"):
            self.tune = ()

    @property
    def world(self) -> World:
        """The world that is on screen."""
        return self.session.world

    @classmethod
    def is_race(cls, settings: Any) -> bool:
        """Whether the best result of a level with these settings is a time, and not a score."""
        return False

    def root_of(self, setting: str) -> Root:
        """For a setting that names a file, such as a theme. Find and read the file through this, in `__init__`."""
        return self.session.setup.root_of(setting)

    def rules(self) -> Sequence[str]:
        """Paragraphs for a screen that is shown before play; with none there is no such screen."""
        return ()

    def ending(self) -> tuple[str, str]:
        """A heading and a line for a game that is won or lost."""
        winner = self.world[Outcome].winner
        if self.session.setup.players > 1 and (winner or self.session.status == "won"):
            heading = tr("Player {player} wins!", player=winner) if winner else tr("A draw")
            scores = self.session.scores
            return heading, tr(" to ").join(f"{points:,}" for points in scores) if any(scores) else ""
        heading = tr("You win!") if self.session.status == "won" else tr("Game over")
        return heading, tr("You scored {points}.", points=f"{self.session.score:,}") if self.session.score else ""

    def react(self, frame: Frame) -> Iterable[Audio]:
        """Called after every tick: start animations for `world.events`, and return the sounds to play."""
        return ()

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The whole game screen. It may be called twice for one frame, so it changes nothing."""
        x, y, ink = area.x + 28, area.y + 44, self.palette.text
        canvas.text(tr(self.session.level.title), x, y, 28, ink, weight=700, align=0, width=area.w - 280)
        if self.session.score:
            canvas.text(f"{self.session.score:,}", area.right - 92, y, 28, self.palette.accent, align=1)
        menu = Rect.around(area.right - 50, y, 44, 44)
        canvas.icon("menu", menu.cx, y, 26, self.palette.accent if canvas.hotspot(menu, "pause") else ink)
        self.draw_board(canvas, Rect(x, area.y + 84, area.w - 56, area.h - 96), frame)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """In place of `draw`, on a phone held either way. A unit is a pixel of the page, and a button needs 44.

        A look without one is scaled down.
        """

    def follow_pointer(self, cell: tuple[int, int], lifted: bool) -> Sequence[str]:
        """Actions to press for a finger on the board: the first in each tick while it is down, and all as it lifts."""
        return ()

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The board alone, as large as fits. The level list shows it as a preview."""
        world = self.world
        cell = canvas.snap(min(area.w / world.width, area.h / world.height, 96))
        board = Rect.around(area.cx, area.cy, cell * world.width, cell * world.height)
        canvas.rect(board.inset(-6), self.palette.surface, radius=12)
        self.draw_scenery(canvas, board, frame)
        for thing, pos in world.each(GridPos):
            name = world.name(thing)
            if name:
                self.draw_thing(canvas, Rect(board.x + pos.x * cell, board.y + pos.y * cell, cell, cell), Placed(name))
        self.draw_cursor(canvas, board, frame)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        """Draw one thing of a map on its own, for the editor and the tileset."""
        color = Color(*colorsys.hsv_to_rgb(zlib.crc32(thing.name.encode()) % 360 / 360, 0.5, 0.95))
        canvas.rect(box.inset(box.w * 0.04), color, radius=box.w * 0.18)
        label, ink = thing.name.rpartition(":")[2], self.palette.background
        canvas.text(label, box.cx, box.cy, box.w * 0.4, ink, weight=700, width=box.w * 0.78)

    def draw_tools(self, canvas: Canvas, box: Rect, frame: Frame, *actions: str) -> None:
        """A row of the window's own buttons: `undo`, `restart`, `pause`, `mute`, `bot`, `wait`, `hint` or `peek`."""
        for action, place in zip(actions, box.columns(len(actions), 6), strict=True):
            icon = "muted" if action == "mute" and frame.muted else TOOL_ICONS.get(action, action)
            lit = {"bot": frame.bot, "hint": bool(frame.hint)}.get(action, False)
            button(
                canvas,
                self.palette,
                place,
                action,
                icon=icon,
                lit=lit,
                enabled=action != "undo" or self.session.can_undo or frame.restarted,
            )

    def draw_scenery(self, canvas: Canvas, box: Rect, frame: Frame, cells: Rect | None = None) -> None:
        """What a Tiled map has beside its things. The box shows these cells, or the whole board."""
        scenery = self._scenery.get(self.world.map)
        if scenery and (level := self._levels[self.world.map]).map:
            cells, (x, y) = cells or Rect(0, 0, self.world.width, self.world.height), level.scenery_at
            part = scenery.of_cells(cells.moved(-x, level.map.height - self.world.height - y))
            scenery.draw(canvas, part, box, 0 if frame.calm else frame.now)

    def draw_cursor(self, canvas: Canvas, box: Rect, frame: Frame, cells: Rect | None = None) -> None:
        """Lets the pointer act on the board, and marks the cell that it is on. The box shows these cells, or all."""
        aims = self.session.game.on_cell or self.session.game.between_cells
        cells = cells or Rect(0, 0, self.world.width, self.world.height)
        if aims or type(self).follow_pointer is not Look.follow_pointer:
            canvas.hotspot(box, Cells(*cells))
        for cell, color in ((frame.grabbed, self.palette.accent), (frame.cursor, self.palette.text)) if aims else ():
            if cell and cells.holds(cell[0] + 0.5, cell[1] + 0.5):
                side = box.w / cells.w
                spot = Rect(box.x + (cell[0] - cells.x) * side, box.y + (cell[1] - cells.y) * side, side, side)
                canvas.rect(spot, color, radius=side / 6, border=max(2, side / 18))

    def draw_backdrop(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """What a story's scene is played in front of. Its cast stands on the area's bottom edge."""

    def draw_portrait(self, canvas: Canvas, box: Rect, name: str, frame: Frame, *, talking: bool, facing: int) -> None:
        """Draw a member of a scene's cast. `facing` is 1 for right and -1 for left."""
        self.draw_thing(canvas, box, Placed(name))

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The picture on the game's card in the launcher."""
        self.draw_board(canvas, area.inset(20), frame)


def look_of(game: Game) -> type[Look]:
    look: type[Look] = load_part(game, game.look) if game.look else game.standard_look() or Look
    if look.translations:
        add_catalogues(beside_class(look, "translations", look.translations))
    return look


def look_for(session: Session) -> Look:
    """The game's look, made within the level's root. The files that it reads are noted in `Setup.look_files`."""
    kind = look_of(session.game)
    with _root_for(kind, session.setup).reading() as files:
        look = kind(session)
    session.setup.look_files.update(_of_the_level(files, kind, session.setup))
    return look


def _of_the_level(files: set[Path], kind: type[Look], setup: Setup) -> set[Path]:
    """Leaves out the engine's and the game's own files, but for those that lie where a setting points."""
    pointed_at = []
    for name in fields_of(setup.game.settings):
        with suppress(InputError):
            path = _named_by(name, setup)
            if path:
                pointed_at.append(path if path.is_dir() else path.parent)
    own = _folders_of(kind, setup.game)
    theirs = {path for path in files if not lies_in(path, own) or lies_in(path, pointed_at)}
    return {path for path in theirs if not lies_in(path, [_ENGINE])}


def _named_by(setting: str, setup: Setup) -> Path | None:
    value = getattr(setup.settings, setting)
    return setup.root_of(setting).find(value) if isinstance(value, str) else None


def _root_for(kind: type[Look], setup: Setup) -> Root:
    """If any of the setup is a stranger's, its look reads only the files of that, of the game and of the player."""
    roots = {name: setup.root_of(name) for name in fields_of(setup.game.settings)}
    confined = [root for root in (setup.level.root, *roots.values()) if root.confined]
    if not confined:
        return setup.level.root
    allowed = [place for root in confined for place in (root.folder, *root.also)]
    allowed += _folders_of(kind, setup.game)
    for name, root in roots.items():
        path = None if root.confined else _named_by(name, setup)
        if path:
            allowed.append(path)
    return confined[0].allowing(allowed)


def _folders_of(kind: type[Look], game: Game) -> list[Path]:
    """Where a game keeps its own files: with its levels, and in the packages that its look is made of."""
    packages = (sys.modules.get(base.__module__.partition(".")[0]) for base in kind.__mro__)
    files = (getattr(package, "__file__", None) for package in packages)
    folders = [Path(file).parent for file in files if file]
    return [*folders, game.levels] if game.levels else folders


def _scenery_of(levels: Mapping[str, Level]) -> dict[str, Scenery]:
    """The limit on pixels is for all of a level's maps together."""
    sheets = Sheets()
    found = {}
    for name, level in levels.items():
        if level.tiled:
            with level.root.reading():
                found[name] = Scenery(level.tiled, things=False, sheets=sheets)
    return found


def translations_of(game: Game) -> Path | None:
    look = look_of(game)
    return beside_class(look, "translations", look.translations) if look.translations else None


def font_of(look: Look) -> bytes:
    return _file_of(look, "font", read_font) or b""


def icon_of(look: Look, side: int = ICON_SIDE) -> Bitmap | None:
    return _file_of(look, "icon", read_image, side)


def draw_icon(canvas: Canvas, look: Look) -> None:
    """For a look that has no file of one."""
    canvas.background = look.palette.background
    canvas.fit(144, 144)
    look.draw_cover(canvas, canvas.area, Frame())


def _file_of(look: Look, attribute: str, read: Callable[..., T], *more: int) -> T | None:
    """A look that has an attribute of this name for a purpose of its own keeps it."""
    path = getattr(type(look), attribute)
    if not isinstance(path, Path) and not (isinstance(path, str) and Path(path).suffix):
        return None
    return cached(read, beside_class(type(look), attribute, Path(path)), *more)


def clock_time(ticks: int) -> str:
    """A number of ticks as a time, such as `1:07.5`."""
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths // 10:02}.{tenths % 10}"


def title_of(game: Game) -> str:
    return tr(game.title or game.name.capitalize())
