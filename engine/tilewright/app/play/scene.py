"""A scene of a story: its cast in front of the level's backdrop, and their lines typed out one by one."""

from collections.abc import Callable, Hashable, Sequence
from typing import Literal

from tilewright.app.app_screen import AppScreen
from tilewright.app.input.bindings import PAUSE_KEYS
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import Look
from tilewright.graphics.look_loading import look_for
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.fonts import unbroken
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.sound import Tone
from tilewright.graphics.ui.drawing import LEADING, button, card, hint_bar
from tilewright.levels.story import Line, read_story
from tilewright.session.session import Session
from tilewright.session.setup import Setup

LETTERS_A_SECOND = 45

_TEXT, _PANEL, _PORTRAIT = 22, 250, 220
_LETTERS_A_BLIP = 4


def scene_of(setup: Setup, when: Literal["before", "after"]) -> tuple[dict[str, str], Sequence[Line]] | None:
    """The cast and their lines. Only the game's own levels have scenes."""
    game, level = setup.game, setup.level
    if not game.story or level.folder != game.levels:
        return None
    story = read_story(game.story)
    lines = getattr(story.scenes.get(level.name), when, ())
    return (story.cast, lines) if lines else None


def tell(shell: Shell, setup: Setup, when: Literal["before", "after"], then: Callable[[], None]) -> None:
    """Play the scene, if there is one, and then go on."""
    try:
        scene = scene_of(setup, when)
        if scene:
            look = look_for(Session.from_setup(setup))
            shell.open(Scene(shell, look, *scene, then))
            return
    except InputError as error:
        shell.notices.warn(str(error))
    then()


class Scene(AppScreen):
    fills_window = True

    def __init__(
        self, shell: Shell, look: Look, cast: dict[str, str], lines: Sequence[Line], then: Callable[[], None]
    ) -> None:
        super().__init__(shell, look.palette)
        self.tune = look.tune
        self._look, self._cast, self._lines, self._then = look, cast, lines, then
        self._speakers = list(dict.fromkeys(line.who for line in lines if line.who))
        self._at = 0
        self._typed = 0.0

    @property
    def _typing(self) -> bool:
        return self._typed < len(tr(self._lines[self._at].says)) and not self.shell.options.reduced_motion

    def update(self, seconds: float) -> None:
        if self._typing:
            before, self._typed = self._typed, self._typed + seconds * LETTERS_A_SECOND
            if before // _LETTERS_A_BLIP != self._typed // _LETTERS_A_BLIP:
                voice = [*self._cast, ""].index(self._lines[self._at].who)
                self.shell.play((Tone(74 - 5 * (voice % 6), 0.04, wave="triangle", volume=0.14),))

    def key_down(self, key: str) -> bool:
        if key in ("m", "f3", "f12"):
            return False
        self.command("back" if key in PAUSE_KEYS else "accept")
        return True

    def lift(self, meaning: Hashable) -> None:
        self.command("back" if meaning == "back" else "accept")

    def command(self, command: str) -> None:
        if command == "accept" and self._typing:
            self._typed = len(tr(self._lines[self._at].says))
        elif command == "accept" and self._at + 1 < len(self._lines):
            self._at, self._typed = self._at + 1, 0
        elif command in ("accept", "back"):
            self.shell.close(self)
            self._then()

    def draw(self, canvas: Canvas) -> None:
        palette, area, line = self.palette, canvas.area, self._lines[self._at]
        frame = Frame(now=self.shell.now, calm=self.shell.options.reduced_motion)
        low = canvas.small and area.h < 480
        stage, portrait = area._replace(h=area.h - (180 if low else _PANEL)), 120 if low else _PORTRAIT
        self._look.draw_backdrop(canvas, stage, frame)
        canvas.rect(Rect(0, stage.bottom, area.w, area.h), palette.background)
        title = Rect(10, 10, min(area.w - 110, 300), 44) if canvas.small else Rect.around(area.cx, 56, 420, 48)
        canvas.rect(title, palette.background.faded(0.6), radius=24)
        canvas.text(
            tr(self._look.session.level.title), title.cx, title.cy, 24, palette.text, weight=700, width=title.w - 32
        )
        if self.shell.using_touch:
            button(canvas, palette, Rect(area.right - 90, 10, 80, 44), "back", tr("Skip"))

        pitch = min(portrait * 1.25, (area.w - 40) / max(1, len(self._speakers)))
        for index, who in enumerate(self._speakers):
            x, side = area.cx + (index - (len(self._speakers) - 1) / 2) * pitch, min(portrait, pitch)
            box, speaks = Rect(x - side / 2, stage.bottom - side, side, side), who == line.who
            if speaks:
                canvas.icon("down", x, box.y - 18, 28, palette.text)
            facing = 1 if x <= area.cx else -1
            self._look.draw_portrait(canvas, box, who, frame, talking=speaks and self._typing, facing=facing)

        width = min(area.w - (20 if canvas.small else 40), 820)
        box = Rect(area.cx - width / 2, stage.bottom + (18 if low else 28), width, 118 if low else 168)
        card(canvas, box, palette.surface)
        if line.who:
            name = tr(self._cast[line.who])
            tag = Rect(box.x + 24, box.y - 17, min(box.w - 48, canvas.measure(name, 17, 700) + 32), 34)
            canvas.rect(tag, palette.accent, radius=17)
            canvas.text(name, tag.cx, tag.cy, 17, palette.on_accent, weight=700, width=tag.w - 16)
        self._draw_words(canvas, box, line)
        caps = self.shell.menu_caps
        hint_bar(
            canvas, [(caps("accept"), tr("Go on")), (self.shell.caps(PAUSE_KEYS), tr("Skip"))], area, palette.quiet
        )

    def _draw_words(self, canvas: Canvas, box: Rect, line: Line) -> None:
        """Word by word, since each word is set once and kept, where each longer stretch of a line would be set anew."""
        heights = (
            (size, len(canvas.wrap(tr(line.says), size, box.w - 72)) * size * LEADING) for size in (_TEXT, 18, 15)
        )
        size = next((size for size, height in heights if height <= box.h - 40), 12)
        left = int(self._typed) if self._typing else len(tr(line.says))
        ink = self.palette.text if line.who else self.palette.quiet
        for row, text in enumerate(canvas.wrap(tr(line.says), size, box.w - 72)):
            x, y = box.x + 28, box.y + 42 + row * size * LEADING
            for space, word in unbroken(text):
                x, left = x + canvas.measure(space, size, 400), left - len(space)
                canvas.text(word[: max(0, left)], x, y, size, ink, weight=400, align=0)
                x, left = x + canvas.measure(word, size, 400), left - len(word)
        if not self._typing:
            canvas.icon("play", box.right - 26, box.bottom - 24, 16, self.palette.accent)
