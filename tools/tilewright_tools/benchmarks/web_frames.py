"""Each shipped game's busiest screen in a web export, played by keys for half a minute, with its autosaves."""

import statistics
import tempfile
from collections.abc import Iterator
from itertools import islice
from pathlib import Path

from tilewright.app.addresses import LEVELS
from tilewright.app.input.bindings import Bindings
from tilewright.app.options import Options
from tilewright.graphics.look_loading import look_for
from tilewright.session.catalog import level_paths
from tilewright.session.session import Session
from tilewright_tools.benchmarks import frames
from tilewright_tools.benchmarks.browser import HELD_CLOCK, chromium, key_events, served
from tilewright_tools.benchmarks.probe import WINDOW, Figures
from tilewright_tools.export.bundle import Bundle
from tilewright_tools.export.web import write_site

_ENTER = [("keydown", "Enter"), ("keyup", "Enter")]
"""Closes the card over a game that has just been opened."""

_OPEN = """(address) => {
  const start = performance.now();
  history.pushState(null, "", address);
  dispatchEvent(new PopStateEvent("popstate"));
  return [performance.now() - start, ...playFrames([[], [], []])];
}"""
"""Goes to an address, and gives the milliseconds of that and of the first frames there."""


def ours(count: int = frames.FRAMES) -> Iterator[tuple[str, Figures]]:
    with tempfile.TemporaryDirectory() as folder, chromium() as browser, served(Path(folder)) as address:
        write_site(Bundle(list(frames.BUSIEST)), Path(folder), lambda message: None, "bench")
        page = browser.new_page(viewport=dict(zip(("width", "height"), WINDOW, strict=True)))
        page.add_init_script(HELD_CLOCK)
        page.goto(address)
        page.evaluate("tilewright.ready")
        for name in frames.BUSIEST:
            setup = frames.busiest(name)
            page.evaluate(_OPEN, "#")
            opening = []
            for place in (LEVELS, next(iter(level_paths(setup.game)))):
                opening += page.evaluate(_OPEN, f"#{name}/{place}")
                page.evaluate("allDrawn()")
            # As a save, since a page opens only its own levels by name, and deals a seed of its own.
            save = Path(folder, "start.json")
            Session.from_setup(setup).save(save)
            page.set_input_files("input", save)
            page.wait_for_function(
                "hash => tilewright.report()?.hash === hash", arg=Session.load(save).hash, polling=50
            )
            script = list(key_events(islice(frames.script(setup), count), Bindings(setup.game, Options()).keys))
            if look_for(Session.from_setup(setup)).rules() or not setup.game.clock.turn_based:
                script[0] = [*_ENTER, *script[0]]
            times: list[float] = []
            for at in range(0, len(script), 30):
                if page.evaluate("tilewright.report().status") != "playing":
                    break
                times += page.evaluate("frames => playFrames(frames)", script[at : at + 30])
            p99 = statistics.quantiles(times, n=100, method="inclusive")[-1]  # never past the slowest of a short game
            longest = max(*opening, *times, *page.evaluate("allDrawn().then(() => slices.splice(0))"))
            yield name, {"ms": statistics.median(times), "p99": p99, "longest": longest, "frames": len(times)}
