"""The page as a window: it passes events to the shell, and draws what the shell describes."""

import asyncio
import gc
import json
import os
import shutil
import tempfile
import traceback
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from importlib.resources import files
from pathlib import Path, PurePath
from typing import Any

import tilewright_page as page

from tilewright.app import start
from tilewright.app.fingers import Fingers
from tilewright.app.screens.launcher import Launcher
from tilewright.app.shell import Shell
from tilewright.backend.web import store
from tilewright.backend.web.address import address_of, go_to
from tilewright.backend.web.devices import Pads, key_name
from tilewright.backend.web.rasteriser import pictures_in, prepare
from tilewright.backend.web.speaker import Speaker
from tilewright.backend.web.text_box import TextBox
from tilewright.errors import InputError, TilewrightError, on_warning
from tilewright.session.game import Game
from tilewright.session.setup import Setup
from tilewright.storage.entries import MOST_BYTES, MOST_ENTRIES, write_files
from tilewright.view.paint.atlas import Atlas
from tilewright.view.paint.canvas import build_frame
from tilewright.view.translation import tr

_HEADER = "#version 300 es\nprecision highp float;\n"


class PageWindow:
    """The page calls `handle` with the name of one of the methods `on_...`."""

    def __init__(self, games: Sequence[Game], touch: bool) -> None:
        os.chdir(tempfile.mkdtemp())
        shell = self._shell = Shell()
        self._text_box = TextBox(shell)
        self._waiting: asyncio.Future[None] | None = None
        shell.with_pictures, shell.link_to = self._with_pictures, lambda code: f"{page.address()}#{code}"
        speaker, self._printed = Speaker(), dict[str, str]()
        self._fingers, self._pads, self._atlas = Fingers(shell), Pads(shell), Atlas()
        self._on_screen: object = None
        self._screens: object = None
        shell.folder.writer, shell.speaker, shell.music = store.BrowserWriter(), speaker.play, speaker.loop
        shell.printed_on = lambda key: self._printed.get(key, key)
        shell.hand_over, shell.choose_file, shell.can_quit = self._download, page.chooseFile, False
        shell.only_game, shell.using_touch = games[0] if len(games) == 1 else None, touch
        self._full_screen = shell.options.full_screen = False  # a page may fill the screen only when asked to
        shaders = (files("tilewright.backend") / f"quad.{stage}.glsl" for stage in ("vert", "frag"))
        page.renderer.start(*(_HEADER + shader.read_text() for shader in shaders))

    def handle(self, event: str, *details: Any) -> Any:
        shell = self._shell
        try:
            with on_warning(shell.notices.warn):
                result = getattr(self, f"on_{event}")(*details)
                if not shell.panels:
                    self._open_home()
                self._text_box.follow()
                if event != "frame" and shell.options.full_screen != self._full_screen:
                    page.fillScreen(shell.options.full_screen)
                    self._full_screen = shell.options.full_screen
                return result
        except Exception as error:
            traceback.print_exc()
            self._fail(error)

    def on_address(self, address: str) -> None:
        self._shell.attempt(partial(go_to, self._shell, address))

    def on_ready(self) -> None:
        gc.freeze()  # or each full collection would walk every module, and drop a frame
        gc.enable()

    def on_frame(self, seconds: float, width: int, height: int, density: float) -> None:
        shell, atlas = self._shell, self._atlas
        shell.density = density
        shell.update(seconds)
        if not shell.panels:
            return
        if (screens := [*shell.panels]) != self._screens:
            self._screens = screens
            page.showAddress(address_of(shell))
        canvas = build_frame(shell.draw, width, height, atlas)
        if (
            frame := (canvas.pixels, canvas.background, atlas.generation, canvas.data, canvas.batches)
        ) != self._on_screen:
            self._on_screen = frame
            for region, image in atlas.uploads:
                page.renderer.upload(atlas.side, *region, image.tobytes())
            atlas.uploads.clear()
            data = b"".join([canvas.data, *(column for batch in canvas.batches for column in batch.columns)])
            batches = json.dumps([[*batch[:-1], len(batch.columns[0])] for batch in canvas.batches])
            page.renderer.draw(data, len(canvas.data), batches, *canvas.pixels, *canvas.background)

    def on_context_restored(self) -> None:
        self._atlas.empty()

    def on_key_down(self, code: str, printed: str) -> None:
        if len(name := key_name(code)) == 1 and printed.isascii() and printed.isalpha() and len(printed) == 1:
            self._printed[name] = printed.lower()
        self._shell.key_down(name)

    def on_key_up(self, code: str) -> None:
        self._shell.key_up(key_name(code))

    def on_mouse(self, what: str, x: float, y: float) -> None:
        shell = self._shell
        shell.using_touch &= what == "move"
        {"move": shell.pointer_moved, "down": shell.pointer_down, "up": shell.pointer_up, "right": shell.right_click}[
            what
        ](x, y)

    def on_touch(self, what: str, finger: int, x: float, y: float) -> None:
        if what in ("up", "cancel"):
            self._fingers.up(finger, x, y, cancelled=what == "cancel")
        else:
            (self._fingers.down if what == "down" else self._fingers.moved)(finger, x, y)

    def on_wheel(self, notches: float) -> None:
        self._shell.scroll(notches)

    def on_pad(self, state: str) -> None:
        self._pads.report(*json.loads(state))

    def on_away(self) -> None:
        self._shell.interrupt()

    def on_full_screen(self, on: bool) -> None:
        self._full_screen = self._shell.options.full_screen = on

    def on_stored(self, key: str, value: str) -> None:
        store.take_over(key, value)

    def on_file(self, name: str, data: Any) -> None:
        self._take(name, {"": data.to_bytes()})

    def on_folder(self, name: str, files: Any) -> None:
        self._take(name, {path: bytes(data) for path, data in files.to_py()})

    def on_too_large(self, name: str) -> None:
        self._shell.notices.warn(f"{name}: is past the limit of {MOST_ENTRIES:,} files or {MOST_BYTES // 2**20} MiB")

    def on_shortcut(self, key: str, shift: bool) -> bool:
        """A paste is left to the browser, which then needs no permission."""
        typing = self._shell.typing
        typing.shift = shift
        return not (key == "v" and typing.wants_paste) and typing.shortcut(key)

    def on_typed(self, text: str) -> None:
        self._text_box.typed(text)

    def on_paste(self, text: str) -> None:
        self._shell.typing.paste(text)

    def on_no_paste(self) -> None:
        self._shell.notices.mention(tr("This browser lets only you paste: use its own menu, or Ctrl+V."))

    def on_waiting(self) -> Any:
        return self._waiting

    def on_prepared(self, then: Callable[[], None]) -> None:
        then()

    def on_report(self) -> str:
        session = self._shell.session
        return json.dumps(session and session.report())

    def _take(self, name: str, files: Mapping[str, bytes]) -> None:
        """It lies in the working folder under its own name, which is then the one in any message."""
        path = Path(PurePath(name).name.strip(".") or "file")
        if path.is_dir():
            shutil.rmtree(path)
        self._shell.attempt(partial(write_files, files, path))
        self._with_pictures(path, partial(start.open_dropped, self._shell, path))

    def _with_pictures(self, place: Path, then: Callable[[], None]) -> None:
        if paths := pictures_in(place):
            self._waiting = asyncio.ensure_future(self._prepare(paths, then))
        else:
            then()

    async def _prepare(self, paths: Sequence[Path], then: Callable[[], None]) -> None:
        await prepare(paths)
        self.handle("prepared", then)

    def _open_home(self) -> None:
        if game := self._shell.only_game:
            start.alone(Setup.of(game), True, self._shell)
        else:
            self._shell.open(Launcher(self._shell))

    def _fail(self, error: Exception) -> None:
        """The last good save stays, and the replay is the bug report."""
        said = str(error) if isinstance(error, TilewrightError) else f"{type(error).__name__}: {error}"
        page.fail(
            tr(
                "The game has stopped on a fault of its own ({error}). Reload the page to go on from the last save.",
                error=said,
            )
        )
        if session := self._shell.session:
            session.record(
                path := self._shell.folder.fresh_path("replays", f"{session.game.name}-crash", ".replay.json")
            )
            page.offer(tr("Download its replay"), path.name, path.read_bytes())

    def _download(self, path: Path) -> str:
        """A replay is also kept, for the list of them."""
        page.download(path.name, path.read_bytes())
        try:
            if path.parent.name == "replays":
                self._shell.folder.writer.changed(path)
            else:
                path.unlink()
        except InputError as error:
            return f"{tr('Downloaded as {file}', file=path.name)}. {error}"
        return tr("Downloaded as {file}", file=path.name)
