"""Draws the board of Words."""

import math
from collections.abc import Callable
from typing import NamedTuple

from tilewright import Placed, World
from tilewright.components import FACINGS
from tilewright.view import (
    Canvas,
    Color,
    Frame,
    Pose,
    Rect,
    View,
    chequer,
    draw_sparkles,
    ease_out,
    noun_kind,
    overshoot,
    pulse,
)
from tilewright.words import BLOCK, LETTER
from tilewright_games.word_colors import SLATE, WHITE
from tilewright_games.words.scene import Figure, Scene, Walls
from tilewright_games.words.sceneries import SCENERIES, Colors

STEP_SECONDS = 0.11

_WAYS = {way: name for name, way in FACINGS.items()}


class Moment(NamedTuple):
    """How a thing in play looks in this frame. It is handed to `draw_thing` among the thing's properties."""

    state: str = "lit"
    tint: str = ""
    pose: Pose = Pose()
    squash: float = 0
    zoom: float = 1


def _draw_walls(
    canvas: Canvas, draw_thing: Callable[[Canvas, Rect, Placed], None], first: Rect, colors: Colors, walls: Walls
) -> None:
    """`first` is the box of the cell 0,0."""
    for figure in walls:
        moment = Moment("", figure.tint or colors.tint_of(figure.name), Pose(1, 0, 0, figure.joins))
        draw_thing(canvas, first.moved(figure.x * first.w, figure.y * first.h), Placed(figure.name, {"moment": moment}))


class Board:
    def __init__(
        self, canvas: Canvas, world: World, scene: Scene, room: Rect, draw_thing: Callable[[Canvas, Rect, Placed], None]
    ) -> None:
        self._colors = SCENERIES[world.settings.scenery]
        self._draw_thing = draw_thing
        self._canvas, self._world, self._scene = canvas, world, scene
        fits = min((room.w - 16) / scene.columns, (room.h - 16) / scene.rows)
        self._cell = cell = max(canvas.snap(fits), 1 / canvas.scale)
        width, height = cell * scene.columns, cell * scene.rows
        self.box = Rect(canvas.snap(room.cx - width / 2), canvas.snap(room.cy - height / 2), width, height)

    def draw(self, frame: Frame, scenery: Callable[[Canvas, Rect, Frame, Rect], None]) -> None:
        canvas, scene = self._canvas, self._scene
        floor, background = Color.of(self._colors.floor), Color.of(self._colors.background)
        if scene.outside:
            canvas.rect(self.box, floor)
        else:
            canvas.rect(self.box.inset(-8), floor.mixed(WHITE, 0.14), radius=14)
            canvas.rect(self.box.inset(-5), floor, radius=11)
        canvas.kept(chequer, self.box, scene.columns, scene.rows, floor.mixed(WHITE, 0.025))
        for x, y in scene.outside:
            canvas.rect(self._place(x, y), background)
        cells = Rect(scene.left, scene.top, scene.columns, scene.rows)
        scenery(canvas, self.box, frame, cells)
        done = frame.progress(scene.changed_at, STEP_SECONDS)
        left = 1 - ease_out(done)
        canvas.kept(_draw_walls, self._draw_thing, self._place(0, 0), self._colors, scene.walls)
        for thing, figure in scene.lively.items():
            self._draw_figure(thing, figure, done, left, frame)
        left, top, cell, _ = self._place(0, 0)
        scene.sparks.draw(canvas, View(left, top, cell, cell, cells), frame)
        self._draw_hint(frame)

    def pointed_word(self) -> tuple[str, Rect] | None:
        """The block under the pointer, and its box."""
        canvas = self._canvas
        for figure in reversed(self._scene.figures.values()) if canvas.hovers(self.box) else ():
            if figure.name.startswith((BLOCK, LETTER)):
                box = self._place(figure.x, figure.y)
                if canvas.hovers(box):
                    return figure.name.removeprefix(BLOCK), box
        return None

    def _place(self, x: float, y: float) -> Rect:
        scene, cell = self._scene, self._cell
        return Rect(self.box.x + (x - scene.left) * cell, self.box.y + (y - scene.top) * cell, cell, cell)

    def _draw_figure(self, thing: int, figure: Figure, done: float, left: float, frame: Frame) -> None:
        canvas, scene, name = self._canvas, self._scene, figure.name
        old = scene.before.get(thing)
        start = old or figure
        box = self._place(figure.x + (start.x - figure.x) * left, figure.y + (start.y - figure.y) * left)
        is_block, way = name.startswith((BLOCK, LETTER)), figure.facing
        zoom = 1 if old and (is_block or old.name == name) else overshoot(frame.progress(scene.changed_at, 0.22))
        clock, squash = 0 if frame.calm else frame.now + thing * 0.37, 0.0
        if noun_kind(name) != "creature":
            pose = Pose(way.dx, way.dy, int(clock * 1.8) % 2, figure.joins)
        else:
            pose = Pose(way.dx, way.dy, int(clock % 3.1 > 2.96))
            if not is_block:
                squash = 0 if frame.calm else 0.025 * math.sin(clock * 4) + 0.03
                if start[1:3] != figure[1:3]:
                    box = box.moved(0, -self._cell * 0.12 * pulse(done))
        moment = Moment(figure.state, figure.tint or self._colors.tint_of(name), pose, squash, zoom)
        self._draw_thing(canvas, box, Placed(name, {"facing": _WAYS.get(way), "state": figure.state, "moment": moment}))
        if name.startswith(BLOCK) and self._world.word(name.removeprefix(BLOCK)).points_at:
            tip = box.moved(way.dx * box.w * 0.42, way.dy * box.h * 0.42).zoomed(0.34)
            canvas.rect(tip, WHITE, radius=tip.w)
            canvas.icon(_WAYS[way], tip.cx, tip.cy, tip.w * 0.8, SLATE)
        if figure.sparkles:
            draw_sparkles(canvas, box, clock)
        if figure.state == "controlled" and noun_kind(name) != "creature":
            canvas.rect(box, WHITE.faded(0.7), radius=box.w * 0.2, border=box.w * 0.035)

    def _draw_hint(self, frame: Frame) -> None:
        way = FACINGS.get(frame.hint)
        if way:
            reach = 0.8 if frame.calm else 0.8 + 0.08 * math.sin(frame.now * 7)
            for figure in self._scene.figures.values():
                if figure.state == "controlled":
                    box = self._place(figure.x + way.dx * reach, figure.y + way.dy * reach).zoomed(0.56)
                    self._canvas.rect(box, WHITE, radius=box.w)
                    self._canvas.icon(frame.hint, box.cx, box.cy, box.w * 0.72, SLATE)
