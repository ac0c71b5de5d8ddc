"""`tilewright bench`: each scene beside its peer, and its target."""

import tempfile
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from importlib.util import find_spec
from pathlib import Path
from typing import NamedTuple

from tilewright.core.errors import TilewrightError
from tilewright_tools.benchmarks import first_frame, frames, ordinary, solver, tile_maps
from tilewright_tools.benchmarks.probe import Figures, UnmeasurableError, medians, probe

ROUNDS = 3
ON_REQUEST = ("hour",)
"""Scenes too long to be measured unless they are named."""
FRAME_MS = 1000 / 60

_SOLVER_TARGETS = {"sokoban": 90, "keke": 98, "baba": 35}
_PEERS = {
    "pygame": "pygame-ce",
    "minigrid": "MiniGrid",
    "arcade": "Arcade",
    "playwright": "Playwright",
    "tetris_gymnasium": "tetris-gymnasium",
}
_VERDICTS = {True: "yes", False: "no", None: ""}
_DEFAULT_AGENT_WINS = 63
"""Per cent of the Keke AI Competition's levels that its own default agent wins in the same time."""


class Row(NamedTuple):
    scene: str
    peer: str
    ours: float
    theirs: float
    unit: str
    target: str
    met: bool | None
    """Whether the target is met, or None where there is no target."""
    note: str = ""

    @property
    def ratio(self) -> float:
        return self.ours / self.theirs


def at_most(share: float, scene: str, peer: str, ours: float, theirs: float, unit: str, note: str = "") -> Row:
    return Row(scene, peer, ours, theirs, unit, f"ratio at most {share:g}", ours <= share * theirs, note)


def at_least(times: float, scene: str, peer: str, ours: float, theirs: float, unit: str) -> Row:
    return Row(scene, peer, ours, theirs, unit, f"ratio at least {times:g}", ours >= times * theirs)


def _in_turns(*measures: Callable[[], Figures], rounds: int = ROUNDS) -> list[Figures]:
    """The medians of rounds in which each has a turn, so that a slow spell of the machine falls on all."""
    taken = [[measure() for measure in measures] for _ in range(rounds)]
    return [medians(figures) for figures in zip(*taken, strict=True)]


def _need(module: str) -> None:
    if not find_spec(module):
        raise UnmeasurableError(f'{_PEERS[module]} is not installed; it comes with the extra "bench"')


def _finishing(*figures: Figures) -> str:
    return " against ".join(f"{one['finish']:.1f}" for one in figures) + " ms more to finish the frame"


def _sprites() -> Iterator[Row]:
    peers = {"the bare numpy probe": "pyglet", "Arcade's SpriteList": "arcade", "pygame-ce's fblits": "pygame"}
    peers = {name: module for name, module in peers.items() if find_spec(module)}
    sides = ["sprites:ours", *(f"peers.on_{module}:sprites" for module in peers.values())]
    ours, *theirs = _in_turns(*(partial(probe, side, 100_000) for side in sides))
    for (peer, module), one in zip(peers.items(), theirs, strict=True):
        share = {"pyglet": 3, "arcade": 0.05}.get(module)
        if share:
            yield at_most(share, "100,000 moving sprites, up to the draw call", peer, ours["ms"], one["ms"], "ms")
        whole = ours["ms"] + ours["finish"], one["ms"] + one["finish"]
        yield Row("100,000 moving sprites, the whole frame", peer, *whole, "ms", "", None)
    _need("arcade")
    _need("pygame")


def _ordinary() -> Iterator[Row]:
    for name, scene in ordinary.SCENES.items():
        sides = partial(probe, "ordinary:ours", name), partial(probe, f"peers.on_esper:{scene.peer}")
        ours, theirs = _in_turns(*sides, rounds=5)
        title = f"{ordinary.THINGS:,} things: {scene.title}"
        yield at_most(scene.target, title, "plain esper", ours["ms"], theirs["ms"], "ms a tick")


def _bullets() -> Iterator[Row]:
    (ours,) = _in_turns(partial(probe, "bullets:ours", 5_000))
    scene, note = "5,000 bullets among terrain and 100 bodies, with undo", f"median {ours['median']:.2f} ms"
    yield at_most(0.25, scene, "a frame at 60 Hz", ours["ms"], FRAME_MS, "ms a tick, 99th percentile", note)


