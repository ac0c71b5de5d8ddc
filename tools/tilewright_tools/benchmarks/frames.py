"""Each shipped game's busiest screen, played by keys for half a minute, with its autosaves."""

import random
import statistics
from collections.abc import Iterator
from itertools import chain, islice, repeat

from tilewright.core.input import Input
from tilewright.core.script import inputs
from tilewright.session.bot import bot_inputs
from tilewright.session.catalog import LevelSource, find_game, level_paths
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright_tools.benchmarks.offscreen_player import OffscreenPlayer
from tilewright_tools.benchmarks.probe import Figures, clock_ms, cpu_ms

FRAMES = 1800
FRAMES_A_TURN = 8
_FINISH_EVERY = 20

_FULL_WELL = {"game": "tetris", "legend": {"#": "block"}, "map": ["###.######", "######.###"] * 8}

BUSIEST: dict[str, LevelSource] = {
    "2048": "5x5",
    "tetris": _FULL_WELL,
    "words": "",
    "pig": "master-maskr",
    "dropmerge": "rubble",
}
"""With no level named, the one that has the most things."""


def busiest(name: str) -> Setup:
    levels: list[LevelSource] = [BUSIEST[name]] if BUSIEST.get(name) else [*level_paths(find_game(name))]
    return max((Setup.of(name, level, 1) for level in levels), key=lambda one: len(list(one.level.map or ())))


def ours(name: str, frames: int = FRAMES) -> Figures:
    setup = busiest(name)
    played = list(islice(script(setup), frames))
    player, held = OffscreenPlayer(setup), tuple[str, ...]()
    shell, keys = player.shell, player.play.bindings.keys

    def frame(given: Input) -> None:
        nonlocal held
        for action in held:
            if action not in given.held or action in given.pressed:
                shell.key_up(keys(action)[0])
        for action in given.pressed:
            shell.key_down(keys(action)[0])
        held = given.held
        player.prepare()

    times, finishes = [], []
    for index, given in enumerate(played):
        if player.play.session.status != "playing":
            player.play.restart()
        times.append(cpu_ms(lambda: frame(given)))  # noqa: B023 (called at once)
        if index % _FINISH_EVERY == 0:
            finishes.append(clock_ms(player.finish))
    p99 = statistics.quantiles(times, n=100)[-1]
    return {"ms": p99, "median": statistics.median(times), "finish": statistics.median(finishes)}


def script(setup: Setup) -> Iterator[Input]:
    """An input for each frame: the stored solution's, the bot's, or else random."""
    session, dice = Session.from_setup(setup), random.Random(0)
    game = session.game
    pause = [Input()] * (FRAMES_A_TURN - 1)
    while True:
        if session.level.solutions and not game.bot:
            moves = inputs(session.parse(session.level.solutions[0]))
        elif game.bot:
            moves = filter(None, bot_inputs(session))
        else:
            moves = chain.from_iterable([Input.press(dice.choice(game.actions)), *pause] for _ in repeat(None))
        for move in moves:
            if not session.step(move):
                break
            yield from [move, *pause] if game.clock.turn_based else [move]
        session = Session.from_setup(setup)
