"""A finished look for any game on a grid, to use as it is or to build on."""

import colorsys
import zlib
from collections.abc import Callable, Iterator, Mapping
from contextlib import nullcontext
from functools import partial
from itertools import product
from math import ceil, floor
from operator import itemgetter
from pathlib import Path
from typing import Any, ClassVar

from tilewright.core.components import FACINGS, Body, Controllable, Dialogue, Sight, Terrain
from tilewright.core.events import Destroyed, Event, Moved, Teleported, Undone
from tilewright.core.geometry import Cell
from tilewright.core.world import BOARD
from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.assets.sheet import Animation, picture_beside
from tilewright.graphics.camera import Camera, View
from tilewright.graphics.dialogue_box import draw_dialogue
from tilewright.graphics.fog import draw_fog
from tilewright.graphics.frame import Frame
from tilewright.graphics.look import PANEL_WIDTH, Look
from tilewright.graphics.mistakes import check_art, check_following, is_playable
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import BLACK, WHITE, Color
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pen import Pen
from tilewright.graphics.particles import Burst, Particles
from tilewright.graphics.sound import ENDINGS, TAKE_BACK, Tone, arpeggio
from tilewright.levels.model import Placed
from tilewright.plugins.board_look.motion import SLIDE_SECONDS, Motion, Sprite
from tilewright.plugins.board_look.sidebar import BAR, SIDE, Sidebar
from tilewright.plugins.bodies.components import Climbing, Velocity, Weight
from tilewright.plugins.bodies.patrol import Patrol
from tilewright.plugins.bodies.projectile import Projectile
from tilewright.plugins.bodies.sweep import Space
from tilewright.plugins.crowds.art import CrowdArt, draw_crowd
from tilewright.plugins.crowds.crowd import Crowd
from tilewright.plugins.falling.components import Falling
from tilewright.plugins.falling.events import Locked, RowsCleared
from tilewright.plugins.falling.piece import piece_cells, room_below
from tilewright.plugins.tiles.events import Merged
from tilewright.plugins.words.art.words import appearance, draw_sparkles, rules_sound
from tilewright.plugins.words.rules.occupants import facing
from tilewright.plugins.words.rules.parsing import block_states
from tilewright.session.session import Session

_MARGIN, _LARGEST_CELL, _SMALLEST_CHEQUER, _LEAST_FOR_EVEN = 28, 96, 8, 0.78
_FLOOR, _BEAT = ".", 1 / 30
_WAYS = {way: name for name, way in FACINGS.items()}


