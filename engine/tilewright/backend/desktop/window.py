"""The real window: it passes events to the shell, and draws what the shell describes."""

import gc
import signal
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import pyglet
from pyglet.window import key, mouse

from tilewright.app.host import Host
from tilewright.app.input.clipboard import Clipboard
from tilewright.app.shell import Shell
from tilewright.backend.desktop import platforms
from tilewright.backend.desktop.keyboard import keyboard_of
from tilewright.backend.desktop.network import DesktopNetwork
from tilewright.backend.desktop.pads import DesktopPads
from tilewright.backend.desktop.renderer import Renderer
from tilewright.backend.desktop.speaker import DesktopSpeaker
from tilewright.backend.desktop.writer_thread import WriterThread
from tilewright.graphics.assets.sample import Recording
from tilewright.graphics.look import ICON_SIDE, icon_of, title_of
from tilewright.graphics.look_loading import draw_icon, look_for
from tilewright.graphics.paint.canvas import build_frame
from tilewright.graphics.paint.rasteriser import Bitmap, size_of
from tilewright.graphics.sound import Sound
from tilewright.session.game import Game
from tilewright.session.session import Session

SIZE = (960, 720)
SMALLEST = (200, 200)
FRAMES_PER_SECOND = 60


class _SystemClipboard(Clipboard):
    def __init__(self, window: Any) -> None:
        self._window = window

    def write(self, text: str) -> None:
        self._window.set_clipboard_text(text)

    def read(self, then: Callable[[str], None]) -> None:
        then(self._window.get_clipboard_text())


class GameWindow(Host):
    can_capture = True

    def __init__(self, shell: Shell) -> None:
        self._shell = shell
        platforms.allow_fractional_dpi()
        screen = pyglet.display.get_display().get_default_screen()
        size = SIZE if pyglet.options.headless else platforms.window_size(SIZE, screen)
        game = shell.only_game
        self._window = pyglet.window.Window(
            *size, caption=title_of(game) if game else "Tilewright", resizable=True, file_drops=True
        )
        self._window.set_minimum_size(*SMALLEST)
        self._renderer = Renderer()
        if game:
            self._set_icon(game)
        self._keyboard = keyboard_of(self._window)
        self._speaker = DesktopSpeaker()
        self._pads = DesktopPads(shell)
        self._on_screen: object = None
        shell.folder.writer = WriterThread()
        super().__init__(_SystemClipboard(self._window))
        self.network = DesktopNetwork()
        shell.host = self
        self._window.push_handlers(self)

    def run(self) -> None:
        for stop in {"SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK"} & vars(signal).keys():
            signal.signal(getattr(signal, stop), lambda *_: pyglet.app.exit())  # never in the middle of a tick
        platforms.take_over_quitting(self._window, self._shell.quit)
        gc.freeze()  # or each full collection would walk every module, and drop a frame
        gc.enable()
        pyglet.clock.schedule_interval(self._frame, 1 / FRAMES_PER_SECOND)
        pyglet.clock.schedule_once(lambda _: self._pads.watch(), 2 / FRAMES_PER_SECOND)  # after the first frame
        try:
            platforms.run_event_loop(pyglet.app, self._window)
        finally:
            pyglet.clock.unschedule(self._frame)
            self._speaker.close()
            self._window.close()

    def _set_icon(self, game: Game) -> None:
        """The icon is the look's `icon`, or else the game's cover."""
        from pyglet.image import ImageData

        look = look_for(self._shell.session or Session(game))
        icon = icon_of(look)
        if icon is None:
            self._renderer.load(build_frame(partial(draw_icon, look=look), ICON_SIDE, ICON_SIDE, self._renderer.atlas))
            self._renderer.draw()
            icon = self._renderer.read((ICON_SIDE, ICON_SIDE))
        self._window.set_icon(ImageData(*size_of(icon), "RGBA", icon[::-1].tobytes()))

    def _frame(self, seconds: float) -> None:
        shell, window = self._shell, self._window
        shell.update(seconds)
        if not shell.panels:
            pyglet.app.exit()
            return
        self._keyboard.allow_input_method(shell.typing.field is not None)
        if window.fullscreen != shell.options.full_screen:
            window.set_fullscreen(shell.options.full_screen)
            self.on_expose()
        (width, height), shell.density = window.get_framebuffer_size(), window.scale
        canvas = build_frame(shell.draw, width, height, self._renderer.atlas)
        frame = canvas.pixels, canvas.background, self._renderer.atlas.generation, canvas.data, canvas.batches
        if frame != self._on_screen:  # a game at rest leaves the graphics card at rest
            self._on_screen = frame
            window.switch_to()
            self._renderer.load(canvas)
            self._renderer.draw()
            window.flip()

    def play_sound(self, sound: Sound | Recording, volume: float) -> None:
        self._speaker.play(sound, volume)

    def play_music(self, tune: Sound | Recording, volume: float) -> None:
        self._speaker.loop(tune, volume)

    def printed_on(self, key: str) -> str:
        return self._keyboard.printed_on(key)

    def capture(self) -> Bitmap:
        width, height = self._window.get_framebuffer_size()
        self._window.switch_to()
        self._renderer.load(build_frame(self._shell.draw_panels, width, height, self._renderer.atlas))
        self._renderer.draw()
        self.on_expose()
        return self._renderer.read((width, height))[:, :, :3]

    def _in_canvas(self, x: float, y: float) -> tuple[float, float]:
        return x, self._window.get_framebuffer_size()[1] - 1 - y

    def on_expose(self) -> None:
        self._on_screen = None

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if symbol == key.Q and modifiers & key.MOD_COMMAND:
            self.on_close()
        elif symbol:
            name, accelerated = self._keyboard.name(symbol), modifiers & key.MOD_ACCEL and not modifiers & key.MOD_ALT
            if not (accelerated and self._shell.typing.shortcut(self._keyboard.printed_on(name))):
                self._shell.key_down(name)
        return True  # or pyglet would close the window on Esc

    def on_text(self, text: str) -> None:
        self._shell.typing.text(text)

    def on_key_release(self, symbol: int | None, modifiers: int) -> None:
        if symbol:
            self._shell.key_up(self._keyboard.name(symbol))

    def on_mouse_motion(self, x: float, y: float, *_: float) -> None:
        self._shell.pointer_moved(*self._in_canvas(x, y))

    on_mouse_drag = on_mouse_motion

    def on_mouse_press(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.pointer_down(*self._in_canvas(x, y))
        elif button == mouse.RIGHT:
            self._shell.right_click(*self._in_canvas(x, y))

    def on_mouse_release(self, x: float, y: float, button: int, modifiers: int) -> None:
        if button == mouse.LEFT:
            self._shell.pointer_up(*self._in_canvas(x, y))

    def on_mouse_scroll(self, x: float, y: float, sideways: float, notches: float) -> None:
        self._shell.scroll(platforms.upward(notches))

    def on_file_drop(self, x: float, y: float, paths: list[str]) -> None:
        from tilewright.app.incoming import open_dropped  # only now, for a quick start

        for path in paths:
            open_dropped(self._shell, Path(path))

    def on_deactivate(self) -> None:
        self._keyboard.forget_held()
        self._shell.interrupt()

    def on_close(self) -> bool:
        self._shell.ask_to_quit()
        return True
