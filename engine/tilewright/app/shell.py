"""The application without its window: a stack of panels, and the input that goes to the top one."""

from collections.abc import Callable, Collection, Hashable, Sequence
from functools import partial
from pathlib import Path
from typing import TypeVar

from tilewright.app.host import Host
from tilewright.app.input.bindings import MENU_COMMANDS, MENU_KEYS, as_first_pad, cap, on_pad
from tilewright.app.input.text_input import TextInput
from tilewright.app.inspector import PAUSE_KEY, STEP_KEY, Inspector
from tilewright.app.notices import Notices
from tilewright.app.options import OptionsFile
from tilewright.app.profiler import ProfilerOverlay
from tilewright.app.screen import Screen
from tilewright.core.errors import InputError, TilewrightError, on_warning
from tilewright.graphics.assets.sample import Audio, Recording, Sample
from tilewright.graphics.easing import ease_out
from tilewright.graphics.languages.translation import choose_language, font_notice, language, tr
from tilewright.graphics.mistakes import is_playable
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import BLACK
from tilewright.graphics.paint.geometry import Rect
from tilewright.graphics.paint.pictures import write_png
from tilewright.graphics.sound import Sound, Tone
from tilewright.graphics.ui.drawing import FINGER
from tilewright.levels.model import Level
from tilewright.session.game import Game
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.store import Store
from tilewright.session.session import Session

T = TypeVar("T")

_PANEL_ROOM, _SMALLEST_ROOM = (600, 720), (340, 600)
"""The least room that the engine's own screens have, in layout units: as a rule, and on a small screen."""
_SMALL_BELOW = 500
"""Points on the shorter side."""

_FADE_SECONDS = 0.14
_REPEAT_AFTER, _REPEAT_EVERY = 0.4, 0.08
_LONGEST_FRAME_FOR_KEYS = 0.05
_MOST_JUDGED = 500
_SHIFTS = ("lshift", "rshift")
_STEP_SOUND = (Tone(81, 0.04, volume=0.16),)


