"""Draws a match: two wells, each with its hold, its previews and its figures."""

from collections.abc import Sequence

from tilewright import World
from tilewright.view import Canvas, Frame, Look, Rect, clock_time, tr
from tilewright_games.tetris.dealing import previews
from tilewright_games.tetris.effects import Effects
from tilewright_games.tetris.state import Garbage, Held, Progress
from tilewright_games.tetris.well import Well, draw_shape

_BAR = 46
_LOWEST_HOLD, _LOWEST_FIGURES = 66, 108
_NARROW = 64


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
    here = [player for player in frame.players_here if player <= look.session.setup.players]
    if canvas.small and room.h > room.w and len(here) == 1:
        own_first = 1 if here == [1] else -1
        _draw_upright(look, canvas, room, frame, names[::own_first], sides[::own_first])
        return
    half = room._replace(w=room.w / 2 - 6)
    for name, at, (world, effects) in zip(names, (half, half._replace(x=room.cx + 6)), sides, strict=True):
        width = min(104, at.w * 0.24)
        well = Well(canvas, world, Rect(at.x + 8, at.y, at.w - width - 14, at.h))
        _draw_cards(look, canvas, Rect(well.box.right + 12, well.box.y - 5, width, well.box.h + 10), name, world)
        well.draw(effects, frame, look.draw_scenery)


def _draw_upright(
    look: Look, canvas: Canvas, room: Rect, frame: Frame, names: Sequence[str], sides: Sequence[tuple[World, Effects]]
) -> None:
    """On a phone the player's well takes the screen, and the rival's is a miniature above the player's cards."""
    (world, effects), (rival, rival_effects) = sides
    width = min(104, room.w * 0.26)
    well = Well(canvas, world, Rect(room.x + 8, room.y, room.w - width - 20, room.h))
    column = Rect(well.box.right + 12, well.box.y - 5, width, well.box.h + 10)
    small = Well(canvas, rival, Rect(column.x + 5, column.y + 20, width - 10, column.h * 0.34 - 20))
    canvas.text(names[1], column.cx, column.y + 8, 15, look.palette.accent, weight=700, width=width)
    small.draw(rival_effects, frame, look.draw_scenery)
    _draw_cards(look, canvas, Rect(column.x, column.y + column.h * 0.36, width, column.h * 0.64), "", world)
    well.draw(effects, frame, look.draw_scenery)


def _draw_cards(look: Look, canvas: Canvas, side: Rect, name: str, world: World) -> None:
    palette, zoom = look.palette, min(1, side.w / 80)
    canvas.text(name, side.cx, side.y - 16, 18, palette.accent, weight=700, width=side.w + 14)
    y = side.y
    hold, figures = max(_LOWEST_HOLD, side.h * 0.15), max(_LOWEST_FIGURES, side.h * 0.33)
    coming = side.h - hold - figures
    for label, letters, height, slots in (
        (tr("HOLD"), world[Held].letter, hold, 1),
        (tr("NEXT"), previews(world), coming, max(1, min(int(coming // 36), max(5, len(previews(world)))))),
    ):
        box = Rect(side.x, y, side.w, height - 6)
        canvas.rect(box, palette.surface, radius=10)
        canvas.text(label, box.cx, box.y + 13, 13, palette.quiet, weight=600, width=box.w - 6)
        pitch = (box.h - 24) / slots
        for at, letter in enumerate(letters[:slots]):
            draw_shape(
                canvas, world.settings.shapes[letter], Rect(box.x, box.y + 21 + at * pitch, box.w, pitch).inset(3), 18
            )
        y += height
    facts = {
        tr("SENT"): str(world[Garbage].sent),
        tr("LINES"): str(world[Progress].lines),
    }
    if side.w > _NARROW:
        facts[tr("PIECES/S")] = pieces_a_second(world, look.session.elapsed)
    box = Rect(side.x, y, side.w, side.bottom - y)
    canvas.rect(box, palette.surface, radius=10)
    zoom = min(zoom, box.h / 150)
    for at, (label, value) in enumerate(facts.items()):
        middle = box.y + (at + 0.5) * box.h / len(facts)
        canvas.text(label, box.cx, middle - 12 * zoom, max(11, 13 * zoom), palette.quiet, weight=600, width=box.w - 6)
        canvas.text(value, box.cx, middle + 9 * zoom, 21 * zoom, palette.text, weight=700, width=box.w - 6)
