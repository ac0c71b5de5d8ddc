"""What is still playing out from earlier ticks: the flash of cleared rows, trails, the shake, and callouts."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, field

from tilewright import World
from tilewright.components import GridPos
from tilewright.events import Event, Locked, PieceMoved, Rewound, RowsCleared, Undone
from tilewright.view import TAKE_BACK, Frame, Sound, Tone, arpeggio, tr
from tilewright_games.tetris.dealing import Swapped
from tilewright_games.tetris.garbage import Risen, Sent
from tilewright_games.tetris.moves import Launched
from tilewright_games.tetris.scoring import LevelledUp, Scored
from tilewright_games.tetris.shapes import Cell, Shape
from tilewright_games.tetris.state import Progress, Tint

SHAKE_SECONDS, SHAKE_CELLS = 0.05, 0.2
LONG_AGO = -1000.0
GARBAGE = "#78819c"

Row = tuple[tuple[int, str], ...]
"""The column and colour of each block."""

MOVE_SOUNDS: dict[str, Sound] = {
    "steer": (Tone(74, 0.035, wave="square", volume=0.13),),
    "turn": (Tone(79, 0.06, glide=4, wave="triangle", volume=0.26),),
    "soft": (Tone(62, 0.025, wave="triangle", volume=0.13),),
}
DROP = (Tone(50, 0.14, glide=-16, volume=0.7), Tone(70, 0.07, glide=-14, wave="noise", volume=0.25))
LOCK = (Tone(55, 0.07, glide=-5, wave="triangle", volume=0.4),)
OTHER_SOUNDS: dict[type, Sound] = {
    Launched: (Tone(84, 0.16, glide=-24, wave="noise", volume=0.3),),
    Swapped: arpeggio(67, 74, step=0.04, volume=0.25),
    LevelledUp: arpeggio(79, 84, 88, 91, step=0.07),
    Undone: TAKE_BACK,
    Sent: (Tone(70, 0.25, 0.1, glide=19, wave="square", volume=0.16),),
    Risen: (Tone(38, 0.22, glide=7, wave="noise", volume=0.5),),
}

Line = tuple[str, bool]
"""A line of a callout, and whether it is a headline."""


def color_of(world: World, letter: str) -> str:
    shape: Shape | None = world.settings.shapes.get(letter)
    return shape.color if shape else GARBAGE


def settled_rows(world: World) -> dict[int, Row]:
    rows: dict[int, list[tuple[int, str]]] = {}
    for thing in world.named("block"):
        pos = world.place(thing)
        rows.setdefault(pos.y, []).append((pos.x, color_of(world, world.get(thing, Tint).letter)))
    return {y: tuple(row) for y, row in rows.items()}


def clear_sound(lines: int) -> Sound:
    return arpeggio(*(72, 76, 79, 84, 88)[: min(lines, 4) + 1], step=0.055)


def callout(event: Scored) -> list[Line]:
    names = "", tr("SINGLE"), tr("DOUBLE"), tr("TRIPLE"), tr("TETRIS")
    name = names[event.lines] if event.lines < len(names) else tr("{count} LINES", count=event.lines)
    spin = {"": "", "mini": tr("MINI T-SPIN"), "full": tr("T-SPIN")}[event.spin]
    lines = []
    if event.back_to_back:
        lines.append((tr("BACK TO BACK"), False))
    if spin or event.lines > 1:
        lines.append((f"{spin} {name}".strip(), True))
    if event.perfect:
        lines.append((tr("PERFECT CLEAR"), True))
    if event.combo:
        lines.append((tr("COMBO {count}", count=event.combo), False))
    lines.append((f"+{event.points:,}", False))
    return [line for line in lines if line[0]]


@dataclass
class Effects:
    stack: dict[int, Row]
    """The stack changes only with a lock or an undo, so it is gathered only then."""
    cleared_at: float = LONG_AGO
    rows: tuple[int, ...] = ()
    gone: list[tuple[int, int, str]] = field(default_factory=list)
    locked_at: float = LONG_AGO
    locked: tuple[int, ...] = ()
    dropped_at: float = LONG_AGO
    trail: tuple[Cell, ...] = ()
    trail_rows: int = 0
    shaken_at: float = LONG_AGO
    called_at: float = LONG_AGO
    words: list[Line] = field(default_factory=list)
    _in_flight: bool = False
    _plunged: int = 0

    def follow(self, world: World, now: float) -> Iterator[Sound]:
        if any(isinstance(event, Locked | Undone | Rewound) for event in world.events):
            self.stack = settled_rows(world)
        for event in world.events:
            if type(event) in OTHER_SOUNDS:
                yield OTHER_SOUNDS[type(event)]
            match event:
                case PieceMoved(cause="plunge"):
                    self._plunged += event.dy
                case PieceMoved() if event.cause in MOVE_SOUNDS:
                    yield MOVE_SOUNDS[event.cause]
                case Locked():
                    yield DROP if self._plunged else LOCK
                    self._land(event, now)
                case RowsCleared():
                    yield clear_sound(len(event.rows))
                    self._clear(event, now)
                case _:
                    self._note(world, event, now)

    def _clear(self, event: RowsCleared, now: float) -> None:
        self.cleared_at, self.rows = now, event.rows
        parts = [part for thing in event.gone for part in thing]
        places = [part for part in parts if isinstance(part, GridPos)]
        letters = [part.letter for part in parts if isinstance(part, Tint)]
        self.gone = [(pos.x, pos.y, letter) for pos, letter in zip(places, letters, strict=True)]

    def _note(self, world: World, event: Event, now: float) -> None:
        """Follow an event that changes what is drawn, and has no sound of its own here."""
        match event:
            case Launched():
                self._in_flight = True
            case Scored():
                self.called_at, self.words = now, callout(event)
            case LevelledUp():
                earlier = self.words if self.called_at == now else []
                self.words = [*earlier, (tr("LEVEL {level}", level=world[Progress].level), True)]
                self.called_at = now
            case Risen():
                self.shaken_at = now
            case Undone():
                self.cleared_at = self.called_at = self.dropped_at = LONG_AGO
                self._in_flight, self._plunged = False, 0

    def shake(self, frame: Frame) -> tuple[float, float]:
        """The camera's offset in cells. It is a function of time alone, so it ends exactly where it began."""
        done = frame.progress(self.shaken_at, SHAKE_SECONDS)
        reach = SHAKE_CELLS * (1 - done)
        return reach * math.sin(3 * math.pi * done), reach * math.cos(3 * math.pi * done)

    def row_before(self, y: int) -> int:
        """Where what is now in this row lay before the clear."""
        for row in reversed(self.rows):
            y -= row >= y
        return y

    def _land(self, event: Locked, now: float) -> None:
        self.locked_at, self.locked = now, event.things
        if self._plunged:
            self.dropped_at, self.trail, self.trail_rows = now, event.cells, self._plunged
        if self._in_flight:
            self.shaken_at = now
        self._in_flight, self._plunged = False, 0
