"""Draws a match: two wells, each with its hold, its previews and its figures."""

from collections.abc import Sequence

from tilewright import World
from tilewright.view import Canvas, Frame, Look, Rect, clock_time, tr
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.effects import Effects
from tilewright_games.tetris.state import Garbage, Held, Progress
from tilewright_games.tetris.well import Well, draw_shape

_BAR = 46


def pieces_a_second(world: World, ticks: int) -> str:
    return f"{world[Progress].pieces * 60 / max(60, ticks):.2f}"


def draw_match(look: Look, canvas: Canvas, area: Rect, frame: Frame, sides: Sequence[tuple[World, Effects]]) -> None:
    room = area.inset(10)
    names = (
        (tr("Player {player}", player=1), tr("Player {player}", player=2))
        if look.session.setup.players > 1
        else (tr("You"), tr("Bot"))
    )
    bar, room = room._replace(h=_BAR), Rect(room.x, room.y + _BAR, room.w, room.h - _BAR)
    look.draw_tools(canvas, Rect(bar.right - 98, bar.y, 98, _BAR), frame, "mute", "pause")
    ink = look.palette.text
    canvas.text(clock_time(look.session.elapsed)[:-2], bar.cx, bar.cy, 24, ink, weight=700)
    canvas.text(tr(look.session.level.title), bar.x + 4, bar.cy, 20, ink, weight=700, align=0, width=bar.w / 2 - 50)
    share = 0.66 if canvas.small and room.h > room.w and look.session.setup.players == 1 else 0.5
    halves = (
        room._replace(w=room.w * share - 6),
        Rect(room.x + room.w * share + 6, room.y, room.w * (1 - share) - 6, room.h),
    )
    for name, half, (world, effects) in zip(names, halves, sides, strict=True):
        _draw_side(look, canvas, half, frame, name, world, effects)


def _draw_side(look: Look, canvas: Canvas, room: Rect, frame: Frame, name: str, world: World, effects: Effects) -> None:
    palette, width = look.palette, min(104, room.w * 0.24)
    well = Well(canvas, world, Rect(room.x + 8, room.y, room.w - width - 14, room.h))
    side, zoom = Rect(well.box.right + 12, well.box.y - 5, width, well.box.h + 10), min(1, width / 80)
    canvas.text(name, side.cx, side.y - 16, 18, palette.accent, weight=700, width=side.w)
    y = side.y
    for label, letters, share in ((tr("HOLD"), world[Held].letter, 0.15), (tr("NEXT"), previews(world), 0.5)):
        canvas.rect(box := Rect(side.x, y, side.w, side.h * share - 6), palette.surface, radius=10)
        canvas.text(label, box.cx, box.y + 14 * zoom, 12 * zoom, palette.quiet, weight=600, width=box.w - 6)
        pitch = (box.h - 26 * zoom) / (max(5, len(letters)) if share > 0.2 else 1)
        for at, letter in enumerate(letters):
            slot = Rect(box.x, box.y + 22 * zoom + at * pitch, box.w, pitch)
            draw_shape(canvas, world.settings.shapes[letter], slot.inset(4), 18)
        y += side.h * share
    facts = {
        tr("SENT"): str(world[Garbage].sent),
        tr("LINES"): str(world[Progress].lines),
        tr("PIECES/S"): pieces_a_second(world, look.session.elapsed),
    }
    canvas.rect(box := Rect(side.x, y, side.w, side.bottom - y), palette.surface, radius=10)
    zoom = min(zoom, box.h / 150)
    for at, (label, value) in enumerate(facts.items()):
        middle = box.y + (at + 0.5) * box.h / len(facts)
        canvas.text(label, box.cx, middle - 12 * zoom, 12 * zoom, palette.quiet, weight=600, width=box.w - 6)
        canvas.text(value, box.cx, middle + 9 * zoom, 21 * zoom, palette.text, weight=700, width=box.w - 6)
    well.draw(effects, frame, look.draw_scenery)
