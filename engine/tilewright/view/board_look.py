"""A finished look for any game on a grid, to use as it is or to build on."""

import colorsys
import zlib
from collections.abc import Callable, Iterator, Mapping
from typing import ClassVar

from tilewright.components import FACINGS, Body, Controllable, Falling, Terrain
from tilewright.events import Destroyed, Event, Locked, Merged, Moved, RowsCleared, Teleported, Undone
from tilewright.levels.model import Placed
from tilewright.session.session import Session
from tilewright.systems import block_states, facing, piece_cells, room_below
from tilewright.view.art.nouns import Pose
from tilewright.view.art.words import appearance, draw_block, draw_noun, draw_sentence, draw_sparkles, rules_sound
from tilewright.view.look import Frame, Look, title_of
from tilewright.view.motion import Motion, Sprite
from tilewright.view.paint.canvas import Canvas
from tilewright.view.paint.colors import BLACK, WHITE, Color
from tilewright.view.paint.geometry import Rect
from tilewright.view.paint.pen import Pen
from tilewright.view.paint.widgets import chequer, paragraph
from tilewright.view.sound import ENDINGS, TAKE_BACK, Sound, Tone, arpeggio
from tilewright.words.meaning import BLOCK, LETTER
from tilewright.words.rule_cache import Language

_SIDE, _MARGIN, _GAP, _LARGEST_CELL, _SMALLEST_CHEQUER = 216, 28, 12, 96, 8
_WAYS = {way: name for name, way in FACINGS.items()}


