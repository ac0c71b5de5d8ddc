"""How 2048 looks and sounds."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import ClassVar

from tilewright import Placed, Root, Session
from tilewright.components import Moves
from tilewright.events import Merged, Undone
from tilewright.view import (
    ENDINGS,
    TAKE_BACK,
    Canvas,
    Color,
    Dial,
    Frame,
    Look,
    Motion,
    Rect,
    Sound,
    Sprite,
    Tone,
    button,
    ease_out,
    paragraph,
    tr,
    trn,
)
from tilewright_games import TRANSLATIONS
from tilewright_games.tunes import DOUBLING
from tilewright_games.twenty48 import rules
from tilewright_games.twenty48.backdrop import draw_backdrop
from tilewright_games.twenty48.board import Board
from tilewright_games.twenty48.theme import load_theme

SCORE_COLORS = {
    10: "rgb(205, 201, 201)",
    100: "rgb(255, 0, 0)",
    1_000: "rgb(255, 200, 0)",
    10_000: "rgb(255, 215, 0)",
    100_000: "rgb(0, 255, 0)",
    1_000_000: "rgb(64, 224, 208)",
    10_000_000: "rgb(0, 0, 255)",
}
BEYOND = "rgb(160, 32, 240)"
BACKINGS = (Color.of("#1f1912"), Color.of("#f3ede2"))

SLIDE = (Tone(62, 0.07, glide=-7, wave="noise", volume=0.14),)
_PENTATONIC = (0, 2, 4, 7, 9)

_MARGIN, _SIDEBAR, _GAIN_SECONDS = 28, 232, 0.7
_COVER = ((2, 0, 4), (16, 8, 0), (128, 512, 2048))


@lru_cache(maxsize=4)
def score_colors(score: int) -> tuple[Color, Color]:
    """The score's colour, and the backing on which it reads best."""
    color = Color.of(next((code for top, code in SCORE_COLORS.items() if score <= top), BEYOND))
    return color, max(BACKINGS, key=color.contrast)


def merge_sound(value: int) -> Sound:
    """A larger tile rings higher."""
    octave, degree = divmod(min(value.bit_length() - 2, 14), len(_PENTATONIC))
    pitch = 60 + 12 * octave + _PENTATONIC[degree]
    return Tone(pitch, 0.22, 0.06, wave="triangle", volume=0.4), Tone(pitch + 12, 0.12, 0.06, volume=0.12)


