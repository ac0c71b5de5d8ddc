"""Boards as a few rows of text.

Rows are apart by `/` or a new line, and cells by spaces. `.` is empty, `#` a wall (or the game's first terrain), a
number a tile, a word in capitals its block, and any other word a thing. `+` stacks things, and `@<`, `@^` or `@v`
after one turns it.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any

from tilewright.core import schedule
from tilewright.core.components import Outcome
from tilewright.core.errors import InputError, quote
from tilewright.core.events import Event
from tilewright.core.geometry import SQUARE
from tilewright.core.input import MOST_PLAYERS, Input
from tilewright.core.schedule import System
from tilewright.core.script import Controls, parse
from tilewright.core.stages import StageLog
from tilewright.core.state import Component
from tilewright.core.world import ESPER_LOCK, World
from tilewright.plugins.words.language.meaning import BLOCK
from tilewright.session.catalog import find_game
from tilewright.session.game import Game
from tilewright.session.packs import PackSource
from tilewright.session.session import Session
from tilewright.session.stand_in import at_stage, stand_in_for

_TILE, _WALL = "tile:", "wall"
_ARROWS = {"<": "left", ">": "right", "^": "up", "v": "down"}


class BoardText(str):
    """A board as text. It equals any text with the same cells, however that is spaced."""

    __slots__ = ()
    __hash__ = None  # type: ignore[assignment]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, str) and _sorted_stacks(self) == _sorted_stacks(other)

    def __ne__(self, other: object) -> bool:
        return not self == other


def level(
    game: str | Game, text: str, *, rules: Iterable[str] = (), grid: str = SQUARE.name, **settings: Any
) -> dict[str, Any]:
    """A level of this game, as `Session` takes one."""
    game = find_game(game) if isinstance(game, str) else game
    wall = next(iter(game.terrain), _WALL)
    rows = [[[_thing(name, wall) for name in cell.split("+") if name != "."] for cell in row] for row in _cells(text)]
    return {"game": game.name, "settings": settings, "rules": list(rules), "grid": grid, "map": rows}


def session(
    game: str | Game,
    text: str,
    *,
    rules: Iterable[str] = (),
    words: Iterable[PackSource] = (),
    seed: int = 0,
    deal: bool = True,
    grid: str = SQUARE.name,
    profile: Component | None = None,
    **settings: Any,
) -> Session:
    """A session of this game on a board that is given as text. Further keywords are settings.

    With `deal=False` the board holds only what the text says, and no piece or tile that the game deals at its start.
    """
    game = find_game(game) if isinstance(game, str) else game
    if not deal:
        game = replace(game, start=[partial(_start_without_dealing, game.start)])
    return Session(game, level(game, text, rules=rules, grid=grid, **settings), seed, words=words, profile=profile)


def board(game: str | Game, text: str, **options: Any) -> World:
    """The world of `session`, before its first tick."""
    return session(game, text, **options).world


def run(world: World, *systems: System, action: str = "", ticks: int = 1, events: Iterable[Event] = ()) -> list[Event]:
    """Run only these systems, and return the events that they emit.

    `action`, a step such as `right+jump`, is pressed in the first tick and then held. In that tick the systems also
    see `events`, and any that the test has emitted. What they write for the last tick alone, such as a `Heading`,
    can still be read afterwards.
    """
    first = _input(world, action)
    then = Input.together([part._replace(pressed=()) for part in first.parts])
    given, emitted = [*world.events_between_ticks(), *events], list[Event]()
    with ESPER_LOCK:
        for tick in range(ticks):
            world.begin_tick(then if tick else first)
            world.events += given
            schedule.run(world, systems, linger=True)
            emitted += world.events[len(given) :]
            given = []
    return emitted


def stages(session: Session, step: str) -> list[Session]:
    """Play one step, and return a session for each stage that a look would show. Each world has that stage's events."""
    with ESPER_LOCK:
        session.world.stage_log = StageLog()
        session.play(step)
        log, session.world.stage_log = session.world.stage_log, None
        if not log or not log.stages:
            return [session]
        return [at_stage(stand_in_for(session), stage, is_last=stage is log.stages[-1]) for stage in log.stages]


