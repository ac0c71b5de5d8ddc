"""A game's look: how it is drawn, how it sounds, and which keys play it."""

import colorsys
import zlib
from collections.abc import Callable, Collection, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, ClassVar, NamedTuple, TypeVar

from tilewright.core.components import GridPos, Outcome
from tilewright.core.files.root import Root
from tilewright.core.geometry import Cell, Grid
from tilewright.core.maps import MAIN
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.graphics.assets.cache import beside_class, cached
from tilewright.graphics.assets.font import read_font
from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.camera import View
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look_widgets import LookWidgets
from tilewright.graphics.mistakes import check_controls, check_spelling, is_playable
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Color, Palette
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pictures import read_image
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.graphics.scenery import Scenery
from tilewright.graphics.thing_art import ThingArt
from tilewright.graphics.tile_pictures import Sheets
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.displays import as_color
from tilewright.graphics.ui.drawing import button
from tilewright.graphics.ui.layout import Modal
from tilewright.graphics.ui.widget import Painter, Widget
from tilewright.levels.model import Level, Placed
from tilewright.session.game import Game
from tilewright.session.session import Session

T = TypeVar("T")

ICON_SIDE = 128
PANEL_WIDTH = 240

TOOL_ICONS = {"restart": "clockwise", "pause": "menu", "mute": "sound", "wait": "clock", "hint": "bulb", "peek": "eye"}


class Dial(NamedTuple):
    """A setting that the player steps through."""

    label: str
    """What the menu calls the setting."""
    values: Mapping[Any, str]
    """The dial's values in order, each with how it is shown."""


class Cells(NamedTuple):
    """The meaning of a hotspot that shows this part of the board."""

    part: Rect
    grid: Grid

    def at(self, across: float, down: float) -> Cell:
        """The cell that is this far across and down the hotspot. It may be off the map."""
        return self.grid.cell_at(self.part.x + across * self.part.w, self.part.y + down * self.part.h)


