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
    Frame,
    Look,
    Pose,
    Rect,
    Sound,
    Tone,
    draw_block,
    draw_noun,
    draw_word_note,
    paragraph,
    rules_sound,
    tr,
    trn,
)
from tilewright.words import BLOCK, LETTER
from tilewright_games import TRANSLATIONS
from tilewright_games.tunes import PONDER
from tilewright_games.words.board import Board, Moment
from tilewright_games.words.rule_list import RuleList, draw_glossary
from tilewright_games.words.scene import Scene
from tilewright_games.words.sceneries import SCENERIES

SOUNDS: dict[type, Sound] = {
    Moved: (Tone(57, 0.05, glide=3, wave="triangle", volume=0.22),),
    Teleported: (Tone(76, 0.16, glide=12, volume=0.25),),
    Spawned: (Tone(72, 0.06, glide=5, wave="triangle", volume=0.18),),
    Became: (Tone(67, 0.2, glide=12, wave="triangle", volume=0.3),),
    Destroyed: (Tone(66, 0.22, glide=-20, wave="noise", volume=0.35), Tone(50, 0.18, glide=-10)),
    Undone: TAKE_BACK,
}

_SIDE_SHARE, _MARGIN = 0.24, 14
_ROOM_FOR = ["lele is lele"] * 3
_TOOLS = ("hint", "peek", "wait", "undo", "restart", "pause")


