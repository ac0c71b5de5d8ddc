"""The boss: its warnings, its taunts, the blocks that it throws, and how the fight stands."""

import math

from tilewright import World
from tilewright.components import Body
from tilewright.systems import Timer, facing
from tilewright.view import (
    Canvas,
    Color,
    Frame,
    Palette,
    Pen,
    Rect,
    View,
    draw_block,
    ellipse,
    pulse,
    tr,
)
from tilewright_games.pig.boss import LIVES, Boss, Champion, time_to_spell
from tilewright_games.pig.look.actors import DIM, Actors, fireball
from tilewright_games.pig.look.notices import draw_speech
from tilewright_games.pig.perches import BLAST, LOB_TICKS, Lob
from tilewright_games.pig.throws import FLIGHT_TICKS, Flying
from tilewright_games.word_colors import SLATE, WHITE

_DRAWN_LARGER = 1.6
_DANGER = Color.of("#ffdf5c")


def draw_boss(canvas: Canvas, world: World, actors: Actors, view: View, area: Rect, frame: Frame) -> None:
    boss = world[Boss]
    for pig, _, body in world.each(Champion, Body):
        (x, y), clock = actors.place(pig, frame.between), 0 if frame.calm else frame.now
        if boss.phase in ("warning", "stomp"):
            _draw_warning(canvas, view, boss, facing(world, pig).dx, clock)
        tilt = {"warning": 5 * math.sin(clock * 45), "reeling": 16 * math.sin(clock * 9)}.get(boss.phase, 0)
        with canvas.layer(dy=(body.h - 1) / 2 * view.cell):
            actors.draw_creature(canvas, view, frame, pig, world.name(pig) or "", _DRAWN_LARGER * body.h, tilt)
        speech = _speech(boss)
        if speech:
            draw_speech(canvas, speech, *view.point(x + 0.5, y + 0.2 - 0.9 * body.h), area)
        for _, fire, timer in world.each(Lob, Timer):
            _draw_lob(canvas, view, fire, 1 - timer.ticks / LOB_TICKS, clock)
        for block, flight in world.each(Flying):
            left = world.find(block, Timer)
            done = max(0, 1 - (left.ticks if left else 0) / FLIGHT_TICKS)
            at = x + (flight.x - x) * done, y + (flight.y - y) * done - 5 * pulse(done)
            with canvas.layer(opacity=1 if left else 0.5):
                draw_block(canvas, world, view.box(*at), flight.word, "", view.zoom * min(1, done * 4), DIM)


def draw_standing(canvas: Canvas, world: World, area: Rect, palette: Palette) -> None:
    """Draw the boss's lives, and the time that is left to spell."""
    boss = world[Boss]
    for pig, _ in world.each(Champion):
        spelling = boss.phase == "spelling"
        box = Rect(area.x + 12, area.y + 10, 220, 46 + 46 * spelling)
        canvas.rect(box, palette.background.faded(0.78), radius=14)
        canvas.text(tr("THE PIG"), box.x + 16, box.y + 23, 14, palette.text, weight=700, align=0)
        for life in range(LIVES):
            canvas.sketch(_heart, Rect(box.right - 112 + 33 * life, box.y + 8, 30, 30), life < boss.lives)
        if spelling:
            ticks, bar = world.get(pig, Timer).ticks, Rect(box.x + 16, box.y + 72, box.w - 32, 8)
            canvas.text(tr("Spell PIG IS HURT"), bar.x, box.y + 55, 14, palette.accent, weight=600, align=0, width=150)
            canvas.text(
                tr("{seconds} s", seconds=math.ceil(ticks / 60)), bar.right, box.y + 55, 14, palette.text, align=1
            )
            canvas.rect(bar, palette.control, radius=4)
            canvas.rect(bar._replace(w=bar.w * ticks / time_to_spell(world)), palette.accent, radius=4)


def _speech(boss: Boss) -> str:
    if boss.phase == "warning" and boss.attacks:
        return {"fireballs": tr("Hot lunch!"), "charge": tr("Gangway!"), "stomp": tr("Belly flop!")}[boss.attacks[0]]
    if boss.phase == "taunt":
        return (
            tr("Spell your way out of this one!"),
            tr("I have a library card, you know."),
            tr("Is that all? I've had tougher turnips."),
            tr("Here, have some words. I've got plenty."),
            tr("Nobody's pet! Nobody's bacon!"),
            tr("Sticks and stones, farm boy. Words can never HURT me."),
        )[boss.taunt]
    return tr("Ow! That's grammar!") if boss.phase == "reeling" else ""


def _draw_lob(canvas: Canvas, view: View, fire: Lob, done: float, clock: float) -> None:
    spot, (x, y) = view.box(fire.x, fire.y).zoomed(view.zoom), fire.start
    canvas.rect(Rect.around(spot.cx, spot.bottom, 2 * BLAST * spot.w, spot.h * 0.26), _DANGER, radius=spot.h)
    canvas.rect(spot.zoomed(1.5 - 0.6 * done), _DANGER, radius=spot.h, border=3)
    place = view.box(x + (fire.x - x) * done, y + (fire.y - y) * done - 4 * pulse(done))
    heading = math.degrees(math.atan2(fire.y - y - 12 * math.cos(math.pi * done), fire.x - x))
    canvas.sketch(fireball, place, int(clock * 14) % 2, angle=heading, zoom=view.zoom)


def _draw_warning(canvas: Canvas, view: View, boss: Boss, way: int, clock: float) -> None:
    """Where the attack will strike: a ring for a stomp, arrows for a charge, embers for fireballs."""
    attack, blink = boss.attacks[0] if boss.phase == "warning" else boss.phase, 0.75 + 0.25 * math.sin(clock * 18)
    with canvas.layer(opacity=blink):
        if attack == "stomp":
            spot = view.box(boss.goal, boss.floor).zoomed(view.zoom)
            canvas.rect(Rect.around(spot.cx, spot.bottom, spot.w * 1.7, spot.h * 0.3), _DANGER, radius=spot.h)
            canvas.rect(spot.zoomed(0.7), WHITE, radius=spot.h)
            canvas.icon("down", spot.cx, spot.cy, view.base * 0.5, SLATE)
        elif attack == "charge":
            for x in range(round(boss.start) + 2 * way, round(boss.goal) + way, 2 * way):
                canvas.icon(
                    "more" if way > 0 else "less", *view.point(x + 0.5, boss.floor + 0.5), view.base * 0.8, _DANGER
                )
        else:
            box = view.box(boss.start + way * 1.1, boss.floor)
            canvas.sketch(fireball, box, int(clock * 14) % 2, angle=90 - 90 * way, zoom=view.zoom * blink)


def _heart(pen: Pen, full: bool) -> None:
    outline = (*ellipse(32, 38, 21, 21, 0, 135, 330), *ellipse(68, 38, 21, 21, 0, 210, 405), (50, 88))
    if full:
        pen.shape("#ff6f8f", *outline)
    else:
        pen.line("#8d86a8", 6, *outline, outline[0])