def _loading() -> Iterator[Row]:
    _need("arcade")
    with tempfile.TemporaryDirectory() as folder:
        maps = [tile_maps.write_map(Path(folder), side) for side in (16, 256)]
        ours, theirs = _in_turns(partial(probe, "tile_maps:load", *maps), partial(probe, "peers.on_arcade:load", *maps))
    yield at_most(0.02, "256 x 256 tile map: loading", "Arcade's tile map", ours["ms"], theirs["ms"], "ms")
    yield at_most(0.1, "256 x 256 tile map: memory", "Arcade's tile map", ours["mb"], theirs["mb"], "MB")


def _scrolling() -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as folder:
        maps = [tile_maps.write_map(Path(folder), side) for side in (1024, 64)]
        large, small = _in_turns(*(partial(probe, "tile_maps:scroll", path) for path in maps))
    scene, note = "1,024 x 1,024 tile map, scrolling", _finishing(large, small)
    yield at_most(1.5, scene, "our 64 x 64 map", large["ms"], small["ms"], "ms a frame", note)


def _bodies() -> Iterator[Row]:
    _need("arcade")
    ours, theirs = _in_turns(partial(probe, "bodies:ours", 300), partial(probe, "peers.on_arcade:bodies", 300))
    yield at_least(8, "300 falling bodies", "Arcade's Pymunk engine", ours["rate"], theirs["rate"], "ticks a second")


def _tetris() -> Iterator[Row]:
    _need("tetris_gymnasium")
    peer = partial(probe, "peers.on_tetris_gymnasium:tetris", 5_000)
    ours, theirs = _in_turns(partial(probe, "stepping:tetris", 20_000), peer)
    yield at_least(6, "Tetris through Gymnasium", "tetris-gymnasium", ours["rate"], theirs["rate"], "steps a second")


def _words() -> Iterator[Row]:
    _need("minigrid")
    peer = partial(probe, "peers.on_minigrid:door_key", 8_000)
    ours, theirs = _in_turns(partial(probe, "stepping:words", 20_000), peer)
    yield at_least(
        2, "Words through Gymnasium", "MiniGrid's DoorKey 8 x 8", ours["rate"], theirs["rate"], "steps a second"
    )


def _turns() -> Iterator[Row]:
    large, small = _in_turns(partial(probe, "turns:ours", 200, 20_000), partial(probe, "turns:ours", 20, 200))
    scene, peer = "Words, 200 x 200 with 20,000 things", "our 20 x 20 map"
    yield at_most(3, f"{scene}: a turn and its undo", peer, large["us"], small["us"], "microseconds")
    yield at_most(1.1, f"{scene}: undo memory", peer, large["bytes"], small["bytes"], "bytes a turn")


def _scaling() -> Iterator[Row]:
    for function, size, scene in (
        ("fall", 100, "FALL, {:,} rows"),
        ("seek", 1_200, "a replay's first seek, {:,} turns"),
    ):
        large, small = _in_turns(*(partial(probe, f"scaling:{function}", one) for one in (10 * size, size)))
        yield at_most(13, scene.format(10 * size), "a tenth of that", large["ms"], small["ms"], "ms")


def _frames() -> Iterator[Row]:
    for game in frames.BUSIEST:
        ours, unit = probe("frames:ours", game), "ms, 99th percentile"
        note = f"median {ours['median']:.1f} ms; {_finishing(ours)}"
        yield at_most(0.25, f"busiest screen of {game}", "a frame at 60 Hz", ours["ms"], FRAME_MS, unit, note)


def _web() -> Iterator[Row]:
    from tilewright_tools.benchmarks import browser, web_frames

    _need("playwright")
    if not browser.chromium_path():
        raise UnmeasurableError("there is no Chromium on the path")
    for game, ours in web_frames.ours():
        note = f"99th percentile {ours['p99']:.1f} ms, over {ours['frames']:,} frames"
        yield at_most(0.48, f"{game} in Chromium", "a frame at 60 Hz", ours["ms"], FRAME_MS, "ms, median", note)
        yield at_most(1, f"longest frame of {game} in Chromium", "what feels instant", ours["longest"], 100, "ms")


