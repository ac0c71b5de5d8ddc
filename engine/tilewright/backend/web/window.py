"""The page as a window: it passes events to the shell, and draws what the shell describes."""

import asyncio
import gc
import json
import os
import tempfile
import traceback
from collections import deque
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from pathlib import Path, PurePath
from typing import Any

import tilewright_page as page

from tilewright.app import routes
from tilewright.app.addresses import trail
from tilewright.app.host import Host
from tilewright.app.shell import Shell
from tilewright.backend.fingers import Fingers
from tilewright.backend.web.database import PageDatabase
from tilewright.backend.web.devices import PagePads, key_name
from tilewright.backend.web.local_storage import copy_earlier_files
from tilewright.backend.web.network import PageNetwork
from tilewright.backend.web.rasteriser import pictures_in, prepare
from tilewright.backend.web.screen import PageScreen
from tilewright.backend.web.speaker import PageSpeaker
from tilewright.backend.web.store import BrowserStore
from tilewright.backend.web.text_box import PageClipboard, TextBox
from tilewright.core.errors import InputError, TilewrightError, on_warning
from tilewright.core.files.atomic import remove
from tilewright.core.files.home import REPLAYS
from tilewright.graphics.assets.sample import Recording
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.sound import Sound
from tilewright.levels.sharing.entries import MOST_BYTES, MOST_ENTRIES, write_files
from tilewright.session.game import Game

_HOME = Path("/player")
_INPUT = ("key_down", "key_up", "mouse", "touch", "wheel", "pad")
_LONGEST_WAIT = 2
"""Seconds for which input waits for the store."""


async def open_window(export: Path, find_games: Callable[[], Sequence[Game]], touch: bool) -> "PageWindow":
    os.environ["TILEWRIGHT_HOME"] = str(_HOME)
    await prepare(map(Path.read_bytes, pictures_in(export)))
    store, games = BrowserStore(_HOME, PageDatabase(), prepare), find_games()
    await store.load()
    refusals: list[InputError] = []
    copy = partial(copy_earlier_files, dict(page.localEntries().to_py()), _HOME, [game.name for game in games])
    store.change(copy, lambda _: None, refusals.append)
    await store.settled()
    await prepare(map(Path.read_bytes, pictures_in(_HOME)))
    window = PageWindow(store, games, touch)
    window.shell.notices.hidden_folders = [str(_HOME), str(export), tempfile.gettempdir()]
    for error in refusals:
        window.shell.notices.warn(tr("Your earlier progress is safe, but cannot be opened yet. {error}", error=error))
    return window


