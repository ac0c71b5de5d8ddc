"""How the game looks and sounds."""

from collections.abc import Iterator
from functools import partial

from tilewright import Session
from tilewright.view import (
    Art,
    BoardLook,
    Color,
    Column,
    Frame,
    Highlight,
    Palette,
    Panel,
    Pen,
    Row,
    Sample,
    Sound,
    Text,
    Tone,
    Widget,
    arpeggio,
)

from . import DISCS, Cell, Choices, Passed, Put, Turn


def disc(rim: str, face: str, shine: str, pen: Pen) -> None:
    pen.oval("#0c3524", 51, 55, 40)
    pen.oval(rim, 50, 52, 40)
    pen.oval(face, 50, 48, 39)
    pen.oval(shine, 38, 30, 13, 7, -30)


def felt(pen: Pen) -> None:
    pen.box("#14573b", 0, 0, 100, 100)
    pen.box("#1f7a52", 2, 2, 96, 96, 5)


def stone(pen: Pen) -> None:
    pen.box("#0c3524", 10, 14, 82, 80, 16)
    pen.box("#8d8570", 9, 9, 82, 80, 16)
    pen.line("#b3ab94", 5, (26, 24), (60, 24))


class ReversiLook(BoardLook):
    palette = Palette(background=Color.of("#12211b"), surface=Color.of("#1f382d"), accent=Color.of("#ffd479"))
    art = {
        ".": felt,
        "stone": stone,
        "black": partial(disc, "#08090c", "#23262f", "#464b5a"),
        "white": partial(disc, "#b9b6ac", "#f3f0e6", "#ffffff"),
    }
    sounds = {Put: (Tone(60, 0.07, glide=-6, wave="triangle", volume=0.4),), Passed: arpeggio(64, 59, step=0.12)}
    stage_seconds = 0.18
    panel_room = (200, 100)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.news = ""
        self.last_put: Cell | None = None

    def react(self, frame: Frame) -> Iterator[Sound | Sample]:
        for put in self.world.seen(Put):
            self.last_put = put.place.x, put.place.y
        self.news = "".join(f"{DISCS[one.player].capitalize()} has no move." for one in self.world.seen(Passed))
        return super().react(frame)

    def highlighted_cells(self, frame: Frame) -> dict[Cell, Highlight]:
        """The last disc that was put; and the choices, when it is a turn of somebody at this screen."""
        marked = {}
        if self.last_put and self.world.at(*self.last_put):
            marked[self.last_put] = Highlight(self.palette.accent)
        if self.world[Turn].player in frame.players_here and not frame.in_stages:
            marked |= dict.fromkeys(self.world[Choices].cells, Highlight("#7fe0b0", "plus"))
        return marked

    def build_panel(self) -> Widget | None:
        if self.session.status != "playing":
            return None
        player = self.world[Turn].player
        whose = Row(Art(self.painter_of(DISCS[player])), Text(f"Player {player} to move", size=17, bold=True))
        return Panel(Column(whose, Text(self.news) if self.news else None))