class Highlight(NamedTuple):
    """How a cell is marked."""

    color: str | Color
    """The colour of its wash and its outline."""
    icon: str = ""
    """One of the engine's icons, so that colour is not the only signal."""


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

    starts_at_once: ClassVar[bool] = False
    """Whether the launcher goes straight into play, with no list of levels first and no card of `rules`."""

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

    stage_seconds: float = 0.3
    """How long each stage of a tick is shown. `react` may set it for the stage that it is reacting to."""
    own_actions: ClassVar[Sequence[str]] = ()
    """Actions that are no move, such as opening a bag. Their keys and buttons call `on_action`."""
    dropped_menu_entries: ClassVar[Collection[str]] = ()
    """The engine's entries that the pause menu leaves out, such as `edit`."""

    def __init__(self, session: Session) -> None:
        self.session = session
        self._levels = {MAIN: session.level, **session.level.maps}
        self._scenery = _scenery_of(self._levels)
        made = (plugin.art(session.world) for plugin in session.setup.plugins)
        self.plugin_art: list[ThingArt] = [art for art in made if art]
        kind = type(self)
        self.look_widgets = LookWidgets(self.build_panel, self.build_modal)
        check_controls(kind, session.game)
        check_spelling(kind)
        font_of(self)
        icon_of(self)
        if not hasattr(kind.tune, "__get__") and not is_playable(kind.tune or (), f"{kind.__name__}.tune"):
            self.tune = ()

    @property
    def world(self) -> World:
        """The world that is on screen."""
        return self.session.world

    @property
    def drawn_grid(self) -> Grid:
        """The level's grid, in the proportions of the Tiled map that is on screen if there is one."""
        level = self._levels.get(self.world.map, self.session.level)
        return level.tiled.grid_of_things if level.tiled else self.world.grid

    @classmethod
    def has_own(cls, method: str) -> bool:
        return getattr(cls, method) is not getattr(Look, method)

    @classmethod
    def is_race(cls, settings: Any) -> bool:
        """Whether the best result of a level with these settings is a time, and not a score."""
        return False

    @classmethod
    def score_note(cls, score: int) -> str:
        """What the lists of levels and of records say of a best score."""
        return tr("Best score {score}", score=f"{score:,}")

    def root_of(self, setting: str) -> Root:
        """For a setting that names a file, such as a theme. Find and read the file through this, in `__init__`."""
        return self.session.setup.root_of(setting)

    def rules(self) -> Sequence[str]:
        """Paragraphs for a screen that is shown before play; with none there is no such screen."""
        return ()

    def gestures(self) -> Sequence[str]:
        """What fingers can do beside pressing buttons. It is said on a touch screen only."""
        said = [tr("Swipe to move.")] if self.swipes else []
        if len(self.session.game.on_cell) > 1 or "right" in self.pointer:
            said.append(tr("Tap a cell, or press and hold it for the other action."))
        return said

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

    # The game's own interface

    def build_panel(self) -> Widget | None:
        """Widgets that are always beside the board. They are built anew for every frame."""
        return None

    def build_modal(self) -> Modal | None:
        """The card that is open over the game, if one is. It takes all input, and a real-time game waits for it."""
        return None

    def build_tooltip(self, cell: Cell) -> str | Widget | None:
        """What to say of the cell that the player points at."""
        return None

    def highlighted_cells(self, frame: Frame) -> Mapping[Cell, Highlight]:
        """The cells to mark, such as those that the selected unit can reach."""
        return {}

    def choose_cell(self, cell: Cell) -> str | None:
        """Override it to take clicks on the board. Return a step to play, or None if the click only selects."""
        return None

    def deselect(self) -> bool:
        """Called for Esc and a right click. Return True if there was a selection to drop."""
        return False

    def on_action(self, action: str) -> None:
        """One of `own_actions` was pressed."""

    def menu_entries(self) -> Sequence[Button]:
        """The game's own entries in the pause menu. The menu closes before one acts."""
        return ()

    def painter_of(self, name: str) -> Painter:
        """A function that draws a thing of this name, for a button's `icon` or an `Art`."""
        return lambda canvas, box: self.draw_thing(canvas, box, Placed(name))

    # Drawing

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The whole game screen. It may be called twice for one frame, so it changes nothing."""
        x, y, ink = area.x + 28, area.y + 44, self.palette.text
        canvas.text(tr(self.session.level.title), x, y, 28, ink, weight=700, align=0, width=area.w - 280)
        if self.session.score:
            canvas.text(f"{self.session.score:,}", area.right - 92, y, 28, self.palette.accent, align=1)
        menu = Rect.around(area.right - 50, y, 44, 44)
        canvas.icon("menu", menu.cx, y, 26, self.palette.accent if canvas.hotspot(menu, "pause") else ink)
        room = Rect(x, area.y + 84, area.w - 56, area.h - 96)
        if self.has_own("build_panel"):
            room = room._replace(w=room.w - PANEL_WIDTH - 16)
            self.draw_widget_panel(canvas, Rect(room.right + 16, room.y, PANEL_WIDTH, room.h))
        self.draw_board(canvas, room, frame)

    def draw_widget_panel(self, canvas: Canvas, box: Rect) -> float:
        """Draw what `build_panel` gives, from the top of the box. Returns where it ends."""
        return self.look_widgets.panel.draw(canvas, self.palette, box).bottom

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
        view = View.whole(canvas, area, world.width, world.height, 96, self.drawn_grid)
        canvas.rect(view.area.inset(-6), self.palette.surface, radius=12)
        self.draw_scenery(canvas, view.area, frame)
        self.draw_highlights(canvas, view, frame)
        for thing, pos in world.each(GridPos):
            name = world.name(thing)
            if name:
                self.draw_thing(canvas, view.box(pos.x, pos.y), Placed(name))
        self.draw_cursor(canvas, view.area, frame)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        """Draw one thing of a map on its own, for the editor and the tileset."""
        color = Color(*colorsys.hsv_to_rgb(zlib.crc32(thing.name.encode()) % 360 / 360, 0.5, 0.95))
        canvas.rect(box.inset(box.w * 0.04), color, radius=box.w * 0.18)
        label, ink = thing.name.rpartition(":")[2], self.palette.background
        canvas.text(label, box.cx, box.cy, box.w * 0.4, ink, weight=700, width=box.w * 0.78)

    def draw_ground_cell(self, canvas: Canvas, view: View, cell: Cell, ground: Placed) -> None:
        """Draw one cell of terrain on a grid that is not square."""
        self.draw_thing(canvas, view.box(*cell), ground)

    def draw_tools(self, canvas: Canvas, box: Rect, frame: Frame, *actions: str) -> None:
        """A row of the window's own buttons: `undo`, `restart`, `pause`, `mute`, `bot`, `wait`, `hint` or `peek`."""
        actions = tuple(action for action in actions if action != "undo" or self.session.game.undo.enabled)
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
                enabled=not frame.has_ended and (action != "undo" or self.session.can_undo or frame.restarted),
            )

    def draw_scenery(self, canvas: Canvas, box: Rect, frame: Frame, cells: Rect | None = None) -> None:
        """What a Tiled map has beside its things. The box shows these cells, or the whole board."""
        shown, scenery = self._cells_shown(cells), self._scenery.get(self.world.map)
        canvas.mark_board(box, shown)
        if scenery and (level := self._levels[self.world.map]).map:
            x, y = level.scenery_at
            part = scenery.of_cells(shown.part, (x, y + self.world.height - level.map.height))
            scenery.draw(canvas, part, box, 0 if frame.calm else frame.now)

    def draw_highlights(self, canvas: Canvas, view: View, frame: Frame) -> None:
        """Mark the cells that `highlighted_cells` gives."""
        for (x, y), (given, icon) in self.highlighted_cells(frame).items():
            color = as_color(given, self.palette.accent)
            view.draw_cell(canvas, x, y, color.faded(0.34), zoom=0.92)
            view.draw_cell(canvas, x, y, color, border=max(1.5, view.cell / 26), zoom=0.9)
            if icon:
                canvas.icon(icon, *view.middle(x, y), view.box(x, y).w * 0.42, color)

    def draw_cursor(self, canvas: Canvas, box: Rect, frame: Frame, cells: Rect | None = None) -> None:
        """Lets the pointer act on the board, and marks the cell that it is on. The box shows these cells, or all."""
        aims, shown = has_cursor(type(self), self.session.game), self._cells_shown(cells)
        view = View.showing(shown.part, box, shown.grid)
        canvas.mark_board(box, shown)
        if aims or self.has_own("follow_pointer") or self.has_own("build_tooltip"):
            canvas.hotspot(box, shown)
        for cell, color in ((frame.grabbed, self.palette.accent), (frame.cursor, self.palette.text)) if aims else ():
            if cell and shown.part.holds(*shown.grid.middle(*cell)):
                view.draw_cell(canvas, *cell, color, border=max(2, view.cell / 18))
        if frame.cursor:
            self.look_widgets.pointed_cell = frame.cursor, view.cell_box(*frame.cursor)

    def draw_backdrop(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """What a story's scene is played in front of. Its cast stands on the area's bottom edge."""

    def draw_portrait(self, canvas: Canvas, box: Rect, name: str, frame: Frame, *, talking: bool, facing: int) -> None:
        """Draw a member of a scene's cast. `facing` is 1 for right and -1 for left."""
        self.draw_thing(canvas, box, Placed(name))

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The picture on the game's card in the launcher."""
        self.draw_board(canvas, area.inset(20), frame)

    def _cells_shown(self, part: Rect | None) -> Cells:
        grid = self.drawn_grid
        return Cells(part or Rect(*grid.bounds(self.world.width, self.world.height)), grid)


def has_cursor(kind: type[Look], game: Game) -> bool:
    """Whether the player points at cells."""
    return bool(game.on_cell or game.between_cells) or kind.has_own("choose_cell")


def _scenery_of(levels: Mapping[str, Level]) -> dict[str, Scenery]:
    """The limit on pixels is for all of a level's maps together."""
    sheets = Sheets()
    found = {}
    for name, level in levels.items():
        if level.tiled:
            with level.root.reading():
                found[name] = Scenery(level.tiled, things=False, sheets=sheets)
    return found


def font_of(look: Look) -> bytes:
    return _file_of(look, "font", read_font) or b""


def icon_of(look: Look, side: int = ICON_SIDE) -> Bitmap | None:
    return _file_of(look, "icon", read_image, side)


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
