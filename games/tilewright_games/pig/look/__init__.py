"""How Where is my pig looks and sounds."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar

from tilewright import Placed, Session
from tilewright.components import Controllable, GridPos, Word
from tilewright.events import Destroyed, Fired, Jumped, Landed, Moved, Spawned, Struck, Teleported, Undone
from tilewright.systems import facing, rules_in_force
from tilewright.view import (
    CHIPS,
    CONFETTI,
    DUST,
    ENDINGS,
    GLITTER,
    SHATTER,
    TAKE_BACK,
    Burst,
    Camera,
    Canvas,
    Color,
    Frame,
    Look,
    Palette,
    Particles,
    Pose,
    Rect,
    Sound,
    View,
    clock_time,
    draw_block,
    draw_noun,
    draw_word_note,
    readable,
    rules_sound,
    tr,
    word_color,
)
from tilewright.words import BLOCK, LETTER
from tilewright_games import TRANSLATIONS
from tilewright_games.pig.boss import Boss, Champion, Defeated, PhaseBegan, is_fierce
from tilewright_games.pig.look import sounds
from tilewright_games.pig.look.actors import Actors
from tilewright_games.pig.look.backdrop import SKIES, draw_backdrop
from tilewright_games.pig.look.boss_fight import draw_boss, draw_standing
from tilewright_games.pig.look.deaths import cause_of_death
from tilewright_games.pig.look.getaway import draw_cliff, draw_leap, runaway
from tilewright_games.pig.look.ground import Ground, brick, earth
from tilewright_games.pig.look.map_view import map_view
from tilewright_games.pig.look.notices import draw_labels, draw_sign, draw_signs
from tilewright_games.pig.look.rule_bar import draw_cause, draw_rules
from tilewright_games.pig.perches import Burnt
from tilewright_games.tunes import SHOWDOWN, TROT
from tilewright_games.word_colors import SLATE, WHITE

_PHASE_SOUNDS = {"warning": sounds.WARNING, "taunt": sounds.OINK, "reeling": sounds.SQUEAL}
_CONFETTI = tuple(map(Color.of, ("#ff8fb1", "#ffd84d", "#7ddc6a", "#8fdcf0", "#ffffff")))
_BAR = 57
_SCREEN = (23, 14)
"""The cells in view. A phone shows fewer, but of a map that is made for one screen."""
_TALLEST_STAGE = 1.05
"""For its width. On an upright phone the rest goes to the rules, and not to more sky."""
_CAUSE_SECONDS = 3.5
_LEAD = 2
"""Cells that the camera looks ahead."""


class PigLook(Look):
    palette = Palette(
        background=Color.of("#1b1830"),
        surface=Color.of("#2b2748"),
        text=Color.of("#fbf6ee"),
        accent=Color.of("#ffb3a7"),
        on_accent=Color.of("#33141a"),
    )
    size = (880, 660)
    keys: ClassVar[Mapping[str, Sequence[str]]] = {
        "jump": ("space", "up", "w", "pad:a"),
        "shoot": ("z", "x", "j", "pad:x", "pad:b"),
        "peek": ("tab", "pad:rightshoulder"),
        "undo": ("u", "backspace", "pad:y"),
    }
    labels: ClassVar[Mapping[str, str]] = {"left": "Run", "right": "Run", "peek": "Map"}
    touch_buttons: ClassVar[Mapping[str, str]] = {"left": "left", "right": "right", "shoot": "Shoot", "jump": "Jump"}
    touch_overlay = pans = rewinds = True
    tune, translations = TROT, TRANSLATIONS

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        world = self.world
        self._sky = SKIES[world.settings.sky]
        self._ground, self._actors, self._sparks = Ground(world, self._sky), Actors(world), Particles()
        self._camera = Camera(
            Rect(0, 0, world.width, world.height),
            [*self._heroes(), *self._arena()],
            cells=_SCREEN,
            margin=(6, 3.5),
            sky=1.5,
        )
        self._rules = rules_in_force(world)
        self._formed_at: dict[str, float] = {}
        self._stomping = False
        self._cause, self._died_at, self._won_at = "", 0.0, -1.0
        if session.status == "won":
            self._actors.offstage = runaway(world)
        if world[Boss].lives:
            self.tune = SHOWDOWN

    @classmethod
    def is_race(cls, settings: object) -> bool:
        return True

    @classmethod
    def score_note(cls, score: int) -> str:
        return tr("Truffle found")

    def ending(self) -> tuple[str, str]:
        if self.session.status == "won":
            heading = tr("The pig gives in!") if self.world[Boss].right else tr("Well spelt!")
            text = tr("{title}, in {time}.", title=tr(self.session.level.title), time=clock_time(self.session.elapsed))
            if self.world.named("truffle"):
                return heading, f"{text} {tr('A truffle is still out there.')}"
            return heading, f"{text} {tr('And a truffle!')}" if self.session.score else text
        return tr("Game over"), self._cause

    def react(self, frame: Frame) -> Iterator[Sound]:
        world, lit = self.world, self._actors.states
        before, self._rules = self._rules, rules_in_force(world)
        self._actors.follow(frame.now, self._rules != before)
        ahead = [
            (x + _LEAD * facing(world, thing).dx, y)
            for thing, (x, y) in self._actors.places.items()
            if world.find(thing, Controllable)
        ]
        cause = cause_of_death(world, before, self._rules)
        if cause:
            self._cause, self._died_at = cause, frame.now
        self._actors.offstage = runaway(world) if self.session.status == "won" else None
        self._camera.follow(frame.now, self._heroes(), self._arena() or ahead)
        yield from dict.fromkeys(self._effects(frame.now))
        if self._rules != before:
            formed = set(self._rules) - set(before)
            self._formed_at = dict.fromkeys(formed, frame.now)
            for block in self._actors.states.keys() - lit.keys():
                self._burst(frame.now, block, GLITTER, 0.5)
            yield rules_sound(before, self._rules)
        if self.session.status == "won":
            self._won_at = frame.now
            for x, y in self._heroes()[:3]:
                self._sparks.add(frame.now, x + 0.5, y, CONFETTI, *_CONFETTI)
            yield ENDINGS["won"]

    def draw(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        bar = area._replace(h=_BAR)
        tools = Rect(bar.right - 206, bar.y + 6, 194, 44)
        self._draw_screen(canvas, area, bar._replace(w=bar.w - 214), tools, None, frame)

    def draw_small(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        bar = area._replace(h=_BAR)
        tools = Rect(bar.right - 202, bar.y + 6, 194, 44)
        if area.h > area.w:
            rules = Rect(area.x, tools.bottom + 2, area.w, max(_BAR, area.h - _BAR - area.w * _TALLEST_STAGE))
            self._draw_screen(canvas, area, rules, tools, (12, 12), frame)
            title, ink = tr(self.session.level.title), self.palette.text
            canvas.text(title, area.x + 16, tools.cy, 19, ink, weight=700, align=0, width=tools.x - area.x - 26)
        else:
            self._draw_screen(canvas, area, bar._replace(w=bar.w - 210), tools, (20, 10), frame)

    def _draw_screen(
        self, canvas: Canvas, area: Rect, rules: Rect, tools: Rect, cells: tuple[int, int] | None, frame: Frame
    ) -> None:
        bar = area._replace(h=rules.bottom - area.y)
        stage = Rect(area.x, bar.bottom, area.w, area.h - bar.h)
        view = self._camera.view(canvas, stage, frame, None if self._is_one_screen else cells)
        view = map_view(canvas, self.world, stage, view.base, frame.pan) if frame.peek else view
        height = min(1, max(0, 1 - view.cells.bottom / self.world.height))
        draw_backdrop(canvas, stage, self._sky, view.cells.cx * view.base, height, 0 if frame.calm else frame.now)
        self._draw_world(canvas, view, stage, frame, signs=not frame.peek)
        draw_labels(canvas, self.world, view, stage, but=self._ground.buried)
        for margin in (bar, Rect(area.x, area.bottom, area.w, canvas.area.h)):
            canvas.rect(margin, self.palette.background)
        draw_standing(canvas, self.world, stage, self.palette)
        if self._cause and frame.now < self._died_at + _CAUSE_SECONDS:
            draw_cause(canvas, rules, self._cause)
        else:
            glows = {rule: 1 - frame.progress(formed, 1.5) for rule, formed in self._formed_at.items()}
            draw_rules(canvas, self.world, self.palette, rules, self._rules, glows)
        self.draw_tools(canvas, tools, frame, "peek", "undo", "restart", "pause")
        for _, word, pos in self.world.each(Word, GridPos) if canvas.hovers(stage) else ():
            box = view.box(pos.x, pos.y).zoomed(view.zoom)
            if canvas.hovers(box):
                draw_word_note(canvas, self.world, LETTER * word.letter + word.text, box)

    @property
    def _is_one_screen(self) -> bool:
        return self.world.width <= _SCREEN[0] + 1 and self.world.height <= _SCREEN[1] + 1

    def draw_board(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        view = View.whole(canvas, area, self.world.width, self.world.height)
        board = Rect(view.left, view.top, view.cells.w * view.cell, view.cells.h * view.cell)
        canvas.rect(board.inset(-5), self.palette.surface, radius=8)
        canvas.rect(board, Color.of(self._sky.top), fade_to=Color.of(self._sky.horizon))
        self._draw_world(canvas, view, board, frame, signs=False)

    def draw_thing(self, canvas: Canvas, box: Rect, thing: Placed) -> None:
        name, way, more = thing.name, thing.facing, thing.properties
        joins = more.get("Joins", (True,) * 4 if name == "ground" else Pose().joins)
        if name == "ground":
            canvas.sketch(earth, box, self._sky.earth, self._sky.grass, sum(on << at for at, on in enumerate(joins)), 1)
        elif name == "brick":
            canvas.sketch(brick, box)
        elif name == "sign" and more.get("text"):
            draw_sign(canvas, box, str(more["text"]))
        elif name == "sign":
            canvas.rect(box.zoomed(0.8), SLATE.faded(0.7), radius=box.w / 5)
            canvas.text("Aa", box.cx, box.cy, box.w * 0.4, WHITE)
        elif name.startswith((BLOCK, LETTER)):
            draw_block(canvas, self.world, box, name.removeprefix(BLOCK), str(more.get("state", "lit")))
        else:
            draw_noun(
                canvas,
                self.world,
                box,
                "pig" if name == "boss" else self.world.word(name).word,
                Pose(way.dx, joins=joins),
            )
            if name == "boss":
                canvas.icon("star", box.cx, box.y + box.h * 0.16, box.w * 0.34, _CONFETTI[1])

    def draw_backdrop(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        draw_backdrop(canvas, area, self._sky, 0, 0, 0 if frame.calm else frame.now)
        canvas.rect(Rect(area.x, area.bottom - 18, area.w, 18), Color.of(self._sky.grass))

    def draw_portrait(self, canvas: Canvas, box: Rect, name: str, frame: Frame, *, talking: bool, facing: int) -> None:
        clock = 0 if frame.calm else frame.now + len(name) * 0.61 + facing
        pose = Pose(facing, 0, int(clock % 3.1 > 2.96), talking=talking and clock * 7 % 1 < 0.55)
        squash = (0.035 * math.sin(clock * 14) if talking else 0.015 * math.sin(clock * 3)) or 1e-6
        draw_noun(canvas, self.world, box.moved(0, box.h * 0.03), name, pose, squash)

    def draw_cover(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        sky, cell = self._sky, canvas.snap(area.w / 5)
        canvas.rect(area, Color.of(sky.top), fade_to=Color.of(sky.horizon), radius=10)
        left, floor = area.cx - 2.5 * cell, area.bottom - cell
        for x in range(5):
            joins = (1 if x > 0 else 0) | (2 if x < 4 else 0)
            canvas.sketch(earth, Rect(left + x * cell, floor, cell, cell), sky.earth, sky.grass, joins, x % 3)
        for x, word in enumerate(("pig", "is", "win"), 1):
            draw_block(canvas, self.world, Rect(left + x * cell, area.y + cell * 0.6, cell, cell), word, "lit")
        for name, at, lift, pose in (("lele", 0.4, 1.7, Pose(stride=1)), ("pig", 3.3, 1.22, Pose(-1))):
            box = Rect(left + at * cell, floor - lift * cell, cell * 1.3, cell * 1.3)
            draw_noun(canvas, self.world, box, name, pose)

    def _draw_world(self, canvas: Canvas, view: View, area: Rect, frame: Frame, signs: bool) -> None:
        self.draw_scenery(canvas, area, frame, view.cells)
        draw_cliff(canvas, self.world, view, self._sky)
        self._ground.draw(canvas, view)
        if signs:
            story = self.session.game.story
            is_menu = story and self.session.level.folder == story.parent
            draw_signs(canvas, self.world, view, area, frame, self.palette if is_menu else None)
        draw_boss(canvas, self.world, self._actors, view, area, frame)
        self._actors.draw(canvas, view, frame)
        if self._actors.offstage is not None:
            draw_leap(canvas, self.world, view, frame, self._actors.offstage, self._won_at)
        self._sparks.draw(canvas, view, frame)

    def _effects(self, now: float) -> Iterator[Sound]:
        world = self.world
        for event in world.events:
            match event:
                case Jumped(thing, from_air):
                    self._burst(now, thing, DUST, 1)
                    yield sounds.SECOND_JUMP if from_air else sounds.JUMP
                case Landed(thing, speed) if speed > 6:
                    self._burst(now, thing, DUST, 1)
                    yield sounds.LAND
                case Fired(thing):
                    yield sounds.FIRE if world.find(thing, Champion) else sounds.SHOOT
                case Struck(_, _, x, y):
                    self._sparks.add(now, x, y, CHIPS, _CONFETTI[1], WHITE)
                    yield sounds.PING
                case Moved() | Spawned():
                    yield sounds.KNOCK
                case Destroyed():
                    yield self._vanish(now, event)
                case Teleported(thing, start):
                    self._sparks.add(now, start.x + 0.5, start.y + 0.5, SHATTER, _CONFETTI[0], WHITE)
                    self._burst(now, thing, GLITTER, 0.5)
                    yield TAKE_BACK
        yield from self._boss_effects(now)
        if world.seen(Undone):
            yield TAKE_BACK

    def _vanish(self, now: float, gone: Destroyed) -> Sound:
        x, y = self._actors.before.get(gone.thing, (gone.place.x, gone.place.y))
        if gone.name == "truffle":
            self._sparks.add(now, x + 0.5, y + 0.5, GLITTER, _CONFETTI[1], WHITE)
            return sounds.TRUFFLE
        color = readable(word_color(self.world, gone.name.removeprefix(BLOCK)))
        self._sparks.add(now, x + 0.5, min(y, self.world.height - 1) + 0.5, SHATTER, color, WHITE)
        self._camera.shake(now)
        return sounds.DEATH

    def _boss_effects(self, now: float) -> Iterator[Sound]:
        world = self.world
        for event in world.events:
            match event:
                case PhaseBegan(phase):
                    if self._stomping or phase == "reeling":
                        self._camera.shake(now)
                        self._burst(now, world.each(Champion)[0][0] if world.each(Champion) else 0, SHATTER, 0.8)
                        yield sounds.THUD
                    self._stomping = phase == "stomp"
                    yield from filter(None, [_PHASE_SOUNDS.get(phase)])
                case Burnt(x, y):
                    self._sparks.add(now, x + 0.5, y + 0.8, SHATTER, _CONFETTI[1], _CONFETTI[0])
                    yield sounds.FIRE
                case Defeated():
                    yield sounds.SQUEAL
                case Undone():
                    self._stomping = False

    def _burst(self, now: float, thing: int, style: Burst, down: float) -> None:
        name = self.world.name(thing)
        if name:
            x, y = self._actors.place(thing, 1)
            own = readable(word_color(self.world, name.removeprefix(BLOCK)))
            self._sparks.add(now, x + 0.5, y + down, style, WHITE.faded(0.8) if style.round else own)

    def _heroes(self) -> list[tuple[float, float]]:
        return [self._actors.place(thing, 1) for thing, _ in self.world.each(Controllable)]

    def _arena(self) -> list[tuple[float, float]]:
        """The arena's corners, while there is a fight."""
        boss = self.world[Boss]
        return (
            [(boss.left - 2, boss.floor - (9 if is_fierce(self.world) else 7)), (boss.right + 2, boss.floor + 1)]
            if boss.right
            else []
        )
