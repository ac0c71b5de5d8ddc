"""Draws the things of a level, between where they were a tick ago and where they are."""

import math
from collections.abc import Mapping
from functools import lru_cache, partial
from itertools import product

from tilewright import World
from tilewright.components import Body, Controllable, GridPos, Velocity
from tilewright.events import Landed, Moved, Teleported, Undone
from tilewright.systems import Projectile, Weight, block_states, facing, gravity_of, properties
from tilewright.view import (
    Canvas,
    Color,
    Frame,
    Pen,
    Pose,
    Rect,
    View,
    appearance,
    draw_block,
    draw_noun,
    draw_sparkles,
    ease_out,
    noun_kind,
    readable,
    word_color,
    word_label,
)
from tilewright.words import BLOCK, LETTER
from tilewright_games.pig.boss import FIREBALL, Champion
from tilewright_games.word_colors import SLATE, WHITE

HEROES = ("lele", "wawa", "maskr")
"""The heroes doze while nobody controls them."""

DIM = 0.4
"""Blocks that are not in use must still stand out from the sky."""

_SLIDE_SECONDS, _SQUASH_SECONDS = 0.1, 0.16
_WALKERS = (*HEROES, "pig", "slime")
_GAITS = ((0, 0), (0, 1), (0, -1), (1, 1), (-1, 1))
"""Each way that a creature looks up or down, with the foot that it lifts."""
_LARGER = 1.14
_MOST_IN_VIEW = 1500

Place = tuple[float, float]