class Shell:
    def __init__(self, store: Store | None = None) -> None:
        self.host = Host()
        """A window puts itself here when it opens."""
        self.now = 0.0
        self.key_time = 0.0
        """The clock by which held keys repeat. A slow frame counts as a short one, or one tap would act twice."""
        self.panels: list[Screen] = []
        self.notices = Notices()
        self.folder = PlayerFolder(self.notices.warn, store=store)
        self.options_file = OptionsFile(self.folder)
        self.options = self.options_file.options
        choose_language(self.options.language)
        self._drawn_in = self._font_notice = ""
        self.only_game: Game | None = None
        """In a program of one game."""
        self.using_pad = False
        self.using_touch = False
        self.explained_games: set[str] = set()
        self.density = 1.0
        """Device pixels to a point of the desktop, or to a pixel of the page."""
        self.docked = 0.0
        """Device pixels along the bottom that the top panel takes from the screen."""
        self.unsettled_changes = 0
        """How many that the player has asked for are still on their way to the store."""
        self.typing = TextInput(lambda: self.top if self.panels else None, lambda: self.host.clipboard)
        self.profiler = ProfilerOverlay()
        self.inspector = Inspector()
        self.tasks: list[Callable[[], None]] = []
        """Run every frame."""
        self._hotspots: list[tuple[Rect, Hashable]] = []
        self._pointer: tuple[float, float] | None = None
        self._grab: tuple[Rect, Hashable, float, float] | None = None
        self._repeat: tuple[str, float] | None = None
        self._short_side = 1
        self._judged: dict[int, tuple[Audio, bool]] = {}
        self._scrolled = 0.0

    # The stack

    @property
    def top(self) -> Screen:
        return self.panels[-1]

    @property
    def session(self) -> Session | None:
        """The game that is on screen."""
        return self._screen().game_shown() if self.panels else None

    def open(self, panel: Screen) -> None:
        if self.panels:
            self.top.let_go()
        for twin in [other for other in self.panels if other.name == panel.name]:
            self.panels.remove(twin)
            twin.closed()
        panel.opened = self.now
        self.panels.append(panel)
        self._top_changed()

    def close(self, panel: Screen) -> None:
        """Close it, all over it, and those just under it that do not come back."""
        while panel in self.panels or (self.panels and not self.top.comes_back):
            self.panels.pop().closed()
        self._top_changed()
        if self.panels:
            self.top.uncovered()

    def return_to(self, panel: Screen) -> None:
        """Close all that is over it."""
        if self.top is not panel:
            self.close(self.panels[self.panels.index(panel) + 1])

    def quit(self) -> None:
        if self.panels:
            self.close(self.panels[0])

    def ask_to_quit(self) -> None:
        """The window's close button. A panel with unsaved work may ask first."""
        if all(panel.may_quit() for panel in list(self.panels)):
            self.quit()

    def once_left(self, panels: Sequence[Screen], then: Callable[[], None]) -> None:
        """For something that will close these panels. One with unsaved work asks first, and may call it off."""
        if all(panel.may_leave(then) for panel in panels):
            then()

    # Services for panels

    def pointed_at(self) -> Hashable:
        return self._under(*self._pointer)[1] if self._pointer else None

    def meaning_at(self, x: float, y: float) -> Hashable:
        return self._under(x, y)[1]

    def fit(self, canvas: Canvas) -> None:
        """Choose the scale of the engine's own screens."""
        short, long = sorted(canvas.pixels)
        roomy = short / _SMALL_BELOW
        least = min(short / _SMALLEST_ROOM[0], long / _SMALLEST_ROOM[1])
        canvas.small_scale = min(max(self.density, roomy), least) if self.using_touch or roomy < self.density else 0
        canvas.fit_screen(*_PANEL_ROOM)

    def pointed_within(self) -> tuple[Hashable, float, float]:
        """What the pointer is on, and how far across and down it, from 0 to 1."""
        x, y = self._pointer or (-1, -1)
        box, meaning = self._under(x, y)
        return meaning, (x - box.x) / box.w, (y - box.y) / box.h

    def play(self, sound: Audio) -> None:
        heard = self._audible(sound, "a sound")
        if heard and self.options.volume and not self.options.mute:
            self.host.play_sound(heard, self.options.volume)

    def choose(self, **choices: object) -> None:
        """Change options, and store them."""
        for name, value in choices.items():
            setattr(self.options, name, value)
        self.options_file.keep()

    def attempt(self, act: Callable[[], object]) -> None:
        """A fault in what the player gave becomes a notice."""
        try:
            act()
        except InputError as error:
            self.notices.warn(str(error))

    def change_files(
        self, work: Callable[[], T], then: Callable[[T], object], otherwise: Callable[[], object] = lambda: None
    ) -> None:
        """One whole change that the player has asked for. `then` gets the result of `work` once it is stored.

        If it is refused at once, this raises `InputError`; if later, that is a notice. `otherwise` hears of both.
        """

        def begin() -> T:
            result = work()
            self.unsettled_changes += 1
            return result

        def stored(result: T) -> None:
            self.unsettled_changes -= 1
            self.attempt(partial(then, result))

        def refused(error: InputError) -> None:
            self.unsettled_changes -= 1
            otherwise()
            self.notices.warn(tr("Nothing was changed. {error}", error=error))

        self.folder.writer.wait()
        try:
            self.folder.store.change(begin, stored, refused)
        except InputError:
            otherwise()
            raise

    def files_changed(self, paths: Collection[Path]) -> None:
        """Files were changed from outside this window: by another tab, a file of progress, or a store's refusal."""
        for panel in list(self.panels):
            panel.files_changed(paths)

    def has_unstored_work(self) -> bool:
        """Whether anything would be lost if the window were closed now."""
        in_a_panel = any(panel.has_unsaved_changes() for panel in self.panels)
        return in_a_panel or self.folder.is_failing or self.unsettled_changes > 0

    def with_files_of(self, level: Level, then: Callable[[], object]) -> None:
        """For a level out of a code, a save or a replay: goes on once the pictures that came with it can be read."""
        if level.root.borrowed:
            then()
        else:
            self.host.with_pictures(level.root.folder, partial(self.attempt, then))

    def cap(self, key: str) -> str:
        return cap(self.host.printed_on(key))

    def caps(self, *choices: Sequence[str]) -> list[str]:
        """The cap of the first key of each choice that is on the device in use."""
        firsts = (next((key for key in keys if on_pad(key) == self.using_pad), None) for keys in choices)
        return [self.cap(key) for key in firsts if key and not self.using_touch]

    def menu_caps(self, *commands: str) -> list[str]:
        return self.caps(*(MENU_KEYS[command] for command in commands))

    def navigate(self, key: str) -> None:
        """Send the key's command to the top panel; a direction repeats while it is held."""
        command = MENU_COMMANDS[key]
        if command not in ("accept", "back"):
            self._repeat = key, self.key_time + _REPEAT_AFTER
        self.top.command(command)
        self.play(_STEP_SOUND)

    # Events from the window

    def key_down(self, key: str) -> None:
        self.using_pad, self.using_touch = on_pad(key), False
        field = self.typing.field
        self.typing.shift |= key in _SHIFTS
        self._pass_on(self._as_heard(key))
        self.typing.opened_by_key = self.typing.field is not field

    def _pass_on(self, key: str) -> None:
        if key == "f11":
            self.choose(full_screen=not self.options.full_screen)
        elif self.typing.field and self.typing.field.key(key, self.typing.shift):
            self._repeat = key, self.key_time + _REPEAT_AFTER
        elif not self.panels or self.top.key_down(key):
            return
        elif key == "f3":
            self.profiler.shown = not self.profiler.shown
            self.inspector = Inspector()
            if self.profiler.shown and self.session:
                self.inspector.trace.hear_start(self.session)
        elif key in (PAUSE_KEY, STEP_KEY) and self.profiler.shown:
            self.inspector.key_down(key)
        elif key == "f9" and self.session:
            self.share("replays", ".replay.json", self.session.record)
        elif key == "f12" and self.host.can_capture:
            self.share("screenshots", ".png", lambda path: write_png(self.host.capture(), path))
        elif "m" in (key, self.host.printed_on(key)):
            self.choose(mute=not self.options.mute)
            self.notices.mention(tr("Sound off") if self.options.mute else tr("Sound on"))

    def key_up(self, key: str) -> None:
        key = self._as_heard(key)
        self.typing.shift &= key not in _SHIFTS
        self.typing.opened_by_key = False
        if self._repeat and self._repeat[0] == key:
            self._repeat = None
        if self.panels:
            self.top.key_up(key)

    def pointer_moved(self, x: float, y: float) -> None:
        self._pointer = x, y
        if self._grab:
            box, meaning, from_x, from_y = self._grab
            side = self._short_side
            self.top.drag(meaning, (x - box.x) / box.w, (x - from_x) / side, (y - from_y) / side)
        elif self.panels:
            self.top.hover(self._under(x, y)[1])

    def pointer_down(self, x: float, y: float) -> None:
        self._pointer, self.using_pad = (x, y), False
        if self.panels:
            box, meaning = self._under(x, y)
            self._grab = box, meaning, x, y
            self.top.press(meaning, (x - box.x) / box.w)

    def right_click(self, x: float, y: float) -> bool:
        self._pointer, self.using_pad = (x, y), False
        return bool(self.panels) and self.top.right_click()

    def pointer_gone(self) -> None:
        """Whatever it had begun is called off."""
        grabbed, self._pointer, self._grab = self._grab, None, None
        if self.panels:
            self.top.hover(None)
            if grabbed:
                self.top.lift(None)

    def pointer_up(self, x: float, y: float) -> None:
        if self._grab:
            self.pointer_moved(x, y)
        if self._grab:
            (box, meaning, _, _), self._grab = self._grab, None
            self.top.lift(meaning if box.holds(x, y) else None)

    def scroll(self, notches: float) -> None:
        """Upward. A trackpad sends fractions, which add up."""
        self._scrolled = notches + (self._scrolled if self._scrolled * notches >= 0 else 0)
        while self.panels and abs(self._scrolled) >= 1 - 1e-6:
            meaning = self.pointed_at()
            if self.top.scroll_pitch(meaning):
                self.top.scroll(-1 if self._scrolled > 0 else 1, meaning)
            else:
                self.top.wheel(self._scrolled > 0)
            self._scrolled -= 1 if self._scrolled > 0 else -1

    def interrupt(self) -> None:
        """The window lost focus, or a pad went: what was held will never report its release."""
        self._repeat, self._grab, self.typing.shift = None, None, False
        if self.panels:
            self.top.let_go()
            self.top.interrupt()

    # Each frame

    def update(self, seconds: float) -> None:
        self.now += seconds
        self.key_time += min(seconds, _LONGEST_FRAME_FOR_KEYS)
        self.notices.update(seconds)
        for task in [*self.tasks]:
            task()
        if self._repeat and self.key_time >= self._repeat[1]:
            self._repeat = self._repeat[0], self.key_time + _REPEAT_EVERY
            key, field = self._repeat[0], self.typing.field
            if not (field and field.key(key, self.typing.shift)) and key in MENU_COMMANDS:
                self.top.command(MENU_COMMANDS[key])
        self.profiler.update(seconds, self.session)
        if self.panels:
            with self.profiler.timing("update"):
                self._screen().update(seconds)
        begun = self.now > seconds  # opening the audio device must not hold up the first frame
        heard = begun and self.panels and self.options.music and not self.options.mute
        self.host.play_music(self._audible(self._screen().tune, "the tune") if heard else (), self.options.volume)

    def draw(self, canvas: Canvas) -> None:
        if self._drawn_in != language():
            self._drawn_in = language()
            canvas.atlas.kept.clear()
        notice = font_notice()
        if notice and notice != self._font_notice:
            self._font_notice = notice
            self.notices.warn(notice)
        with self.profiler.timing("draw"):
            self.draw_panels(canvas)
        self.fit(canvas)
        self.profiler.draw(canvas)
        if self.profiler.shown and self.session:
            self.inspector.draw(canvas, self.session, self._pointer)
        self.notices.draw(canvas)

    def draw_panels(self, canvas: Canvas) -> None:
        screen, top = self._screen(), self.top
        self._short_side = min(canvas.pixels)
        canvas.background, canvas.is_touched = screen.palette.background, self.using_touch
        canvas.pointer = self._pointer if screen is top else None
        self.fit(canvas)
        age = self.now - top.opened - top.delay
        self.docked = top.docked_height(canvas) * canvas.scale if age >= 0 else 0
        screen.draw(canvas)
        if top is not screen:
            canvas.hotspots.clear()
            canvas.pointer = self._pointer
            self.fit(canvas)
            if age >= 0:
                shown = 1.0 if self.options.reduced_motion else ease_out(min(1, age / _FADE_SECONDS))
                dimmed = 1.0 if self.panels[-2] is not screen else shown
                dark = min(screen.palette.background, screen.palette.text, key=BLACK.contrast)
                if not self.docked:
                    canvas.rect(canvas.area, dark.mixed(BLACK, 0.3).faded(0.62 * dimmed))
                with canvas.layer(dy=14 * (1 - shown), opacity=shown):
                    top.draw(canvas)
        self._hotspots = canvas.hotspots

    def share(self, folder: str, suffix: str, write: Callable[[Path], None], name: str = "tilewright") -> None:
        path = self.folder.fresh_path(folder, self.session.game.name if self.session else name, suffix)

        def hand_over() -> None:
            write(path)
            self.notices.report(self.host.hand_over(path))

        def not_listed(error: InputError) -> None:
            self.notices.warn(tr("It is not kept in the list of replays. {error}", error=error))

        try:
            self.folder.store.change(hand_over, lambda _: None, not_listed)
        except TilewrightError as error:
            self.notices.warn(str(error))

    def _audible(self, sound: Audio, what: str) -> Sound | Recording:
        """Nothing for a wrong one, which is named once. Each is kept, so that no other can take its id."""
        if id(sound) not in self._judged:
            if len(self._judged) > _MOST_JUDGED:
                self._judged.clear()
            with on_warning(self.notices.warn):
                self._judged[id(sound)] = sound, bool(sound) and is_playable(sound, what)
        _, playable = self._judged[id(sound)]
        if not playable:
            return ()
        return sound.loaded() if isinstance(sound, Sample) else sound

    def _as_heard(self, key: str) -> str:
        return key if self.panels and self.top.tells_pads_apart else as_first_pad(key)

    def _screen(self) -> Screen:
        return next(panel for panel in reversed(self.panels) if panel.fills_window)

    def _under(self, x: float, y: float) -> tuple[Rect, Hashable]:
        """A finger that misses a button smaller than itself still gets it."""
        for least in (0, FINGER * self.density) if self.using_touch else (0,):
            for box, meaning in reversed(self._hotspots):
                reach = Rect.around(box.cx, box.cy, max(box.w, least), max(box.h, least)) if least else box
                if reach.holds(x, y):
                    return reach, meaning
        return Rect(x, y, 1, 1), None

    def _top_changed(self) -> None:
        self._hotspots = []
        self._repeat = self._grab = None
