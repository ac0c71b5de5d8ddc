"""A game's look: how it is drawn, how it sounds, and which keys play it."""

import colorsys
import zlib
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, ClassVar

from tilewright.components import GridPos
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import World
from tilewright.levels.model import Placed
from tilewright.session.game import Game, load_part
from tilewright.session.session import Session
from tilewright.view.art.noun_pictures import load_pictures
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import Color, Palette
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.widgets import button
from tilewright.view.scenery import Scenery
from tilewright.view.sound import Sound

_TOOL_ICONS = {"restart": "clockwise", "pause": "menu", "mute": "sound", "wait": "clock", "hint": "bulb", "peek": "eye"}


@dataclass(frozen=True, kw_only=True)
class Frame:
    """What a look may know beyond the world."""

    now: float = 0
    """Seconds. The clock stops while a real-time game is paused."""
    calm: bool = True
    """The player asked for reduced motion, or this is a still picture."""
    best: int = 0
    """The best score on this level."""
    muted: bool = False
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
    caps: Mapping[str, str] = field(default_factory=dict)
    """By action, what is printed on its key on the device in use, for `key_caps`."""

    def progress(self, start: float, seconds: float) -> float:
        """How far an animation has got, from 0 to 1. When calm, every animation is over at once."""
        return 1.0 if self.calm else min(1.0, max(0.0, (self.now - start) / seconds))


class Look:
    """Subclass it, or `BoardLook`, and name the subclass in `Game.look`.

    A look reads the world and never changes it. A new one is made at every start and restart.
    """

    palette: Palette = Palette()
    size: ClassVar[tuple[float, float]] = (600, 720)
    """The least room that it needs, in layout units."""
    keys: ClassVar[Mapping[str, Sequence[str]]] = {}
    """Keys and pad buttons by action, or by `wait`, `hint` or `peek`. Directions, undo and restart have some."""
    labels: ClassVar[Mapping[str, str]] = {}
    """What actions are called on screen. Those with one label share a hint; one with "" gets none."""
    swipes: ClassVar[bool] = False
    """Whether a drag with the mouse presses a direction."""
    repeats: ClassVar[bool] = False
    """Whether a held key goes on taking turns."""
    difficulties: ClassVar[Mapping[str, Mapping[str, Any]]] = {}
    """Settings by label, for the difficulty panel."""
    custom: ClassVar[Mapping[str, str]] = {}
    """Labels by whole-number setting, for the custom panel."""

    tune: Sound = ()
    """Music, played over and over."""

    def __init__(self, session: Session) -> None:
        self.session = session
        tiled = session.level.tiled
        self._scenery = Scenery(tiled, things=False) if tiled else None
        load_pictures(session.world, tiled)

    @property
    def world(self) -> World:
        return self.session.world

    def rules(self) -> Sequence[str]:
        """Paragraphs for a screen that is shown before play; with none there is no such screen."""
        return ()

    def ending(self) -> tuple[str, str]:
        """A heading and a line for a game that is won or lost."""
        heading = "You win!" if self.session.status == "won" else "Game over"
        return heading, f"You scored {self.session.score:,}." if self.session.score else ""

    def react(self, frame: Frame) -> Iterable[Sound]:
        """Called after every tick: start animations for `world.events`, and return the sounds to play."""
        return ()

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The whole game screen. It may be called twice for one frame, so it changes nothing."""
        x, y, ink = area.x + 28, area.y + 44, self.palette.text
        canvas.text(self.session.level.title, x, y, 28, ink, weight=700, align=0, width=area.w - 280)
        if self.session.score:
            canvas.text(f"{self.session.score:,}", area.right - 92, y, 28, self.palette.accent, align=1)
        menu = Rect.around(area.right - 50, y, 44, 44)
        canvas.icon("menu", menu.cx, y, 26, self.palette.accent if canvas.hotspot(menu, "pause") else ink)
        self.draw_board(canvas, Rect(x, area.y + 84, area.w - 56, area.h - 96), frame)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The board alone, as large as fits. The level list shows it as a preview."""
        world = self.world
        cell = canvas.snap(min(area.w / world.width, area.h / world.height, 96))
        board = Rect.around(area.cx, area.cy, cell * world.width, cell * world.height)
        canvas.rect(board.inset(-6), self.palette.surface, radius=12)
        self.draw_scenery(canvas, board, frame)
        for thing, pos in world.each(GridPos):
            if name := world.name(thing):
                self.draw_thing(canvas, Rect(board.x + pos.x * cell, board.y + pos.y * cell, cell, cell), Placed(name))

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        """One thing of a map on its own, for the editor and the tileset."""
        color = Color(*colorsys.hsv_to_rgb(zlib.crc32(thing.name.encode()) % 360 / 360, 0.5, 0.95))
        canvas.rect(box.inset(box.w * 0.04), color, radius=box.w * 0.18)
        label, ink = thing.name.rpartition(":")[2], self.palette.background
        canvas.text(label, box.cx, box.cy, box.w * 0.4, ink, weight=700, width=box.w * 0.78)

    def draw_tools(self, canvas: Canvas, box: Rect, frame: Frame, *actions: str) -> None:
        """A row of the window's own buttons: `undo`, `restart`, `pause`, `mute`, `bot`, `wait`, `hint` or `peek`."""
        for action, place in zip(actions, box.columns(len(actions), 6), strict=True):
            icon = "muted" if action == "mute" and frame.muted else _TOOL_ICONS.get(action, action)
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
        if self._scenery and (board := self.session.level.map):
            cells = cells or Rect(0, 0, self.world.width, self.world.height)
            part = self._scenery.of_cells(cells.moved(0, board.height - self.world.height))
            self._scenery.draw(canvas, part, box, 0 if frame.calm else frame.now)

    def draw_backdrop(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """What a story's scene is played in front of. Its cast stands on the area's bottom edge."""

    def draw_portrait(self, canvas: Canvas, box: Rect, name: str, frame: Frame, *, talking: bool, facing: int) -> None:
        """One of a scene's cast. `facing` is 1 for right and -1 for left."""
        self.draw_thing(canvas, box, Placed(name))

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The picture on the game's card in the launcher."""
        self.draw_board(canvas, area.inset(20), frame)


def look_of(game: Game) -> type[Look]:
    look: type[Look] = load_part(game, game.look or "tilewright.view.board_look:BoardLook")
    return look


def clock_time(ticks: int) -> str:
    """As `1:07.5`."""
    minutes, tenths = divmod(ticks * 10 // TICKS_PER_SECOND, 600)
    return f"{minutes}:{tenths // 10:02}.{tenths % 10}"


def title_of(game: Game) -> str:
    return game.title or game.name.capitalize()
