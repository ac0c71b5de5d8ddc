"""How the game looks, and how clicks become orders. The selection is the look's own, and no part of the game."""

from collections.abc import Iterator

from tilewright import Session
from tilewright.components import Health
from tilewright.events import Moved
from tilewright.view import (
    CHIPS,
    SHATTER,
    Bar,
    BoardLook,
    Button,
    Canvas,
    Color,
    Column,
    Frame,
    Highlight,
    Log,
    Palette,
    Panel,
    Rect,
    Sample,
    Sheet,
    Sound,
    Text,
    Tone,
    Tooltip,
    Widget,
)

from .orders import as_step, blows_for, steps_for
from .units import KINDS, Cell, Chronicle, Fell, Orders, Struck, blow_on, cell_of, kind_of, reachable, side, unit_at

GROUND = Sheet("art/ground.png", 28, 32, margin=1, spacing=2)
UNITS = Sheet("art/units.png", 16)
OURS, THEIRS = "#73d7ff", "#ff6b6b"
GROUND_TIPS = {
    "forest": "Forest. It takes two steps to enter, and softens every blow by one.",
    "water": "Water. Nobody can enter it, but arrows and stones cross it.",
    "mountain": "A mountain. Nobody can enter it or shoot through it.",
}
WALKING_SECONDS, FIGHTING_SECONDS = 0.14, 0.5


class TacticsLook(BoardLook):
    palette = Palette(background=Color.of("#16202a"), surface=Color.of("#243442"), accent=Color.of("#ffcd75"))
    art = {".": GROUND.frames(0), "forest": GROUND.frames(3), "mountain": GROUND.frames(4)}
    art |= {"water": GROUND.frames(5, 6, fps=1.5)}
    art |= {name: UNITS.frames(2 * at, 2 * at + 1, fps=2.5) for at, name in enumerate(KINDS)}
    sounds = {
        Moved: (Tone(52, 0.05, wave="triangle", volume=0.2),),
        Struck: (Tone(58, 0.14, glide=-16, wave="noise", volume=0.45),),
        Fell: (Tone(50, 0.35, glide=-14, wave="triangle", volume=0.4),),
    }
    bursts = {Struck: (CHIPS, "white", THEIRS), Fell: (SHATTER, "#b8c4d6", THEIRS)}
    shakes = {Struck: 0.1}
    slide_seconds = WALKING_SECONDS
    keys = {"end": ("e", "pad:y")}
    labels = {"end": "End turn"}
    touch_buttons = {}
    panel_room = (230, 190)

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self.selected: int | None = None

    def react(self, frame: Frame) -> Iterator[Sound | Sample]:
        self.stage_seconds = FIGHTING_SECONDS if self.world.seen(Struck) else WALKING_SECONDS
        is_gone = self.selected is not None and self.selected not in self.world
        if is_gone or "end" in self.world.input.pressed:
            self.selected = None
        return super().react(frame)

    def choose_cell(self, cell: Cell) -> str | None:
        """A click gives the selected unit an order if it can, and otherwise selects whatever is there."""
        world, unit = self.world, self.selected
        if unit is not None and kind_of(world, unit).is_ours:
            if cell in blows_for(world, unit):
                self.selected = None
                return as_step("attack", cell_of(world, unit), cell)
            if cell in steps_for(world, unit):
                return as_step("move", cell_of(world, unit), cell)
        clicked = unit_at(world, cell)
        self.selected = None if clicked == unit else clicked
        return None

    def deselect(self) -> bool:
        had_one, self.selected = self.selected is not None, None
        return had_one

    def highlighted_cells(self, frame: Frame) -> dict[Cell, Highlight]:
        world, unit = self.world, self.selected
        if unit is None or frame.in_stages:
            return {}
        if kind_of(world, unit).is_ours:
            marked = dict.fromkeys(steps_for(world, unit), Highlight(OURS))
            marked |= dict.fromkeys(blows_for(world, unit), Highlight(THEIRS))
        else:
            marked = dict.fromkeys(reachable(world, unit), Highlight(THEIRS, "cross"))
        return marked | {cell_of(world, unit): Highlight(self.palette.accent)}

    def build_panel(self) -> Widget:
        world = self.world
        waiting = sum(bool(steps_for(world, unit) or blows_for(world, unit)) for unit in side(world, is_ours=True))
        end = Button("End turn", "end", icon="check", note=f"{waiting} ready" if waiting else "", lit=not waiting)
        return Column(end, Panel(Log(world[Chronicle].lines or [self.session.game.about], rows=14), title="Chronicle"))

    def build_tooltip(self, cell: Cell) -> str | Widget | None:
        world, unit = self.world, unit_at(self.world, cell)
        if unit is None:
            return GROUND_TIPS.get(world.terrain_at(*cell) or "")
        if unit == self.selected and kind_of(world, unit).is_ours:
            return None  # it would hide where the unit can go
        kind, attacker = kind_of(world, unit), self.selected
        forecast = None
        if attacker is not None and kind_of(world, attacker).is_ours and cell in blows_for(world, attacker):
            forecast = Text(f"Your {world.name(attacker)} would hit for {blow_on(world, attacker, unit)}.", bold=True)
        return Tooltip(
            Bar(world.get(unit, Health).lives, kind.lives, "Lives", OURS if kind.is_ours else THEIRS),
            Text(f"Moves {kind.pace}, hits for {kind.blow}, reaches {kind.reach}.", size=14),
            forecast,
            title=(world.name(unit) or "").capitalize(),
        )

    def draw_on_thing(self, canvas: Canvas, box: Rect, thing: int, frame: Frame) -> None:
        """A bar of lives under each unit, and a tick on one of ours that has struck."""
        kind = kind_of(self.world, thing)
        track = Rect.around(box.cx, box.bottom + box.h * 0.04, box.w * 0.7, max(4, box.h * 0.1))
        lives = track._replace(w=track.w * self.world.get(thing, Health).lives / kind.lives)
        canvas.rect(track.inset(-1.5), self.palette.background, radius=4)
        canvas.rect(lives, Color.of(OURS if kind.is_ours else THEIRS), radius=3)
        if not self.world.get(thing, Orders).may_attack:
            badge = Rect.around(box.right - box.w * 0.12, box.y + box.h * 0.15, box.w * 0.34, box.w * 0.34)
            canvas.rect(badge, self.palette.background, radius=badge.w)
            canvas.icon("check", badge.cx, badge.cy, badge.w * 0.75, self.palette.accent)
