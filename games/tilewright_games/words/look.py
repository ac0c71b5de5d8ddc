"""How Words looks and sounds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from tilewright import Placed, Session
from tilewright.components import FACINGS, Moves
from tilewright.events import Became, Destroyed, Moved, Spawned, Teleported, Undone
from tilewright.systems import rules_in_force
from tilewright.view import (
    ENDINGS,
    TAKE_BACK,
    Canvas,
    Color,
    Frame,
    Look,
    Palette,
    Pose,
    Rect,
    Sound,
    Tone,
    draw_block,
    draw_noun,
    draw_sentence,
    paragraph,
    rules_sound,
)
from tilewright.words import BLOCK, LETTER
from tilewright_games.words.board import Board, Moment
from tilewright_games.words.scene import Scene

SOUNDS: dict[type, Sound] = {
    Moved: (Tone(57, 0.05, glide=3, wave="triangle", volume=0.22),),
    Teleported: (Tone(76, 0.16, glide=12, volume=0.25),),
    Spawned: (Tone(72, 0.06, glide=5, wave="triangle", volume=0.18),),
    Became: (Tone(67, 0.2, glide=12, wave="triangle", volume=0.3),),
    Destroyed: (Tone(66, 0.22, glide=-20, wave="noise", volume=0.35), Tone(50, 0.18, glide=-10)),
    Undone: TAKE_BACK,
}

_SIDE, _MARGIN, _LINE = 200, 24, 25
_TOOLS = ("hint", "wait", "undo", "restart", "pause")


class WordsLook(Look):
    palette = Palette(
        background=Color.of("#141222"),
        surface=Color.of("#25213d"),
        text=Color.of("#f2eefc"),
        accent=Color.of("#ff8fb1"),
        on_accent=Color.of("#2b0f1b"),
    )
    size = (640, 720)
    keys: ClassVar[Mapping[str, Sequence[str]]] = {
        "wait": ("space", "pad:a"),
        "hint": ("h", "pad:y"),
        "undo": ("z", "backspace", "u", "pad:x"),
    }
    labels: ClassVar[Mapping[str, str]] = dict.fromkeys(FACINGS, "Move")
    touch_buttons: ClassVar[Mapping[str, str]] = {way: way for way in FACINGS}
    swipes = True
    repeats = True

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._scene = Scene(self.world)
        self._rules = rules_in_force(self.world)

    def ending(self) -> tuple[str, str]:
        if self.session.status == "won":
            moves = self.world[Moves].count
            return "Solved!", f"{self.session.level.title}, in {moves} move{'s' * (moves != 1)}."
        return "Lost, for now", "Take a step back and try another way."

    def react(self, frame: Frame) -> Iterator[Sound]:
        self._scene.follow(self.world, frame.now)
        yield from (sound for kind, sound in SOUNDS.items() if self.world.seen(kind))
        before, self._rules = self._rules, rules_in_force(self.world)
        yield from filter(None, [rules_sound(before, self._rules), ENDINGS.get(self.session.status)])

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        palette, level, room = self.palette, self.session.level, area.inset(_MARGIN)
        canvas.text(level.title, room.x, room.y + 18, 28, palette.text, weight=700, align=0, width=room.w - 250)
        tools = Rect(room.right - 234, room.y - 2, 234, 42)
        self.draw_tools(canvas, tools, frame, *_TOOLS)
        self._draw_advice(canvas, room.moved(0, 46), 16, 2, frame)

        body = Rect(room.x, room.y + 98, room.w, room.h - 86)
        if body.w > body.h * 1.25:
            board = Board(canvas, self.world, self._scene, body._replace(w=body.w - _SIDE - 16), self.draw_thing)
            height = min(body.h, max(board.box.h + 16, 62 + _LINE * len(self._rules)))
            panel = Rect(board.box.right + 24, body.cy - height / 2, _SIDE, height)
        else:
            panel = Rect(body.x, body.bottom - 150, body.w, 150)
            board = Board(canvas, self.world, self._scene, body._replace(h=body.h - 166), self.draw_thing)
        board.draw(frame, self.draw_scenery)
        self._draw_rules(canvas, panel)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        room = area.inset(10)
        if room.h > room.w:
            side = room
            top = self._draw_advice(canvas, side.moved(0, 38), 15, 3, frame) + 8
            rules = Rect(side.x, side.bottom - 204, side.w, 146)
            stage = Rect(room.x - 4, top, room.w + 8, rules.y - top - 8)
        else:
            side = Rect(room.right - 244, room.y, 244, room.h)
            top = self._draw_advice(canvas, side.moved(0, 36), 14, 3, frame) + 6
            rules, stage = Rect(side.x, top, side.w, side.bottom - 54 - top), room._replace(w=room.w - 256)
        title = self.session.level.title
        canvas.text(title, side.x, side.y + 16, 24, self.palette.text, weight=700, align=0, width=side.w)
        self.draw_board(canvas, stage, frame)
        self._draw_rules(canvas, rules)
        self.draw_tools(canvas, Rect(side.x, side.bottom - 46, side.w, 46), frame, *_TOOLS)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        Board(canvas, self.world, self._scene, area, self.draw_thing).draw(frame, self.draw_scenery)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        if not isinstance(moment := thing.properties.get("moment"), Moment):
            more = thing.properties
            pose = Pose(thing.facing.dx, thing.facing.dy, 0, more.get("Joins", Pose().joins))
            moment = Moment(str(more.get("state", "lit")), more.get("Tint", ""), pose)
        world, name, (state, tint, pose, squash, zoom) = self.world, thing.name, moment
        if name.startswith((BLOCK, LETTER)):
            draw_block(canvas, world, box, name.removeprefix(BLOCK), state, zoom, color=tint)
        elif squash or zoom != 1:
            draw_noun(canvas, world, box, world.word(name).word, pose, squash, zoom, color=tint)
        else:
            canvas.kept(draw_noun, world, box, world.word(name).word, pose, 0, 1, 0, tint)

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """The level's first sentence about its hero, over three of the cast."""
        cell = min(area.w / 3.5, area.h / 3)
        above, below = (Rect.around(area.cx, area.cy + cell * y, 3 * cell, cell).columns(3) for y in (-0.6, 0.6))
        sentence = next((rule for rule in self._rules if rule.startswith("lele ")), "")
        for word, box in zip(sentence.split(), above, strict=False):
            draw_block(canvas, self.world, box, word, "lit")
        for noun, box in zip(("lele", "rock", "flag"), below, strict=True):
            draw_noun(canvas, self.world, box, noun, Pose())

    def _draw_advice(self, canvas: Canvas, box: Rect, size: float, most_lines: int, frame: Frame) -> float:
        """The level's subtitle, or a hint. Returns where the room for it ends."""
        advice = {"?": "Thinking...", "wait": "Hint: wait a turn."}.get(frame.hint, f"Hint: go {frame.hint}.")
        about = canvas.wrap(self.session.level.about, size, box.w)[:most_lines]
        ink = self.palette.accent if frame.hint else self.palette.quiet
        paragraph(canvas, [advice] if frame.hint else about, box.x, box.y, size, ink, 0)
        return box.y + max(1, len(about)) * size * 1.42

    def _draw_rules(self, canvas: Canvas, panel: Rect) -> None:
        palette = self.palette
        canvas.rect(panel, palette.surface, radius=14)
        canvas.text("RULES", panel.x + 16, panel.y + 22, 12, palette.quiet, weight=600, align=0)
        moves = f"MOVES  {self.world[Moves].count}"
        canvas.text(moves, panel.right - 16, panel.y + 22, 12, palette.quiet, weight=600, align=1)
        columns, rows = (
            Rect(panel.x + 16, 0, panel.w - 32, 0).columns(max(1, int(panel.w // 180)), 12),
            max(1, int((panel.h - 46) // _LINE)),
        )
        slots = [column._replace(y=panel.y + 52 + row * _LINE) for column in columns for row in range(rows)]
        shown = self._rules if len(self._rules) <= len(slots) else self._rules[: len(slots) - 1]
        for rule, slot in zip(shown, slots, strict=False):
            draw_sentence(canvas, self.world, rule, slot.x, slot.y, 15, slot.w)
        if more := len(self._rules) - len(shown):
            canvas.text(f"and {more} more", slots[-1].x, slots[-1].y, 14, palette.quiet, weight=400, align=0)