class BoardLook(Look):
    """The board with eased motion, beside the title, score, stats, rules and buttons. A game with no look gets this."""

    size = (720, 640)
    """The room that the screen is laid out in."""
    labels: ClassVar[Mapping[str, str]] = dict.fromkeys(FACINGS, "Move")
    """What the row of keys calls each action."""
    art: ClassVar[Mapping[str, str | Path | Animation | Callable[[Pen], None]]] = {}
    """By name, facing right: a tile's colour, a picture, frames, or a function that draws it.

    `hero.walk` is for a pose, `ground.top` for terrain with none above it, and `.` for the floor.
    """
    sounds: ClassVar[Mapping[type[Event], Audio]] = {
        Moved: (Tone(57, 0.05, glide=3, wave="triangle", volume=0.22),),
        Locked: (Tone(55, 0.07, glide=-5, wave="triangle", volume=0.4),),
        Merged: arpeggio(67, 74, step=0.05),
        RowsCleared: arpeggio(72, 76, 79, step=0.055),
        Teleported: (Tone(76, 0.16, glide=12, volume=0.25),),
        Destroyed: (Tone(66, 0.22, glide=-20, wave="noise", volume=0.35),),
        Undone: TAKE_BACK,
    }
    """By kind of event."""
    bursts: ClassVar[Mapping[type[Event], tuple[Burst, *tuple[str, ...]]]] = {}
    """By kind of event, particles and their colours. They fly from the event's `place`, or else from its `thing`."""
    shakes: ClassVar[Mapping[type[Event], float]] = {}
    """By kind of event, how far the board shakes, in cells."""
    crowds: ClassVar[Mapping[type[Crowd], tuple[CrowdArt, float]]] = {}
    """By kind, its art and its width in cells. A board-wide one that is not here is drawn as dots."""
    aside: ClassVar[str] = ""
    """The heading of a card that `draw_aside` fills. It takes the place of a stat of that name."""

    follow: ClassVar[str] = ""
    """The name of the thing that the view follows."""
    view: ClassVar[tuple[int, int]] = (20, 15)
    """The cells in view, while it does."""
    compact: ClassVar[bool] = False
    """A bar above the board takes the place of the panel beside it."""
    panel_room: ClassVar[tuple[float, float]] = (PANEL_WIDTH, 170)
    """For the widgets of `build_panel`: their width beside the board, and their height under it on an upright phone."""
    slide_seconds: ClassVar[float] = SLIDE_SECONDS
    """How long a thing takes to reach its new cell."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        kind = type(self)
        check_art(kind)
        for event, sound in kind.sounds.items():
            is_playable(sound, f"{kind.__name__}.sounds: {getattr(event, '__name__', event)}")
        if self.follow:
            check_following(kind, session)
        self._rules = session.game.rules(self.world)
        self._show_map()

    def react(self, frame: Frame) -> Iterator[Audio]:
        """Follow a tick: start its animations and particles, and yield its sounds."""
        if self.world.map != self._map:
            self._show_map()
        elif self._motion.follow(self.world, frame):
            self._states = block_states(self.world)
        self._eye.follow(frame.now, self._subjects())
        for event in self.world.events:
            self._start_effects(event, frame.now)
        yield from (sound for kind, sound in self.sounds.items() if self.world.seen(kind))
        before, self._rules = self._rules, self.session.game.rules(self.world)
        yield from filter(None, [rules_sound(before, self._rules), ENDINGS.get(self.session.status)])

    def pose_of(self, thing: int) -> str:
        """Picks among a thing's `art`: `climb`, `jump`, `walk`, `up`, `down`, or nothing."""
        world = self.world
        if world.find(thing, Climbing):
            return "climb"
        weight = world.find(thing, Weight)
        if weight and weight.aloft:
            return "jump"
        if world.find(thing, Patrol) or (world.find(thing, Velocity) or Velocity()).dx:
            return "walk"
        return ("", "down", "up")[facing(world, thing).dy]

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """Draw the board and the side panel."""
        panel = Sidebar(self, self._rules, self.aside, self.draw_aside)
        if self.compact or self.has_own("build_panel"):
            room = area.inset(12)
            panel.draw_bar(canvas, room._replace(h=BAR), frame)
            room = self._draw_board_and_widgets(canvas, Rect(room.x, room.y + BAR + 8, room.w, room.h - BAR), frame)
        else:
            room, beside = area.inset(_MARGIN), SIDE + _MARGIN
            board = self._board(canvas, room._replace(w=room.w - beside), frame).inset(-8)
            side = Rect.around(room.cx - (board.w + _MARGIN) / 2, room.cy, SIDE, min(room.h, max(board.h, 520)))
            room = Rect(side.x + beside, room.y, board.w + 0.01, room.h)
            self.draw_board(canvas, room, frame)
            panel.draw_side(canvas, side, frame)
        draw_dialogue(canvas, self.palette, room, self.world[Dialogue], frame)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """Draw the board and a bar, for a phone."""
        room = Sidebar(self, self._rules, self.aside, self.draw_aside).draw_small(canvas, area.inset(8), frame)
        room = self._draw_board_and_widgets(canvas, room, frame)
        draw_dialogue(canvas, self.palette, room, self.world[Dialogue], frame)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """Draw the board alone."""
        world, palette, board = self.world, self.palette, self._board(canvas, area, frame)
        canvas.rect(board.inset(-8), palette.control, radius=14)
        canvas.rect(board.inset(-5), palette.background.mixed(palette.surface, 0.45), radius=11)
        view = self._view(canvas, board, frame)
        cut = self._in_view(frame, _is_upright(canvas, board)) != self._bounds[2:] or self._eye.is_shaking(frame)
        crowds = self._crowds()
        with canvas.clipped(board) if cut or crowds else nullcontext():
            self._draw_ground(canvas, view, False, frame, cut)
            self.draw_scenery(canvas, board, frame, view.cells)
            self._draw_ground(canvas, view, True, frame, cut)
            self.draw_highlights(canvas, view, frame)
            self._draw_things(canvas, view, frame)
            for crowd, (art, size) in crowds:
                draw_crowd(canvas, view, crowd, art, size)
            draw_fog(canvas, view, world[Sight], palette.background)
            self._particles.draw(canvas, view, frame)
            self.draw_cursor(canvas, board, frame, view.cells)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        """Draw the thing's `art`; or else a plug-in's picture of it; or else a tile with its name."""
        name, way, more = thing.name, thing.facing, thing.properties
        art = self._art(f"{name}.{more.get('Pose')}") or self._art(name)
        tint = more.get("Tint", "")  # a level's own keys are in lower case
        if isinstance(art, Animation):
            (art.tinted(tint) if tint else art).draw(canvas, box, more.get("Time", 0), flip=way.dx < 0)
        elif callable(art):
            canvas.sketch(art, box, angle=90 * way.dy + (180 if way.dx < 0 else 0))
        elif art or not any(one.draw_thing(canvas, box, thing) for one in self.plugin_art):
            canvas.kept(_draw_tile, box, name, tint or art)

    def draw_ground_cell(self, canvas: Canvas, view: View, cell: Cell, ground: Placed) -> None:
        """Draw one cell of floor or terrain on a grid that is not square. A colour fills the cell's own shape."""
        art, palette = self._art(ground.name), self.palette
        if isinstance(art, Animation):
            self.draw_thing(canvas, view.cell_box(*cell), ground)
        elif callable(art):
            self.draw_thing(canvas, view.box(*cell), ground)
        else:
            usual = palette.text.faded(0.07) if ground.name == _FLOOR else _color_of(ground.name)
            view.draw_cell(canvas, *cell, Color.of(art) if art else usual, zoom=0.95)

    def draw_aside(self, canvas: Canvas, box: Rect, frame: Frame) -> None:
        """The inside of the card that `aside` names."""

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """Draw the picture that stands for the game in the launcher."""
        self.draw_board(canvas, area.inset(4), frame)

    def draw_on_thing(self, canvas: Canvas, box: Rect, thing: int, frame: Frame) -> None:
        """Override it to draw over a thing wherever it is in its motion, such as a bar of its lives."""

    def _draw_board_and_widgets(self, canvas: Canvas, room: Rect, frame: Frame) -> Rect:
        """Returns the board's room. The widgets' is kept even while there are none, so that the board never jumps."""
        if not self.has_own("build_panel"):
            self.draw_board(canvas, room, frame)
            return room
        width, height = self.panel_room
        if room.h > room.w:
            board, panel = room._replace(h=room.h - height - 8), Rect(room.x, room.bottom - height, room.w, height)
        else:
            board, panel = room._replace(w=room.w - width - 10), Rect(room.right - width, room.y, width, room.h - 8)
        self.draw_board(canvas, board, frame)
        self.draw_widget_panel(canvas, panel)
        return board

    def _show_map(self) -> None:
        world, self._grid = self.world, self.drawn_grid
        self._map, self._motion, self._states = world.map, Motion(world, self.slide_seconds), block_states(world)
        self._bounds = Rect(*self._grid.bounds(world.width, world.height))
        self._particles = Particles()
        self._eye = Camera(self._bounds, self._subjects(), cells=self._in_view(Frame()), grid=self._grid)

    def _start_effects(self, event: Event, now: float) -> None:
        world, thing = self.world, getattr(event, "thing", 0)
        strength = self.shakes.get(type(event))
        if strength:
            self._eye.shake(now, strength)
        burst = self.bursts.get(type(event))
        if burst:
            at = getattr(event, "place", None) or world.find(thing, Body) or world.places.get(thing)
            if at:
                self._particles.add(now, *self._grid.middle(at.x, at.y), burst[0], *map(Color.of, burst[1:]))

    def _crowds(self) -> list[tuple[Crowd, tuple[CrowdArt, float]]]:
        usual = {
            type(part): (self.palette.accent.code, 0.3)
            for part in self.world.components(BOARD)
            if isinstance(part, Crowd)
        }
        return [(crowd, art) for kind, art in {**usual, **self.crowds}.items() for _, crowd in self.world.each(kind)]

    def _subjects(self) -> list[tuple[float, float]]:
        world = self.world
        places = (world.find(thing, Body) or world.places.get(thing) for thing in world.all_named(self.follow))
        return [(place.x, place.y) for place in places if place]

    def _art(self, name: str) -> Animation | str | Callable[[Pen], None] | None:
        art = self.art.get(name)
        kind: type = type(self)
        return picture_beside(kind, art) if isinstance(art, Path) else art

    def _in_view(self, frame: Frame, upright: bool = False) -> tuple[float, float]:
        """In board units."""
        width, height = self._bounds[2:]
        if not self.follow or frame.peek:
            return width, height
        across, down = sorted(self.view) if upright else self.view
        return min(width, across), min(height, down)

    def _board(self, canvas: Canvas, room: Rect, frame: Frame) -> Rect:
        width, height = self._in_view(frame, _is_upright(canvas, room))
        cell = max(1e-3, min((room.w - 16) / width, (room.h - 16) / height, _LARGEST_CELL))
        cell = canvas.snap(cell) or cell
        sprite = next((art for art in map(self._art, self.art) if isinstance(art, Animation)), None)
        if sprite and self._grid.is_square:
            # Pixel art is even only at a whole multiple of its size, which is worth a smaller board.
            side = sprite.loaded()[0][0].shape[1] / canvas.scale
            even = (cell + 1e-6) // side * side
            cell = even if even >= (0.95 if canvas.small else _LEAST_FOR_EVEN) * cell else cell
        left, top = canvas.snap(room.cx - cell * width / 2), canvas.snap(room.cy - cell * height / 2)
        return Rect(left, top, cell * width, cell * height)

    def _view(self, canvas: Canvas, board: Rect, frame: Frame) -> View:
        width, height = self._in_view(frame, _is_upright(canvas, board))
        if (width, height) == self._bounds[2:] and not self._eye.is_shaking(frame):
            return View.showing(self._bounds, board, self._grid)
        return self._eye.view(canvas, board, frame, (width, height))

    def _draw_ground(self, canvas: Canvas, view: View, solid: bool, frame: Frame, moves: bool) -> None:
        """The floor, or the terrain. Either is copied from an earlier frame while the same cells are in view."""
        world, cells = self.world, view.cells
        if not self._grid.is_square:  # there, terrain is drawn among the things, since it may stand in front of one
            if not solid:
                canvas.kept(self._draw_floor_off_squares, view, world.width, world.height)
            return
        if solid and not world.terrain:
            return
        columns = range(max(0, floor(cells.x)), min(world.width, ceil(cells.right - 1e-6)))
        rows = range(max(0, floor(cells.y)), min(world.height, ceil(cells.bottom - 1e-6)))
        arts = map(self._art, world.terrain.names if solid and world.terrain else [_FLOOR])
        plays = not frame.calm and any(isinstance(art, Animation) and len(art.loaded()[0]) > 1 for art in arts)
        what = world.terrain if solid else None, columns, rows, view.cell, frame.now // _BEAT * _BEAT * plays
        x, y = view.point(columns.start, rows.start)
        if moves:
            canvas.stencil(self._draw_cells, x, y, *what)
        else:
            with canvas.layer(x, y):
                canvas.kept(self._draw_cells, *what)

    def _draw_cells(
        self, canvas: Canvas, terrain: Terrain | None, columns: range, rows: range, cell: float, time: float
    ) -> None:
        art, palette, width = self._art(_FLOOR), self.palette, self.world.width
        if not terrain and isinstance(art, str):
            canvas.rect(Rect(0, 0, len(columns) * cell, len(rows) * cell), Color.of(art))
        elif terrain or art or cell >= _SMALLEST_CHEQUER:
            light = palette.background.mixed(palette.surface, 0.45).mixed(palette.text, 0.025)
            for y, x in product(rows, columns):
                box = Rect((x - columns.start) * cell, (y - rows.start) * cell, cell, cell)
                if not terrain and art:
                    self.draw_thing(canvas, box, Placed(_FLOOR, {"Time": time}))
                elif not terrain and (x + y) % 2 == 0:
                    canvas.rect(box, light)
                elif terrain and (entry := terrain.cells[y * width + x]):
                    bare = y and not terrain.cells[(y - 1) * width + x]
                    self.draw_thing(
                        canvas, box, Placed(terrain.names[entry - 1], {"Time": time, "Pose": "top" if bare else ""})
                    )

    def _draw_floor_off_squares(self, canvas: Canvas, view: View, width: int, height: int) -> None:
        if view.cell >= _SMALLEST_CHEQUER:
            for cell in view.cells_in_view(width, height):
                self.draw_ground_cell(canvas, view, cell, Placed(_FLOOR))

    def _draw_things(self, canvas: Canvas, view: View, frame: Frame) -> None:
        if self._grid.is_square:
            self._draw_things_on_squares(canvas, view, frame)
            return
        world, grid, seen, near = self.world, self._grid, self.world[Sight].seen, view.cells.inset(-2)
        layers: list[tuple[tuple[float, ...], Callable[[], None]]] = []
        for cell in view.cells_in_view(world.width, world.height, margin=1) if world.terrain else ():
            name = world.terrain_at(*cell)
            if name:
                ground = Placed(name, {"Time": 0 if frame.calm else frame.now})
                layers.append(((*grid.depth(*cell), -1), partial(self.draw_ground_cell, canvas, view, cell, ground)))
        for sprite in self._motion.sprites(frame):
            in_sight = seen is None or (round(sprite.x), round(sprite.y)) in seen
            if in_sight and sprite.zoom > 0.05 and near.holds(*grid.middle(sprite.x, sprite.y)):
                draw = partial(self._draw_sprite, canvas, view.box(sprite.x, sprite.y), sprite, frame)
                layers.append(((*grid.depth(sprite.x, sprite.y), self._is_on_top(sprite.thing)), draw))
        for _, draw_layer in sorted(layers, key=itemgetter(0)):
            draw_layer()

    def _draw_things_on_squares(self, canvas: Canvas, view: View, frame: Frame) -> None:
        world, cell, seen, near = self.world, view.cell, self.world[Sight].seen, view.cells.inset(-1)
        cells = piece_cells(world)
        drop = room_below(world, cells)
        for x, y in cells if drop else ():
            view.draw_cell(canvas, x, y + drop, self.palette.text.faded(0.3), border=2, zoom=0.88)
        bodies, shown, space = dict(world.each(Body)), [], Space(world)
        loose = (
            Sprite(body.x, body.y, world.name(thing) or "", 1, thing)
            for thing, body in bodies.items()
            if thing not in world.places
        )
        for sprite in (*self._motion.sprites(frame), *loose):
            body = bodies.get(sprite.thing or 0)
            at = body or sprite
            in_sight = seen is None or (round(at.x), round(at.y)) in seen
            if in_sight and at.y > -1 and sprite.zoom > 0.05 and (body or near.holds(at.x, at.y)):
                box = view.cell_box(at.x, at.y)
                if body and sprite.thing:
                    box = _box_for(view, body).moved(0, cell * _gap_underfoot(space, sprite.thing, body))
                shown.append((sprite, box))
        for sprite, box in sorted(shown, key=lambda one: self._is_on_top(one[0].thing)):
            if sprite.name:
                self._draw_sprite(canvas, box, sprite, frame)
            elif world.find(sprite.thing or 0, Projectile):
                dot = Rect.around(*view.middle(sprite.x, sprite.y), cell / 4, cell / 4)
                canvas.rect(dot, self.palette.accent, radius=cell)

    def _is_on_top(self, thing: int | None) -> bool:
        return bool(thing and (self.world.find(thing, Controllable) or self.world.find(thing, Falling)))

    def _draw_sprite(self, canvas: Canvas, box: Rect, sprite: Sprite, frame: Frame) -> None:
        looks = appearance(self.world, sprite.thing or 0)
        if looks.hidden:
            return
        more: dict[str, Any] = {
            "state": self._states.get(sprite.thing or 0, ""),
            "Tint": looks.tint,
            "Time": 0 if frame.calm else frame.now,
        }
        if sprite.thing:
            more |= {"facing": _WAYS.get(facing(self.world, sprite.thing)), "Pose": self.pose_of(sprite.thing)}
        with nullcontext() if sprite.zoom == 1 else canvas.magnified(box.cx, box.cy, sprite.zoom):
            self.draw_thing(canvas, box, Placed(sprite.name, more))
        if sprite.thing and sprite.zoom > 0.5:
            self.draw_on_thing(canvas, box, sprite.thing, frame)
        if looks.sparkles:
            draw_sparkles(canvas, box, more["Time"])