class PageWindow(Host):
    """The page calls `handle` with the name of one of the methods `on_...`."""

    can_quit = False
    can_choose_file = True
    has_text_box = True

    def __init__(self, store: BrowserStore, games: Sequence[Game], touch: bool) -> None:
        os.chdir(tempfile.mkdtemp())
        super().__init__(PageClipboard())
        self.network = PageNetwork()
        shell = self.shell = Shell(store)
        shell.host = self
        self._store = store
        store.run, store.on_change = partial(self.handle, "step"), shell.files_changed
        self._text_box = TextBox(shell)
        self._decoding: set[asyncio.Future[None]] = set()
        self._held: deque[tuple[float, str, tuple[Any, ...]]] = deque()
        """Input that came while a change was on its way to the store, and is meant for the screen that follows it."""
        self._speaker = PageSpeaker()
        self._printed: dict[str, str] = {}
        self._fingers, self._pads, self._screen = Fingers(shell), PagePads(shell), PageScreen(shell.draw)
        self._screens: object = None
        self._is_unseen = True
        """The top screen has not had a frame yet."""
        shell.only_game, shell.using_touch = games[0] if len(games) == 1 else None, touch
        self._full_screen = shell.options.full_screen = False  # a page may fill the screen only when asked to
        self.can_fill_screen = page.canFillScreen
        if not page.database.lasts:
            page.showStrip(tr("This browser will not keep your progress here."), tr("Open in its own tab"), tr("Close"))

    # What the shell asks of its host

    def hand_over(self, path: Path) -> str:
        """The file is downloaded. A replay is also kept, for the list of replays."""
        page.download(path.name, path.read_bytes())
        if path.parent.name != REPLAYS:
            path.unlink()
        return tr("Downloaded as {file}", file=path.name)

    def choose_file(self) -> None:
        page.chooseFile()

    def link_to(self, code: str) -> str:
        return f"{page.address()}#{code}"

    def with_pictures(self, place: Path, then: Callable[[], None]) -> None:
        paths = pictures_in(place)
        if not paths:
            then()
            return

        async def decode() -> None:
            await prepare(map(Path.read_bytes, paths))
            self._decoding.discard(task)
            self.handle("step", then)

        task = asyncio.ensure_future(decode())
        self._decoding.add(task)

    def play_sound(self, sound: Sound | Recording, volume: float) -> None:
        self._speaker.play(sound, volume)

    def play_music(self, tune: Sound | Recording, volume: float) -> None:
        self._speaker.loop(tune, volume)

    def printed_on(self, key: str) -> str:
        return self._printed.get(key, key)

    # What the page reports

    def handle(self, event: str, *details: Any) -> Any:
        shell = self.shell
        if event in _INPUT and (self._held or shell.unsettled_changes):
            self._held.append((shell.now, event, details))
            return None
        try:
            with on_warning(shell.notices.warn):
                result = getattr(self, f"on_{event}")(*details)
                self._pass_on_held_input()
                if not self._decoding:
                    self._show_address()
                self._text_box.follow()
                if event != "frame" and shell.options.full_screen != self._full_screen:
                    page.fillScreen(shell.options.full_screen)
                    self._full_screen = shell.options.full_screen
                return result
        except Exception as error:
            traceback.print_exc()
            self._fail(error)

    def on_address(self, address: str) -> None:
        self._screens = None  # if it leads nowhere, the address of the screen that stays must come back
        self.shell.attempt(partial(routes.go_to, self.shell, address))

    def on_ready(self) -> None:
        gc.freeze()  # or each full collection would walk every module, and drop a frame
        gc.enable()

    def on_frame(self, seconds: float, width: int, height: int, density: float) -> bool:
        """Whether the frame is still to be finished."""
        self.shell.density, self._screen.size = density, (width, height)
        if not (self._is_unseen and self._screen.is_behind):  # no game may run before the player can see it
            self.shell.update(seconds)
        if self.shell.panels:
            self._redraw()
        return self._screen.is_behind

    def on_finish_frame(self, at_once: bool = False) -> bool:
        if self._screen.is_behind and self.shell.panels:
            self._redraw(at_once)
        return self._screen.is_behind

    def on_context_restored(self) -> None:
        self._screen.forget_pictures()

    def on_key_down(self, code: str, printed: str) -> None:
        name = key_name(code)
        if len(name) == 1 and printed.isascii() and printed.isalpha() and len(printed) == 1:
            self._printed[name] = printed.lower()
        self.shell.key_down(name)

    def on_key_up(self, code: str) -> None:
        self.shell.key_up(key_name(code))

    def on_mouse(self, what: str, x: float, y: float) -> None:
        shell = self.shell
        shell.using_touch &= what == "move"
        if what != "move":
            self.on_finish_frame(at_once=True)  # only a finished frame knows where its buttons are
        handlers: dict[str, Callable[[float, float], object]] = {
            "move": shell.pointer_moved,
            "down": shell.pointer_down,
            "up": shell.pointer_up,
            "right": shell.right_click,
        }
        handlers[what](x, y)

    def on_touch(self, what: str, finger: int, x: float, y: float) -> None:
        self.on_finish_frame(at_once=True)  # as for the mouse
        if what in ("up", "cancel"):
            self._fingers.up(finger, x, y, cancelled=what == "cancel")
        else:
            (self._fingers.down if what == "down" else self._fingers.moved)(finger, x, y)

    def on_wheel(self, notches: float) -> None:
        self.shell.scroll(notches)

    def on_pad(self, state: str) -> None:
        self._pads.report(*json.loads(state))

    def on_away(self) -> None:
        self.shell.interrupt()

    def on_leaving(self) -> bool:
        """Whether the browser should ask first."""
        shell = self.shell
        if shell.panels:
            shell.top.let_go()
        return shell.has_unstored_work() or (not page.database.lasts and self._store.has_written)

    def on_full_screen(self, on: bool) -> None:
        self._full_screen = self.shell.options.full_screen = on

    def on_stored(self, names: Any) -> None:
        self._store.follow(names and names.to_py())

    def on_file(self, name: str, data: Any) -> None:
        self._take(name, {"": data.to_bytes()})

    def on_folder(self, name: str, files: Any) -> None:
        self._take(name, {path: bytes(data) for path, data in files.to_py()})

    def on_too_large(self, name: str) -> None:
        self.shell.notices.warn(f"{name}: is past the limit of {MOST_ENTRIES:,} files or {MOST_BYTES // 2**20} MiB")

    def on_shortcut(self, key: str, shift: bool) -> bool:
        """A paste is left to the browser, which then needs no permission."""
        typing = self.shell.typing
        typing.shift = shift
        return not (key == "v" and typing.wants_paste) and typing.shortcut(key)

    def on_typed(self, text: str) -> None:
        self._text_box.typed(text)

    def on_paste(self, text: str) -> None:
        self.shell.typing.paste(text)

    def on_no_paste(self) -> None:
        self.shell.notices.mention(tr("This browser lets only you paste: use its own menu, or Ctrl+V."))

    def on_waiting(self) -> Any:
        return asyncio.gather(*self._decoding)

    def on_step(self, step: Callable[[], object]) -> None:
        step()

    def on_report(self) -> str:
        session = self.shell.session
        return json.dumps(session and session.report())

    def _redraw(self, at_once: bool = False) -> None:
        self._screen.redraw(at_once=at_once)
        self._is_unseen &= self._screen.is_behind

    def _take(self, name: str, files: Mapping[str, bytes]) -> None:
        """Put the file in the working folder under its own name, so that any message shows that name."""
        from tilewright.app.incoming import open_dropped  # only now, for a quick start

        path = Path(PurePath(name).name.strip(".") or "file")
        remove(path)
        self.shell.attempt(partial(write_files, files, path))
        self.with_pictures(path, partial(open_dropped, self.shell, path))

    def _pass_on_held_input(self) -> None:
        shell = self.shell
        while self._held and (not shell.unsettled_changes or shell.now > self._held[0][0] + _LONGEST_WAIT):
            _, event, details = self._held.popleft()
            getattr(self, f"on_{event}")(*details)

    def _show_address(self) -> None:
        shell = self.shell
        if not shell.panels:
            routes.open_home(shell)
        screens = [panel for panel in shell.panels if panel.fills_window]
        if screens != self._screens:
            self._screens, self._is_unseen = screens, True
            page.showScreens(trail(shell))

    def _fail(self, error: Exception) -> None:
        """The last good save stays, and the replay is the bug report."""
        said = str(error) if isinstance(error, TilewrightError) else f"{type(error).__name__}: {error}"
        page.fail(
            tr(
                "The game has stopped on a fault of its own ({error}). Reload the page to go on from the last save.",
                error=self.shell.notices.plain(said),
            )
        )
        session = self.shell.session
        if session:
            path = self.shell.folder.fresh_path("exported", f"{session.game.name}-crash", ".replay.json")
            session.record(path)
            page.offer(tr("Download its replay"), path.name, path.read_bytes())