class Actors:
    def __init__(self, world: World) -> None:
        self._world = world
        self.before = self.places = self._bodies()
        self.states: Mapping[int, str] = block_states(world)
        self._cast = [name for name in _WALKERS if name in world.names()]
        self._livery = lru_cache(maxsize=256)(partial(_livery, world))
        self.offstage: int | None = None
        """A thing that is drawn elsewhere, and so not here."""
        self._slides: dict[int, tuple[float, int, int]] = {}
        self._landings: dict[int, float] = {}

    def follow(self, now: float, rules_changed: bool) -> None:
        world, undone = self._world, bool(self._world.seen(Undone))
        self.before, self.places = self.places, self._bodies()
        if undone or world.seen(Teleported):
            self.before = self.places
        for move in world.seen(Moved):
            self._slides[move.thing] = now, move.dx, move.dy
        for landing in world.seen(Landed):
            self._landings[landing.thing] = now
        if len(self._slides) + len(self._landings) > 64:
            self._slides.clear()
            self._landings.clear()
        if undone or rules_changed or world.seen(Moved):
            self.states = block_states(world)

    def place(self, thing: int, between: float) -> Place:
        now = self.places.get(thing)
        if now is None:
            pos = self._world.place(thing)
            return pos.x, pos.y
        x, y = self.before.get(thing, now)
        return x + (now[0] - x) * between, y + (now[1] - y) * between

    def draw(self, canvas: Canvas, view: View, frame: Frame) -> None:
        world, blocks, living, sparkling = self._world, [], [], []
        self._rehearse(canvas, view)
        for thing in in_view(world, view.cells.inset(-1.5)):
            name = world.name(thing) or ""
            looks = appearance(world, thing)
            if looks.hidden or thing == self.offstage:
                continue
            if looks.sparkles:
                sparkling.append(thing)
            if name.startswith((BLOCK, LETTER)):
                blocks.append((thing, name))
            elif noun_kind(name) != "creature":
                self._draw_object(canvas, view, frame, thing, name)
            elif name and not world.find(thing, Champion):
                living.append((bool(world.find(thing, Controllable)), thing, name))
        for thing, name in blocks:
            self._draw_block(canvas, view, frame, thing, name)
        for _, thing, name in sorted(living):
            self.draw_creature(canvas, view, frame, thing, name)
        for thing in sparkling:
            draw_sparkles(canvas, view.box(*self.place(thing, frame.between)), 0 if frame.calm else frame.now)
        self._draw_shots(canvas, view, frame)

    def _rehearse(self, canvas: Canvas, view: View) -> None:
        for name in self._cast:
            canvas.rehearse(self._strike_poses, name, view.base * _LARGER)

    def _draw_block(self, canvas: Canvas, view: View, frame: Frame, thing: int, name: str) -> None:
        x, y = self.place(thing, 1)
        start, dx, dy = self._slides.get(thing, (-1, 0, 0))
        left = 1 - ease_out(frame.progress(start, _SLIDE_SECONDS))
        box = view.box(x - dx * left, y - dy * left)
        state, tint = self.states.get(thing, ""), appearance(self._world, thing).tint
        draw_block(canvas, self._world, box, name.removeprefix(BLOCK), state, view.zoom, DIM, tint)

    def _draw_shots(self, canvas: Canvas, view: View, frame: Frame) -> None:
        flicker = int(frame.now * 14) % 2
        for thing, shot, velocity in self._world.each(Projectile, Velocity):
            box = view.box(*self.place(thing, frame.between))
            angle = math.degrees(math.atan2(velocity.dy, velocity.dx))
            if shot.kind == FIREBALL:
                canvas.sketch(fireball, box, flicker, angle=angle, zoom=view.zoom)
            else:
                canvas.sketch(bullet, box, angle=angle, zoom=view.zoom)

    def draw_creature(
        self, canvas: Canvas, view: View, frame: Frame, thing: int, name: str, size: float = _LARGER, angle: float = 0
    ) -> None:
        world, (x, y) = self._world, self.place(thing, frame.between)
        clock, way = 0 if frame.calm else frame.now + thing * 0.37, facing(world, thing)
        controlled, weight, velocity = (world.find(thing, kind) for kind in (Controllable, Weight, Velocity))
        dozing = name in HEROES and not controlled
        squash, stride, look_down, hop = 0.025 * math.sin(clock * (2 if dozing else 4)), 0, 0, 0.0
        if isinstance(weight, Weight) and isinstance(velocity, Velocity) and weight.aloft:
            squash, stride, look_down = -min(0.14, abs(velocity.dy) / 110), way.dx, 1 if velocity.dy > 0 else -1
            angle += velocity.dx * 0.9
        elif self.before.get(thing, (x, y))[0] != self.places.get(thing, (x, y))[0]:
            swing = math.sin(x * 3.4)  # by distance, so that the feet keep up with any speed
            stride = 1 if swing > 0 else -1
            hop = 0 if name == "slime" else 0.07 * abs(swing)
            squash = 0.05 * math.cos(x * 6.8)
            if name != "slime":
                angle += 5 * way.dx
        squash += 0.24 * (1 - frame.progress(self._landings.get(thing, -1), _SQUASH_SECONDS))
        pose = Pose(way.dx, look_down, int(dozing or clock % 3.1 > 2.96), stride=stride)
        down = -1 if weight and gravity_of(world, thing) < 0 else 1
        if down < 0:
            angle, pose = angle + 180, pose._replace(dx=-way.dx)
        box = view.box(x, y + down * (0.5 - 0.44 * size - hop)).zoomed(size)
        draw_noun(canvas, world, box, name, pose, squash or 1e-6, view.zoom, angle, appearance(world, thing).tint)
        top = view.point(x + 0.5, y + 0.86 - size)
        if controlled:
            canvas.sketch(pointer, Rect.around(top[0], top[1] - 0.12 * view.cell, view.base, view.base), zoom=view.zoom)
        elif dozing:
            rise = clock * 0.5 % 1
            ink, sway = WHITE.faded(1 - rise**2), (0.35 + 0.2 * rise) * view.cell
            canvas.text(
                "z", top[0] + sway, top[1] - rise * view.cell / 2, view.base * 0.36, ink, weight=700, zoom=view.zoom
            )
        raised = 0.45 * view.cell if controlled else 0
        self._draw_tag(canvas, view, thing, top[0], top[1] - raised)

    def _draw_object(self, canvas: Canvas, view: View, frame: Frame, thing: int, name: str) -> None:
        world, (x, y), pos = self._world, self.place(thing, frame.between), self._world.place(thing)
        words, color = self._livery(name, properties(world, thing).words)
        color = appearance(world, thing).tint or color
        way = facing(world, thing)
        spin = x * 160 + y * 160 if name == "saw" else 0
        box = view.box(x, y + 0.04 if name == "nail" else y)
        draw_noun(canvas, world, box, name, Pose(way.dx, way.dy), 0, view.zoom, spin, color)
        if world.find(thing, Controllable):
            canvas.sketch(pointer, view.box(x, y - 0.6), zoom=view.zoom * 0.8)
        elif words and not any(
            world.name(other) == name for other in (*world.at(pos.x - 1, pos.y), *world.at(pos.x, pos.y - 1))
        ):
            self._draw_tag(canvas, view, thing, *view.point(x + 0.5, y + 0.1 if name == "nail" else y))

    def _draw_tag(self, canvas: Canvas, view: View, thing: int, x: float, y: float) -> None:
        """What the rules say of it, so that its colour is not the only sign."""
        if view.cell >= 22 and (words := self._livery("", properties(self._world, thing).words)[0]):
            text, size = " ".join(map(word_label, words[:3])), max(view.base * 0.26, 10 / view.zoom)
            box = Rect.around(
                x, y - 0.1 * view.cell, (canvas.measure(text, size, 700) + size) * view.zoom, size * view.zoom * 1.4
            )
            canvas.rect(box, readable(word_color(self._world, words[0])), radius=box.h)
            canvas.text(text, box.cx, box.cy, size, SLATE, weight=700, zoom=view.zoom)

    def _strike_poses(self, canvas: Canvas, name: str, side: float) -> None:
        for dx, (dy, stride), beat in product((-1, 1), _GAITS, (0, 1)):
            draw_noun(canvas, self._world, Rect(0, 0, side, side), name, Pose(dx, dy, beat, stride=stride * dx))

    def _bodies(self) -> dict[int, Place]:
        return {thing: (body.x, body.y) for thing, body in self._world.each(Body)}