class BoardLook(Look):
    """The board with eased motion, beside the title, score, stats, rules and buttons. A game with no look gets this."""

    size = (720, 640)
    labels: ClassVar[Mapping[str, str]] = dict.fromkeys(FACINGS, "Move")
    art: ClassVar[Mapping[str, str | Callable[[Pen], None]]] = {}
    """By name, a tile's colour, or a function that draws the thing facing right."""
    sounds: ClassVar[Mapping[type[Event], Sound]] = {
        Moved: (Tone(57, 0.05, glide=3, wave="triangle", volume=0.22),),
        Locked: (Tone(55, 0.07, glide=-5, wave="triangle", volume=0.4),),
        Merged: arpeggio(67, 74, step=0.05),
        RowsCleared: arpeggio(72, 76, 79, step=0.055),
        Teleported: (Tone(76, 0.16, glide=12, volume=0.25),),
        Destroyed: (Tone(66, 0.22, glide=-20, wave="noise", volume=0.35),),
        Undone: TAKE_BACK,
    }
    """By kind of event."""
    aside: ClassVar[str] = ""
    """The heading of a card that `draw_aside` fills. It takes the place of a stat of that name."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._motion, self._rules = Motion(self.world), session.game.rules(self.world)
        self._states = block_states(self.world)

    def react(self, frame: Frame) -> Iterator[Sound]:
        if self._motion.follow(self.world, frame):
            self._states = block_states(self.world)
        yield from (sound for kind, sound in self.sounds.items() if self.world.seen(kind))
        before, self._rules = self._rules, self.session.game.rules(self.world)
        yield from filter(None, [rules_sound(before, self._rules), ENDINGS.get(self.session.status)])

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        room, beside = area.inset(_MARGIN), _SIDE + _MARGIN
        board = self._board(canvas, room._replace(w=room.w - beside)).inset(-8)
        side = Rect.around(room.cx - (board.w + _MARGIN) / 2, room.cy, _SIDE, min(room.h, max(board.h, 520)))
        self.draw_board(canvas, Rect(side.x + beside, room.y, board.w + 0.01, room.h), frame)
        self._draw_side(canvas, side, frame)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        world, palette, board = self.world, self.palette, self._board(canvas, area)
        cell, floor = board.w / world.width, palette.background.mixed(palette.surface, 0.45)
        canvas.rect(board.inset(-8), palette.control, radius=14)
        canvas.rect(board.inset(-5), floor, radius=11)
        if cell >= _SMALLEST_CHEQUER:
            canvas.kept(chequer, board, world.width, world.height, floor.mixed(palette.text, 0.025))
        self.draw_scenery(canvas, board, frame)

        def place(x: float, y: float) -> Rect:
            return Rect(board.x + x * cell, board.y + y * cell, cell, cell)

        if world.terrain:
            canvas.kept(self._draw_terrain, world.terrain, board)
        drop = room_below(world, cells := piece_cells(world))
        for x, y in cells if drop else ():
            canvas.rect(place(x, y + drop).inset(cell * 0.06), palette.text.faded(0.3), radius=cell / 6, border=2)
        for sprite in sorted(self._motion.sprites(frame), key=self._height):
            body = world.find(sprite.thing, Body) if sprite.thing else None
            if (at := body or sprite).y > -1 and sprite.zoom > 0.05:
                self._draw_sprite(canvas, place(at.x, at.y), sprite, frame)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        """Its `art`; or else a word game's own picture of it; or else a tile with its name."""
        name, art, words = thing.name, self.art.get(thing.name), self.world.resource(Language).vocabulary.words
        way, tint = thing.facing, thing.properties.get("Tint", "")  # a level's own keys are in lower case
        if callable(art):
            canvas.sketch(art, box, angle=90 * way.dy + 180 * (way.dx < 0))
        elif name.startswith(LETTER) or (name.startswith(BLOCK) and name.removeprefix(BLOCK) in words):
            draw_block(
                canvas, self.world, box, name.removeprefix(BLOCK), thing.properties.get("state", "lit"), color=tint
            )
        elif name in words and not art:
            draw_noun(canvas, self.world, box, name, Pose(way.dx, way.dy), color=tint)
        else:
            canvas.kept(_draw_tile, box, name, tint or art)

    def draw_aside(self, canvas: Canvas, box: Rect, frame: Frame) -> None:
        """The inside of the card that `aside` names."""

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        self.draw_board(canvas, area.inset(4), frame)

    def _board(self, canvas: Canvas, room: Rect) -> Rect:
        width, height = self.world.width, self.world.height
        fits = max(1e-3, min((room.w - 16) / width, (room.h - 16) / height, _LARGEST_CELL))
        cell = canvas.snap(fits) or fits
        left, top = canvas.snap(room.cx - cell * width / 2), canvas.snap(room.cy - cell * height / 2)
        return Rect(left, top, cell * width, cell * height)

    def _height(self, sprite: Sprite) -> bool:
        return bool(
            sprite.thing and (self.world.find(sprite.thing, Controllable) or self.world.find(sprite.thing, Falling))
        )

    def _draw_sprite(self, canvas: Canvas, box: Rect, sprite: Sprite, frame: Frame) -> None:
        if (looks := appearance(self.world, sprite.thing or 0)).hidden:
            return
        way = _WAYS.get(facing(self.world, sprite.thing)) if sprite.thing else None
        thing = Placed(
            sprite.name, {"facing": way, "state": self._states.get(sprite.thing or 0, ""), "Tint": looks.tint}
        )
        if sprite.zoom == 1:
            self.draw_thing(canvas, box, thing)
        else:
            with canvas.magnified(box.cx, box.cy, sprite.zoom):
                self.draw_thing(canvas, box, thing)
        if looks.sparkles:
            draw_sparkles(canvas, box, 0 if frame.calm else frame.now)

    def _draw_terrain(self, canvas: Canvas, terrain: Terrain, board: Rect) -> None:
        cell = board.w / self.world.width
        for index, entry in enumerate(terrain.cells):
            if entry:
                y, x = divmod(index, self.world.width)
                box = Rect(board.x + x * cell, board.y + y * cell, cell, cell)
                self.draw_thing(canvas, box, Placed(terrain.names[entry - 1]))

    def _draw_side(self, canvas: Canvas, side: Rect, frame: Frame) -> None:
        palette, session, title = self.palette, self.session, title_of(self.session.game)
        canvas.text(title, side.x, side.y + 16, 38, palette.text, weight=800, align=0, width=side.w)
        if session.level.title.lower() != title.lower():
            canvas.text(session.level.title, side.x, side.y + 52, 17, palette.quiet, align=0, width=side.w)
        tools = Rect(side.x, side.bottom - 46, side.w, 46)
        self.draw_tools(canvas, tools, frame, "undo", "restart", *["bot"] * bool(session.game.bot), "mute", "pause")

        score = self._card(canvas, Rect(side.x, side.y + 78, side.w, 82), "SCORE")
        canvas.text(f"{session.score:,}", score.cx, score.cy, 32, palette.accent, weight=700, width=score.w)
        y = score.bottom + 8 + _GAP
        if self.aside:
            self.draw_aside(canvas, self._card(canvas, Rect(side.x, y, side.w, 128), self.aside.upper()), frame)
            y += 128 + _GAP
        facts = {"best": frame.best, **session.game.stats(self.world)}
        facts.pop(self.aside.lower(), None)
        room = int((tools.y - y - _GAP - 12) // 26)
        rows = [*facts.items()][:room]
        rules = self._rules[: room - len(rows)]
        canvas.rect(Rect(side.x, y, side.w, 12 + 26 * (len(rows) + len(rules))), palette.surface, radius=12)
        for name, value in rows:
            label, shown = name.replace("_", " ").upper(), f"{value:,}" if type(value) is int else str(value)
            canvas.text(label, side.x + 16, y + 19, 12, palette.quiet, weight=600, align=0, width=side.w / 2)
            canvas.text(shown, side.right - 16, y + 19, 16, palette.text, weight=700, align=1, width=side.w / 2 - 36)
            y += 26
        for rule in rules:
            draw_sentence(canvas, self.world, rule, side.x + 16, y + 19, 14, side.w - 32)
            y += 26
        about = canvas.wrap(session.level.about or session.game.about, 15, side.w)
        if (tools.y - y - 36) // 21.3 >= len(about):
            paragraph(canvas, about, side.x, y + 26, 15, palette.quiet, 0)

    def _card(self, canvas: Canvas, box: Rect, heading: str) -> Rect:
        """Returns the room under its heading."""
        canvas.rect(box, self.palette.surface, radius=12)
        canvas.text(heading, box.cx, box.y + 19, 12, self.palette.quiet, weight=600)
        return Rect(box.x + 12, box.y + 32, box.w - 24, box.h - 40)


def _draw_tile(canvas: Canvas, box: Rect, name: str, code: str | None) -> None:
    """Numbers go round the colours as they double. One with a colour of its own is labelled only if it is a number."""
    kind, _, label = name.rpartition(":")
    hue = 0.56 + 0.137 * int(label).bit_length() if label.isdecimal() else zlib.crc32(name.encode()) / 360
    color = Color.of(code) if code else Color(*colorsys.hsv_to_rgb(hue % 1, 0.55, 0.96))
    face, radius = box.inset(box.w * 0.05), box.w * 0.17
    canvas.rect(face, color.mixed(BLACK, 0.3), radius=radius)
    canvas.rect(face._replace(h=face.h * 0.93), color.mixed(WHITE, 0.16), radius=radius, fade_to=color)
    if kind or not code:
        ink = max(color.mixed(BLACK, 0.82), WHITE, key=color.contrast)
        canvas.text(label, box.cx, box.cy - box.h * 0.025, box.w * 0.42, ink, weight=800, width=box.w * 0.74)