def _online() -> Iterator[Row]:
    from tilewright_tools.benchmarks import online

    unit = "ms, 99th percentile"
    for game in online.GAMES:
        (ours,) = _in_turns(partial(probe, "online:rewind", game))
        scene, note = f"{game}: a frame that rewinds 8 ticks", f"median {ours['median']:.1f} ms"
        yield at_most(0.25, scene, "a frame at 60 Hz", ours["ms"], FRAME_MS, unit, note)
    ours = probe("online:rooms", 200)
    note = f"median {ours['median']:.1f} ms"
    yield at_most(1, "one relay with 200 rooms", "what nobody notices", ours["ms"], 10, unit, note)
    ours = probe("online:matches", 200)
    scene = f"200 matches with delay and {ours['cuts']} cuts"
    yield at_least(1, scene, "all", ours["agreed"], 200, "end as one local game does")


def _first_frame() -> Iterator[Row]:
    _need("arcade")
    programs = first_frame.OURS, first_frame.ARCADE
    ours, theirs = _in_turns(*(partial(first_frame.launch, program) for program in programs), rounds=9)
    yield at_most(1, "start to first frame of 2048", "an empty Arcade window", ours["ms"], theirs["ms"], "ms")


def _solver(collections: Sequence[Path]) -> Iterator[Row]:
    if not collections:
        raise UnmeasurableError("give it a collection with --levels")
    for path in collections:
        kind = solver.levels_in(path)[0]
        ours, target = probe("solver:ours", str(path), heard=True), _SOLVER_TARGETS[kind]
        share, scene = 100 * ours["won"] / ours["levels"], f"the solver, 10 s a level: {kind}"
        peer, theirs = (
            ("the Keke competition's agent, as recorded", _DEFAULT_AGENT_WINS) if kind == "keke" else ("all", 100)
        )
        note = f"{ours['won']} of {ours['levels']} levels, on {ours['cores']} cores"
        yield Row(scene, peer, share, theirs, "% won", f"at least {target}", share >= target, note)


def _hour() -> Iterator[Row]:
    ours = probe("hour:ours", heard=True)
    yield at_most(1.02, "memory after an hour of play", "after five minutes", ours["late"], ours["early"], "MB")


def scenes(levels: Sequence[Path] = ()) -> dict[str, Callable[[], Iterator[Row]]]:
    return {
        "ordinary": _ordinary,
        "sprites": _sprites,
        "bullets": _bullets,
        "loading": _loading,
        "scrolling": _scrolling,
        "bodies": _bodies,
        "tetris": _tetris,
        "words": _words,
        "solver": partial(_solver, levels),
        "turns": _turns,
        "scaling": _scaling,
        "frames": _frames,
        "web": _web,
        "online": _online,
        "first-frame": _first_frame,
        "hour": _hour,
    }


def measure(names: Iterable[str], levels: Sequence[Path], tell: Callable[[str], None]) -> list[Row]:
    rows: list[Row] = []
    for name in names:
        tell(f"measuring {name}")
        try:
            rows += scenes(levels)[name]()  # the rows before an error are kept
        except TilewrightError as error:
            tell(f"{name}: skipped: {error}")
    return rows


def as_markdown(rows: Iterable[Row]) -> str:
    def figure(number: float) -> str:
        return f"{number:,.0f}" if number >= 100 else f"{number:.3g}"

    table = [("scene", "beside", "ours", "theirs", "unit", "ratio", "target", "met", "note")]
    for row in rows:
        ours, theirs, ratio = map(figure, (row.ours, row.theirs, row.ratio))
        table.append((row.scene, row.peer, ours, theirs, row.unit, ratio, row.target, _VERDICTS[row.met], row.note))
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    heading, *lines = ("| " + " | ".join(map(str.ljust, line, widths)) + " |" for line in table)
    return "\n".join([heading, "|" + "".join("-" * (width + 2) + "|" for width in widths), *lines])
