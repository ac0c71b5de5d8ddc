"""The cliff in the background, onto which the pig leaps when a level with a `getaway` is won."""

from tilewright import World
from tilewright.view import Canvas, Color, Frame, Pose, View, draw_noun, pulse, tr
from tilewright_games.pig.look.backdrop import Sky
from tilewright_games.pig.look.ground import earth
from tilewright_games.pig.look.notices import draw_speech

_WIDTH, _SECONDS = 3, 0.7


def runaway(world: World) -> int | None:
    return min(world.all_named("pig"), default=None) if len(world.settings.getaway) == 2 else None


def draw_cliff(canvas: Canvas, world: World, view: View, sky: Sky) -> None:
    if len(world.settings.getaway) != 2:
        return
    middle, row = world.settings.getaway
    soil = Color.of(sky.earth).mixed(Color.of(sky.horizon), 0.35).code
    for y in range(max(0, row + 1), world.height):
        if world.terrain_at(middle, y):
            break
        for at in range(_WIDTH):
            joins = (1 if at > 0 else 0) | (2 if at < _WIDTH - 1 else 0) | (4 if y > row + 1 else 0) | 8
            box = view.box(middle - 1 + at, y)
            canvas.sketch(earth, box, soil, sky.grass, joins, (at + y) % 3, zoom=view.zoom * 1.02)


def draw_leap(canvas: Canvas, world: World, view: View, frame: Frame, pig: int, won_at: float) -> None:
    (x, y), start, done = world.settings.getaway, world.place(pig), frame.progress(won_at + 0.1, _SECONDS)
    place = start.x + (x - start.x) * done, start.y + (y - start.y) * done - 1.6 * pulse(done)
    draw_noun(canvas, world, view.box(*place).zoomed(1.14), "pig", Pose(-1), 1e-6, view.zoom, 360 * done)
    if done == 1:
        draw_speech(canvas, tr("Not so fast!"), *view.point(x + 0.5, y - 0.1), canvas.area)