class Twenty48Look(Look):
    palette = load_theme("classic", Root()).palette
    keys: ClassVar[Mapping[str, Sequence[str]]] = {"continue": ()}
    labels: ClassVar[Mapping[str, str]] = dict.fromkeys(("left", "right", "up", "down"), "Slide")
    swipes = True
    custom: ClassVar[Mapping[str, str | Dial]] = {
        "width": "Width",
        "height": "Height",
        "four_chance": Dial("Odds of a 4", {percent / 100: f"{percent}%" for percent in range(0, 101, 5)}),
        "cascade": "Cascade",
    }
    own_pictures = "theme", [f"tile:{2**power}" for power in range(1, 15)]
    tune, translations = DOUBLING, TRANSLATIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._theme = load_theme(self.world.settings.theme, self.root_of("theme"))
        self.palette = self._theme.palette
        self._motion = Motion(self.world)
        self._gain, self._gained_at = 0, -1.0

    starts_at_once = True

    def rules(self) -> Sequence[str]:
        settings: rules.Settings = self.world.settings
        merging = tr("Equal tiles merge into one, and you score its value.")
        if settings.cascade:
            merging = tr("Equal tiles merge and score, and go on merging until no pair is left.")
        arrivals = trn("Each move brings a new tile.", "Each move brings {count} new tiles.", settings.spawn)
        return [
            tr("Slide all the tiles at once with the arrow keys, WASD, a pad or a swipe."),
            f"{merging} {arrivals if settings.spawn else tr('No new tiles come.')}",
            self._aim(),
        ]

    def ending(self) -> tuple[str, str]:
        world, points = self.world, f"{self.session.score:,}"
        tally = trn(
            "{points} points in {count} move.", "{points} points in {count} moves.", world[Moves].count, points=points
        )
        if self.session.status == "lost":
            return tr("Game over"), tr("No move is left. {tally}", tally=tally)
        made = tr("You made {tile}, with {tally}", tile=rules.best_tile(world), tally=tally)
        if rules.after_end(world):
            return tr("You win!"), tr("{made} Go on for {goal}?", made=made, goal=world.settings.final_goal)
        return tr("Solved!") if self.session.level.solutions else tr("The final win!"), made

    def react(self, frame: Frame) -> Iterator[Sound]:
        if not self._motion.follow(self.world, frame):
            return
        yield TAKE_BACK if self.world.seen(Undone) else SLIDE
        values = [event.value for event in self.world.seen(Merged)]
        if values:
            self._gain, self._gained_at = sum(values), frame.now
            yield merge_sound(max(values))
        if self.session.status in ENDINGS:
            yield ENDINGS[self.session.status]

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        draw_backdrop(canvas, self._theme)
        room = area.inset(_MARGIN)
        (self._draw_wide if room.w > room.h + _SIDEBAR * 0.6 else self._draw_tall)(canvas, room, frame)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        draw_backdrop(canvas, self._theme)
        room = area.inset(12)
        if room.h > room.w:
            head = Rect.around(room.cx, room.cy, room.w, min(room.h, room.w + 230))
            board, scores = (
                Rect(room.x, head.y + 100, room.w, head.h - 216),
                Rect(room.x + 150, head.y, room.w - 150, 74),
            )
        else:
            side = min(room.h, room.w - 260)  # the board is on the left, where no ending covers it
            board = Rect(room.cx - (side + 260) / 2, room.y, side, room.h)
            head = Rect(board.right + 20, room.y, 240, room.h)
            scores = head.moved(0, 82)._replace(h=74)
        self.draw_board(canvas, board, frame)
        self._draw_title(canvas, head._replace(w=140), 50)
        score, best = scores.columns(2, 8)
        self._draw_scores(canvas, score, best, frame)
        rows = (Rect(head.x, head.bottom - y, head.w, 46) for y in (100, 46))
        self._draw_buttons(canvas, [box for row in rows for box in row.columns(2, 8)], frame)

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        world = self.world
        board = Board(canvas, self._theme, area, world.width, world.height)
        board.draw_grid()
        self.draw_scenery(canvas, board.cells, frame)
        board.draw(self._motion.sprites(frame), frame)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        Board(canvas, replace(self._theme, gap=8), box, 1, 1).draw([Sprite(0, 0, thing.name)], Frame())

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        tiles = [Sprite(x, y, f"tile:{value}") for y, row in enumerate(_COVER) for x, value in enumerate(row) if value]
        board = Board(canvas, self._theme, area.inset(6), 3, 3)
        board.draw_grid()
        board.draw(tiles, frame)

    def _draw_wide(self, canvas: Canvas, room: Rect, frame: Frame) -> None:
        world, beside = self.world, _SIDEBAR + 36
        size = Board(canvas, self._theme, room._replace(w=room.w - beside), world.width, world.height).box
        side = Rect(room.cx - (size.w + beside) / 2, 0, _SIDEBAR, max(size.h, 570))
        side = side._replace(y=room.cy - side.h / 2)
        self.draw_board(canvas, Rect(side.x + beside - 1, room.y, size.w + 2, room.h), frame)
        self._draw_title(canvas, side, 76)
        score = Rect(side.x, side.y + 118, side.w, 74)
        self._draw_scores(canvas, score, score.moved(0, 84), frame)
        paragraph(canvas, canvas.wrap(self._aim(), 16, side.w), side.x, side.y + 294, 16, self.palette.quiet, 0)
        self._draw_buttons(canvas, [Rect(side.x, side.bottom - y, side.w, 46) for y in (208, 154, 100, 46)], frame)

    def _draw_tall(self, canvas: Canvas, room: Rect, frame: Frame) -> None:
        world, above = self.world, 156
        size = Board(canvas, self._theme, room._replace(h=room.h - above), world.width, world.height).box
        head = Rect.around(room.cx, room.cy, max(size.w, 460), size.h + above)
        self.draw_board(canvas, Rect(room.x, head.y + above - 1, room.w, size.h + 2), frame)
        self._draw_title(canvas, head._replace(w=head.w - 290), 60)
        score, best = Rect(head.right - 280, head.y, 280, 74).columns(2, 10)
        self._draw_scores(canvas, score, best, frame)
        self._draw_buttons(canvas, Rect(head.x, head.y + 94, head.w, 46).columns(4, 10), frame)

    def _draw_title(self, canvas: Canvas, box: Rect, size: float) -> None:
        palette, title = self.palette, tr(self.session.level.title)
        canvas.text("2048", box.x, box.y + size * 0.37, size, palette.text, weight=800, align=0)
        canvas.text(title, box.x + 1, box.y + size * 1.12, size * 0.27, palette.quiet, align=0, width=box.w)

    def _draw_scores(self, canvas: Canvas, score: Rect, best: Rect, frame: Frame) -> None:
        for label, points, box in ((tr("SCORE"), self.session.score, score), (tr("BEST"), frame.best, best)):
            color, backing = score_colors(points) if box is score else (self.palette.text, self.palette.control)
            canvas.rect(box, backing, radius=10)
            canvas.text(label, box.cx, box.y + 19, 13, max(BACKINGS, key=backing.contrast).faded(0.7), weight=600)
            canvas.text(f"{points:,}", box.cx, box.y + 47, 30, color, weight=700, width=box.w - 20)
        risen = frame.progress(self._gained_at, _GAIN_SECONDS)
        if risen < 1:
            ink = score_colors(self.session.score)[0].faded(1 - risen)
            y = score.y + 26 - 12 * ease_out(risen)
            canvas.text(f"+{self._gain}", score.right - 8, y, 15, ink, weight=700, align=1, width=score.w * 0.28)

    def _draw_buttons(self, canvas: Canvas, boxes: Sequence[Rect], frame: Frame) -> None:
        button(canvas, self.palette, boxes[0], "undo", tr("Undo"), icon="undo", enabled=self.session.can_undo)
        button(canvas, self.palette, boxes[1], "restart", tr("Restart"), icon="clockwise")
        button(canvas, self.palette, boxes[2], "bot", tr("Bot"), icon="bot", lit=frame.bot)
        button(canvas, self.palette, boxes[3], "pause", tr("Menu"), icon="menu")

    def _aim(self) -> str:
        goal = rules.goal(self.world)
        return (
            tr("Make a tile of {goal} to win.", goal=goal) if goal else tr("There is no goal: last as long as you can.")
        )
