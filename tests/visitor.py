"""Uses a web export as a player does, by keys and by touch. Frames pass only when they are asked for."""

import copy
import io
import shutil
from importlib.util import find_spec

import pytest
from PIL import Image

from tilewright.app.input.bindings import Bindings
from tilewright.app.options import Options
from tilewright.core.script import inputs
from tilewright_tools.benchmarks.browser import HELD_CLOCK, chromium_path, key_events

needs_browser = pytest.mark.skipif(
    not (chromium_path() and shutil.which("npm") and find_spec("playwright")),
    reason="needs Chromium, npm and Playwright",
)

PHONE = (390, 780)

STORED = """async () => {
  const settled = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
  const found = {};
  for (const { name } of await indexedDB.databases()) {
    const database = await settled(indexedDB.open(name));
    const files = database.transaction("files").objectStore("files");
    const [names, contents] = await Promise.all([files.getAllKeys(), files.getAll()].map(settled));
    names.forEach((name, at) => (found[name] = contents[at].bytes.length));
    database.close();
  }
  return found;
}"""


class Visitor:
    def __init__(self, browser, address, size=(960, 720), touch=False, script=""):
        viewport = {"width": size[0], "height": size[1]}
        self.context = browser.new_context(viewport=viewport, has_touch=touch, is_mobile=touch)
        self.context.add_init_script(HELD_CLOCK + script)
        self.context.set_default_timeout(90_000)
        self.address, self.errors, self.foreign, self.said = address, [], [], []
        self.context.on("weberror", lambda error: self.errors.append(str(error.error)))
        self.context.on("console", lambda message: self.said.append(message.text))
        self.context.on(
            "request", lambda one: one.url.startswith((address, "blob:", "about:")) or self.foreign.append(one.url)
        )
        self.new_tab()

    def new_tab(self):
        self.page = self.frame = self.context.new_page()
        self._devtools, self._fingers = self.context.new_cdp_session(self.page), {}
        return self

    def second_tab(self, path):
        other = copy.copy(self)
        return other.new_tab().go(path)

    @property
    def stored(self):
        """The size of each file in the browser's databases, once the changes so far are through."""
        return self.frame.evaluate(STORED)

    def until(self, check):
        """For what a page does in its own time."""
        for _ in range(600):
            if check():
                return self
            self.page.wait_for_timeout(50)
        raise AssertionError(f"it never came true, at {self.place}; the page said {self.said}")

    def until_stored(self, part_of_name):
        return self.until(lambda: any(part_of_name in name for name in self.stored))

    def until_said(self, text):
        return self.until(lambda: any(text in line for line in self.said))

    def until_at(self, place):
        return self.until(lambda: self.place == place)

    @property
    def place(self):
        return self.frame.evaluate("location.hash.slice(1)")

    def give(self, *paths):
        self.frame.set_input_files("input[type=file]", paths)
        return self

    def download(self, keys, path):
        with self.page.expect_download() as download:
            self.keys(keys)
        download.value.save_as(path)
        return path

    def limit_room(self, more_bytes):
        origin = {"origin": self.address.rstrip("/")}
        used = self._devtools.send("Storage.getUsageAndQuota", origin)["usage"]
        self._devtools.send("Storage.overrideQuotaForOrigin", origin | {"quotaSize": used + more_bytes})
        return self

    def go(self, path=None):
        self.page.goto(self.address + path) if path else self.page.reload()
        self.page.evaluate("tilewright.ready")
        return self.frames(2)

    def open(self, level):
        script = "level => new Promise(done => { addEventListener('hashchange', done); location.hash = level; })"
        self.frame.evaluate(script, level)
        return self.frames(1)

    @property
    def report(self):
        return self.frame.evaluate("tilewright.report()")

    def frames(self, count):
        self.frame.evaluate("async (count) => { while (count--) await allDrawn(playFrames([[]])); }", count)
        return self

    def keys(self, keys):
        for key in keys.split():
            self.page.keyboard.press(key)
        return self

    def play(self, session, script):
        """By keys, tick for tick."""
        events = key_events(inputs(session.parse(script)), Bindings(session.game, Options()).keys)
        self.page.evaluate("frames => playFrames(frames)", list(events))
        return self

    def touch(self, name, place):
        """Puts a finger there, or with no place lifts it."""
        number = self._fingers.setdefault(name, [len(self._fingers), None])
        kind = "touchEnd" if place is None else "touchMove" if number[1] else "touchStart"
        lifted, number[1] = [[*number]], place
        points = [
            {"id": at, "x": spot[0], "y": spot[1]}
            for at, spot in (lifted if place is None else self._fingers.values())
            if spot
        ]
        self._devtools.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
        return self

    def tap(self, place):
        return self.touch("tap", place).touch("tap", None).frames(1)

    def picture(self):
        """The page draws only a frame that differs from the last, so it is resized and back."""
        size = self.page.viewport_size
        for width in (size["width"] + 1, size["width"]):
            self.page.set_viewport_size(size | {"width": width})
            self.frame.evaluate("playFrames([[]], true); allDrawn()")
        return Image.open(io.BytesIO(self.page.screenshot())).convert("RGB")
