"""How Tetris looks and sounds."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, ClassVar

from tilewright import Placed, Session
from tilewright.view import ENDINGS, Canvas, Color, Dial, Frame, Look, Palette, Rect, Sound, clock_time, tr, trn
from tilewright_games import TRANSLATIONS
from tilewright_games.tetris.controls import HANDLING, KEYS, SHARED_KEYS
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.effects import Effects, color_of, settled_rows
from tilewright_games.tetris.match_view import draw_match, pieces_a_second
from tilewright_games.tetris.score_counter import ScoreCounter
from tilewright_games.tetris.settings import Settings
from tilewright_games.tetris.state import Garbage, Held, Progress
from tilewright_games.tetris.versus import rival_of
from tilewright_games.tetris.well import Well, draw_block, draw_shape
from tilewright_games.tunes import STACKER

_SIDE, _GUTTER, _TOOL, _GAP = 176, 24, 40, 8
_COVER = ("...T....", "..TTT...", "........", "J......I", "JJJ.SS.I", "OO.SSZZI", "OOLLL.ZZ")


class TetrisLook(Look):
    palette = Palette(
        background=Color.of("#11142b"),
        surface=Color.of("#1c2145"),
        text=Color.of("#eef1ff"),
        accent=Color.of("#35d0ea"),
        on_accent=Color.of("#06202a"),
    )
    size = (700, 720)
    keys, shared_keys = KEYS, SHARED_KEYS
    tune, translations, counts_down = STACKER, TRANSLATIONS, True
    labels: ClassVar[Mapping[str, str]] = {
        "left": "Move",
        "right": "Move",
        "soft": "Soft drop",
        "hard": "Hard drop",
        "cw": "Turn right",
        "ccw": "Turn left",
        "flip": "Half turn",
    }
    touch_buttons: ClassVar[Mapping[str, str]] = {
        **{"left": "left", "right": "right", "soft": "down"},
        **{"hold": "swap", "flip": "180°", "rocket": "dive", "ccw": "anticlockwise", "cw": "clockwise", "hard": "drop"},
    }
    difficulties: ClassVar[Mapping[str, Mapping[str, Any]]] = {
        f"{name} (level {level})": {"start_level": level}
        for name, level in (("Easy", 1), ("Normal", 5), ("Hard", 10), ("Expert", 15), ("Top speed", 20))
    }
    custom: ClassVar[Mapping[str, str | Dial]] = {
        "width": "Width",
        "height": "Height",
        "start_level": "Starting level",
        "previews": "Previews",
        **HANDLING,
    }

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._settings: Settings = self.world.settings
        self._effects = Effects(settled_rows(self.world))
        rival = rival_of(self.world)
        self._rival_effects = Effects(settled_rows(rival) if rival else {})
        self._roll = ScoreCounter(session.score)

    @classmethod
    def is_race(cls, settings: Settings) -> bool:
        return bool(settings.goal_lines) and settings.gravity and not settings.piece_limit

    def rules(self) -> Sequence[str]:
        return [tr(self.session.level.about) or tr("Fill a row from wall to wall to clear it, and keep the stack low.")]

    def ending(self) -> tuple[str, str]:
        session, world, time = self.session, self.world, clock_time(self.session.elapsed)
        rival = rival_of(world)
        if rival:
            text = tr(
                "Rows sent: {first} to {second}, in {time}.",
                first=world[Garbage].sent,
                second=rival[Garbage].sent,
                time=time,
            )
            return tr("The bot wins") if session.status == "lost" else super().ending()[0], text
        text = trn(
            "{points} points and {count} line in {time}, at {pace} pieces a second.",
            "{points} points and {count} lines in {time}, at {pace} pieces a second.",
            world[Progress].lines,
            points=f"{session.score:,}",
            time=time,
            pace=pieces_a_second(world, session.elapsed),
        )
        if session.status == "won":
            return tr("Cleared!"), text
        return tr("Out of pieces") if 0 < self._settings.piece_limit <= world[Progress].pieces else tr(
            "Game over"
        ), text

    def react(self, frame: Frame) -> Iterator[Sound]:
        self._roll.follow(self.session.score, frame.now)
        yield from self._effects.follow(self.world, frame.now)
        rival = rival_of(self.world)
        if rival:
            sounds = list(self._rival_effects.follow(rival, frame.now))
            yield from sounds if self.session.setup.players > 1 else ()
        if self.session.status in ENDINGS:
            yield ENDINGS[self.session.status]

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        if self._draw_match(canvas, area, frame):
            return
        room = Rect.around(area.cx, area.cy - 2, area.w - 2 * (_SIDE + _GUTTER + 14), area.h - 20)
        well = Well(canvas, self.world, room)
        height = min(room.h - 14, max(570, well.box.h + 10))
        top = min(room.bottom - height, max(room.y + 14, well.box.cy - height / 2))
        self._draw_left(canvas, Rect(well.box.x - _GUTTER - _SIDE, top, _SIDE, height), frame)
        self._draw_right(canvas, Rect(well.box.right + _GUTTER, top, _SIDE, height), frame)
        well.draw(self._effects, frame, self.draw_scenery)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        if self._draw_match(canvas, area, frame):
            return
        room, side = area.inset(8), 94
        well = Well(canvas, self.world, Rect(room.x + side + 10, room.y, room.w - 2 * side - 20, room.h))
        left, right = (Rect(x, room.y, side, room.h) for x in (well.box.x - side - 10, well.box.right + 10))
        if room.h > room.w:  # one column, for a wider well
            well = Well(canvas, self.world, Rect(room.x + 4, room.y + 54, room.w - side - 14, room.h - 54))
            right = Rect(room.right - side, room.y, side, room.h)
            left = right.moved(0, 54)._replace(h=80)
            self._draw_held(canvas, left)
            self._draw_facts(canvas, Rect(room.x, room.y, room.w - side - 6, 46).columns(4), 0.7, frame)
        else:
            self._draw_held(canvas, left._replace(h=80))
            height = (room.h - 88) / 5
            self._draw_facts(
                canvas, [Rect(left.x, left.y + 88 + at * height, side, height) for at in range(5)], 0.75, frame
            )
        self.draw_tools(canvas, right._replace(h=46), frame, "undo", "pause")
        top = left.bottom + 8 if room.h > room.w else right.y + 54
        self._draw_next(canvas, Rect(right.x, top, side, min(380, room.bottom - top)), 17)
        well.draw(self._effects, frame, self.draw_scenery)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        Well(canvas, self.world, area).draw(self._effects, frame, self.draw_scenery)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        draw_block(canvas, box, color_of(self.world, str(thing.properties.get("piece", "")).upper()))

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        cell = canvas.snap(min(area.w / 9, area.h / 8))
        for y, row in enumerate(_COVER):
            for x, letter in enumerate(row):
                shape = self._settings.shapes.get(letter)
                if shape:
                    draw_block(
                        canvas, Rect(area.cx + (x - 4) * cell, area.cy + (y - 3.5) * cell, cell, cell), shape.color
                    )

    def _draw_match(self, canvas: Canvas, area: Rect, frame: Frame) -> bool:
        rival = rival_of(self.world)
        if rival:
            draw_match(self, canvas, area, frame, [(self.world, self._effects), (rival, self._rival_effects)])
        return rival is not None

    def _draw_left(self, canvas: Canvas, side: Rect, frame: Frame) -> None:
        self._draw_held(canvas, side._replace(h=104))
        panel = Rect(side.x, side.y + 104 + _GAP * 1.5, side.w, side.h - 104 - _GAP * 1.5)
        self._draw_facts(
            canvas, [Rect(side.x, panel.y + at * panel.h / 6, side.w, panel.h / 6) for at in range(6)], 0.92, frame
        )

    def _draw_held(self, canvas: Canvas, box: Rect) -> None:
        settings, held = self._settings, self.world[Held]
        slot = self._card(canvas, box, tr("HOLD") if settings.hold else tr("NO HOLD"))
        if held.letter:
            with canvas.layer(opacity=0.35 if held.used else 1):
                draw_shape(canvas, settings.shapes[held.letter], slot.inset(8), 26)

    def _draw_facts(self, canvas: Canvas, slots: Sequence[Rect], zoom: float, frame: Frame) -> None:
        """With too few slots, those that matter least here are left out."""
        settings, progress, first, ticks = self._settings, self.world[Progress], slots[0], self.session.elapsed
        score, pace = (
            (tr("SCORE"), f"{self._roll.shown(frame):,}"),
            (tr("PIECES/S"), pieces_a_second(self.world, ticks)),
        )
        lines = tr("LINES"), f"{progress.lines} / {settings.goal_lines}" if settings.goal_lines else str(progress.lines)
        level = tr("LEVEL"), str(progress.level)
        if settings.piece_limit:
            level = tr("TO GO"), str(settings.piece_limit - progress.pieces)
        if self.is_race(settings):
            best = tr("BEST"), "-" if frame.fastest is None else clock_time(frame.fastest)
            facts = [(tr("TIME"), clock_time(ticks)), best, lines, pace, score, level]
        else:
            best = tr("BEST"), f"{frame.best:,}"
            facts = [score, lines, level, (tr("TIME"), clock_time(ticks)[:-2]), pace]
            if len(slots) > 4:
                facts.insert(1, best)
        panel = Rect(first.x, first.y, slots[-1].right - first.x, slots[-1].bottom - first.y)
        canvas.rect(panel, self.palette.surface, radius=12)
        for slot, (label, value) in zip(slots, facts, strict=False):
            size, ink = (30, self.palette.accent) if slot is first else (24, self.palette.text)
            small = max(11, 14 * zoom)
            canvas.text(label, slot.cx, slot.cy - 15 * zoom, small, self.palette.quiet, weight=600, width=slot.w - 6)
            canvas.text(value, slot.cx, slot.cy + 11 * zoom, size * zoom, ink, weight=700, width=slot.w - 12)

    def _draw_right(self, canvas: Canvas, side: Rect, frame: Frame) -> None:
        self.draw_tools(canvas, side._replace(h=_TOOL), frame, "undo", "bot", "mute", "pause")
        top = side.y + _TOOL + _GAP * 1.5
        self._draw_next(canvas, Rect(side.x, top, side.w, side.bottom - top), 25)

    def _draw_next(self, canvas: Canvas, box: Rect, cell: float) -> None:
        settings, coming = self._settings, previews(self.world)
        if settings.piece_limit:
            coming = coming[: max(0, settings.piece_limit - self.world[Progress].pieces - 1)]
        slots = self._card(canvas, box, tr("NEXT"))
        pitch = slots.h / max(5, len(coming))
        for index, letter in enumerate(coming):
            slot = Rect(slots.x, slots.y + index * pitch, slots.w, pitch).inset(5)
            draw_shape(canvas, settings.shapes[letter], slot, cell if index else cell * 1.24)

    def _card(self, canvas: Canvas, box: Rect, label: str) -> Rect:
        """Returns the room under its label."""
        canvas.rect(box, self.palette.surface, radius=12)
        canvas.text(label, box.cx, box.y + 19, 13, self.palette.quiet, weight=600)
        return Rect(box.x, box.y + 28, box.w, box.h - 34)