def picture(of: World | Session) -> BoardText:
    """The board as `board` reads one, but without facings. A body is in the cell under its middle."""
    world = of.world if isinstance(of, Session) else of
    wall = world.terrain.names[0] if world.terrain else _WALL

    def cell(x: int, y: int) -> str:
        names = [world.terrain_at(x, y), *map(world.name, world.at(x, y))]
        return "+".join(sorted(_label(name, wall) for name in names if name)) or "."

    return BoardText(" / ".join(" ".join(cell(x, y) for x in range(world.width)) for y in range(world.height)))


def difference(found: str, expected: str) -> list[str]:
    """Two boards side by side, with each cell that differs in brackets."""
    boards = _sorted_stacks(found), _sorted_stacks(expected)
    rows = [list(zip_longest(one, other, fillvalue="")) for one, other in zip_longest(*boards, fillvalue=[""])]
    columns = zip_longest(*rows, fillvalue=("", ""))
    widths = [max(len(cell) for pair in column for cell in pair) + 2 for column in columns]

    def side(row: list[tuple[str, str]], which: int) -> str:
        cells = (f" {pair[which]}" if pair[0] == pair[1] else f"[{pair[which]}]" for pair in row)
        return "".join(map(str.ljust, cells, widths)).ljust(max(10, sum(widths)))

    wrong = [(y, x) for y, row in enumerate(rows, 1) for x, (one, other) in enumerate(row, 1) if one != other]
    first = f"the boards differ, first at row {wrong[0][0]}, column {wrong[0][1]}" if wrong else "the boards are alike"
    heading = f"{' found'.ljust(max(10, sum(widths)))} |  expected"
    return [first, heading, *(f"{side(row, 0)} | {side(row, 1)}".rstrip() for row in rows)]


def _start_without_dealing(start: Sequence[System], world: World) -> None:
    """The start systems still run, since they also read the rules and set the speeds."""
    first_dealt = world.next_id
    for system in start:
        system(world)
    for thing in world.things():
        if thing >= first_dealt:
            world.destroy(thing)
    world.set(Outcome())  # a piece with no room to come in would have lost the game


def _input(world: World, action: str) -> Input:
    """No game is at hand, so any action will do, and takes the cells and the value that it is given."""
    keys = [key for key in action.lower().split("+") if key]
    if not re.search("[:@=]", action):
        return Input.press(*keys)
    heads = {key.partition("@")[0].rpartition(":")[2]: key.partition("@")[2] for key in keys}
    places = {head.partition("=")[0]: at for head, at in heads.items()}
    on_cell, between = ([name for name, at in places.items() if at.count(",") == count] for count in (1, 2))
    values = {head.partition("=")[0]: () for head in heads if "=" in head}
    controls = Controls(on_cell, between, MOST_PLAYERS, (world.width, world.height), values)
    return parse("+".join(keys), [*places], turn_based=True, source="action", controls=controls)[0].first


def _cells(text: str) -> list[list[str]]:
    return [row.split() for row in re.split("[/\n]", text) if row.strip()]


def _sorted_stacks(text: str) -> list[list[str]]:
    return [["+".join(sorted(cell.split("+"))) for cell in row] for row in _cells(text)]


def _thing(label: str, wall: str) -> str | dict[str, str]:
    name, turned, arrow = label.partition("@")
    if turned and arrow not in _ARROWS:
        raise InputError(f"board: {quote(label)}: after @ comes one of {' '.join(_ARROWS)}")
    if name == "#":
        name = wall
    elif name.isdecimal():
        name = _TILE + name
    else:
        name = BLOCK + name.lower() if name.isupper() else name.lower()
    return {"name": name, "facing": _ARROWS[arrow]} if turned else name


def _label(name: str, wall: str) -> str:
    if name.startswith(BLOCK):
        return name.removeprefix(BLOCK).upper()
    return "#" if name == wall else name.removeprefix(_TILE)