class WordsLook(Look):
    palette = SCENERIES["night"].palette
    size = (640, 720)
    keys: ClassVar[Mapping[str, Sequence[str]]] = {
        "wait": ("space", "pad:a"),
        "hint": ("h", "pad:y"),
        "peek": ("tab", "pad:rightshoulder"),
        "undo": ("z", "backspace", "u", "pad:x"),
    }
    shared_keys: ClassVar[Mapping[str, Sequence[str]]] = {name: own for name, own in keys.items() if name != "hint"}
    labels: ClassVar[Mapping[str, str]] = {**dict.fromkeys(FACINGS, "Move"), "peek": "Glossary"}
    touch_buttons: ClassVar[Mapping[str, str]] = {way: way for way in FACINGS}
    swipes = True
    repeats = True
    tune, translations = PONDER, TRANSLATIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.palette = SCENERIES[self.world.settings.scenery].palette
        self._scene = Scene(self.world)
        self._rules = self._first_rules = rules_in_force(self.world)
        self._fixed = {" ".join(rule.lower().split()) for rule in session.level.rules}

    def ending(self) -> tuple[str, str]:
        if self.session.status == "won":
            moves, title = self.world[Moves].count, tr(self.session.level.title)
            return tr("Solved!"), trn("{title}, in {count} move.", "{title}, in {count} moves.", moves, title=title)
        return tr("Lost, for now"), tr("Take a step back and try another way.")

    def gestures(self) -> Sequence[str]:
        return [*super().gestures(), tr("Hold the eye to see what each word does.")]

    def react(self, frame: Frame) -> Iterator[Sound]:
        self._scene.follow(self.world, frame.now)
        yield from (sound for kind, sound in SOUNDS.items() if self.world.seen(kind))
        before, self._rules = self._rules, rules_in_force(self.world)
        yield from filter(None, [rules_sound(before, self._rules), ENDINGS.get(self.session.status)])

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        room = Rect(area.x + _MARGIN, area.y + 10, area.w - 2 * _MARGIN, area.h - 12)
        self.draw_tools(canvas, Rect(room.right - 294, room.y + 2, 294, 44), frame, *_TOOLS)
        head = room._replace(w=room.w - 306)
        self._draw_title(canvas, head, 24)
        top = self._draw_advice(canvas, head.moved(0, 30), 15, 3, frame) + 6
        self._draw_play(canvas, Rect(room.x, top, room.w, room.bottom - top), frame)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        room = area.inset(8)
        side = room if room.h > room.w else Rect(room.right - 296, room.y, 296, room.h)
        self._draw_title(canvas, side, 22)
        top = self._draw_advice(canvas, side.moved(0, 32), 14, 3, frame) + 6
        self.draw_tools(canvas, Rect(side.x, side.bottom - 46, side.w, 46), frame, *_TOOLS)
        rest = Rect(side.x, top, side.w, side.bottom - 54 - top)
        if side is room:
            self._draw_play(canvas, rest, frame)
        else:
            self._draw_play(canvas, room._replace(w=room.w - side.w - 10), frame, rest, whole=area.inset(4))

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        Board(canvas, self.world, self._scene, area, self.draw_thing).draw(frame, self.draw_scenery)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        moment = thing.properties.get("moment")
        if not isinstance(moment, Moment):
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

    def _draw_title(self, canvas: Canvas, box: Rect, size: float) -> None:
        title, moves = tr(self.session.level.title), trn("{count} move", "{count} moves", self.world[Moves].count)
        width = min(canvas.measure(title, size, 700), box.w - 100)
        canvas.text(title, box.x, box.y + 14, size, self.palette.text, weight=700, align=0, width=width + 4)
        canvas.text(moves, box.x + width + 14, box.y + 17, 14, self.palette.quiet, align=0, width=box.w - width - 14)

    def _draw_advice(self, canvas: Canvas, box: Rect, size: float, most_lines: int, frame: Frame) -> float:
        """The level's subtitle, or a hint. Returns where the room for it ends."""
        about = canvas.wrap(tr(self.session.level.about), size, box.w)[:most_lines]
        ink = self.palette.accent if frame.hint else self.palette.quiet
        paragraph(canvas, [_advice(frame.hint)] if frame.hint else about, box.x, box.y, size, ink, 0)
        return box.y + max(1, len(about)) * size * 1.42

    def _draw_play(
        self, canvas: Canvas, room: Rect, frame: Frame, panel: Rect | None = None, whole: Rect | None = None
    ) -> None:
        """Unless they have a panel, the rules go where they leave the board larger. New ones do not resize it.

        The glossary covers the room, or the `whole` if there is one.
        """

        def board_in(stage: Rect) -> Board:
            return Board(canvas, self.world, self._scene, stage, self.draw_thing)

        board = board_in(room)
        if panel is None:
            spare = room.h - board.box.h - 24
            height = min(
                max(room.h / 3, spare), RuleList(canvas, [*self._first_rules, *_ROOM_FOR], self._fixed, room.w).height
            )
            if _has_rules_below(canvas.area, self._scene):
                board = board_in(room._replace(h=room.h - height - 6))
                panel = Rect(room.x, board.box.bottom + 14, room.w, height)
            else:
                side = room.w * _SIDE_SHARE
                board = board_in(room._replace(w=room.w - side))
                panel = Rect(board.box.right + 16, board.box.y - 8, side - 8, board.box.h + 16)
        board.draw(frame, self.draw_scenery)
        listed = RuleList(canvas, self._rules, self._fixed, panel.w).draw(self.world, self.palette, panel)
        pointed = listed or board.pointed_word()
        if frame.peek:
            draw_glossary(canvas, self.world, self.palette, whole or room, self._words())
        elif pointed:
            draw_word_note(canvas, self.world, *pointed)

    def _words(self) -> list[str]:
        """The words on the board or in a rule, but for plain nouns."""
        blocks = [name.removeprefix(BLOCK) for name in self.world.names() if name.startswith(BLOCK)]
        words = {*blocks, *(word for rule in self._rules for word in rule.split())}
        return sorted(word for word in words if self.world.word(word).about or self.world.word(word).kind != "noun")


def _has_rules_below(screen: Rect, scene: Scene) -> bool:
    """Whichever leaves the board larger. It goes by the whole screen, so that nothing jumps when an ending opens."""
    below = min(screen.w / scene.columns, screen.h * 0.7 / scene.rows)
    return screen.h > screen.w or below >= min(
        screen.w * (1 - _SIDE_SHARE) / scene.columns, screen.h * 0.8 / scene.rows
    )


def _advice(hint: str) -> str:
    return {
        "?": tr("Thinking..."),
        "left": tr("Hint: go left."),
        "right": tr("Hint: go right."),
        "up": tr("Hint: go up."),
        "down": tr("Hint: go down."),
    }.get(hint, tr("Hint: wait a turn."))