def _is_upright(canvas: Canvas, room: Rect) -> bool:
    return canvas.small and room.h > room.w


def _box_for(view: View, body: Body) -> Rect:
    """At least a cell, with the body's feet on its bottom edge."""
    width, height = max(1, body.w), max(1, body.h)
    return Rect(
        *view.point(body.x + 0.5 - width / 2, body.y + 0.5 + body.h / 2 - height), width * view.cell, height * view.cell
    )


def _gap_underfoot(space: Space, thing: int, body: Body) -> float:
    """On a slope a box rests on one corner, and its picture is lowered by this to stand on the ground."""
    if not space.has_slopes or (space.world.find(thing, Weight) or Weight(1)).aloft:
        return 0
    most = body.w / 2 + 0.01
    room, _ = space.down(thing, Body(body.x, body.y, 0.01, body.h), most)
    return room if room < most else 0


def _color_of(name: str) -> Color:
    """Numbers go round the colours as they double."""
    label = name.rpartition(":")[2]
    hue = 0.56 + 0.137 * int(label).bit_length() if label.isdecimal() else zlib.crc32(name.encode()) / 360
    return Color(*colorsys.hsv_to_rgb(hue % 1, 0.55, 0.96))


def _draw_tile(canvas: Canvas, box: Rect, name: str, code: str | None) -> None:
    """A tile with a colour of its own is labelled only if it is a number."""
    kind, _, label = name.rpartition(":")
    color = Color.of(code) if code else _color_of(name)
    face, radius = box.inset(box.w * 0.05), box.w * 0.17
    canvas.rect(face, color.mixed(BLACK, 0.3), radius=radius)
    canvas.rect(face._replace(h=face.h * 0.93), color.mixed(WHITE, 0.16), radius=radius, fade_to=color)
    if kind or not code:
        ink = max(color.mixed(BLACK, 0.82), WHITE, key=color.contrast)
        canvas.text(label, box.cx, box.cy - box.h * 0.025, box.w * 0.42, ink, weight=800, width=box.w * 0.74)