def in_view(world: World, cells: Rect) -> list[int]:
    """By whichever is the shorter walk: over all things, or over the cells."""
    things = world.each(GridPos)
    if len(things) < 2 * cells.w * cells.h:
        left, top, right, bottom = cells.x, cells.y, cells.right, cells.bottom
        return [thing for thing, pos in things if left <= pos.x < right and top <= pos.y < bottom][:_MOST_IN_VIEW]
    columns, rows = range(int(cells.x), int(cells.right) + 1), range(int(cells.y), int(cells.bottom) + 1)
    return [thing for y in rows for x in columns for thing in world.at(x, y) if world.find(thing, GridPos)][
        :_MOST_IN_VIEW
    ]


def _livery(world: World, name: str, words: frozenset[str]) -> tuple[list[str], str]:
    """A creature's properties, less those that its behaviour shows; and its colour, tinted by the first."""
    shown, own = (
        sorted(word for word in words if not world.word(word).traits & {"controlled", "moving"}),
        word_color(world, name),
    )
    if not shown:
        return shown, own
    return shown, Color.of(own).mixed(Color.of(word_color(world, shown[0])), 0.7).code


def pointer(pen: Pen) -> None:
    for color, grow in (("#241c33", 5), ("#ffffff", 0)):
        corners = (40, 42), (60, 42), (50, 56)
        pen.shape(color, *corners)
        pen.line(color, 4 + grow, *corners, corners[0])


def bullet(pen: Pen) -> None:
    pen.shape("#fff3b070", (0, 50), (52, 41), (52, 59))
    pen.oval("#ffb03a", 52, 50, 13, 11)
    pen.oval("#fffbe6", 54, 50, 8, 6.5)


def fireball(pen: Pen, flicker: int) -> None:
    for color, radius, tail in (("#e2432f", 28, 2), ("#ff9d3c", 20, 18), ("#fff0b8", 11, 38)):
        sway = radius * (0.5 - flicker)
        pen.shape(
            color, (62, 50 - radius), (tail + 10, 38 - sway), (tail + 20, 50), (tail, 56 + sway), (62, 50 + radius)
        )
        pen.oval(color, 62, 50, radius)
