"""Whether a level can be won without what it needs, and what a win leaves untouched."""

from collections.abc import Callable, Collection, Sequence

from tilewright.core.components import GridPos
from tilewright.core.errors import RunawayError
from tilewright.core.geometry import Cell
from tilewright.core.input import Input
from tilewright.core.world import World
from tilewright.search.result import Result, Search
from tilewright.search.search import Solver
from tilewright.session.session import Session
from tilewright.session.setup import Setup


def lacking(setup: Setup, need: str) -> Session:
    return Session.from_setup(setup.lacking([need], f"{setup.level.source}: needs"))


def is_proof(result: Result, setup: Setup) -> bool:
    """Whether the search shows that nobody can win. Where chance has a say, the level must fix its seed."""
    return result.verdict == "unsolvable" and (not result.by_chance or setup.level.seed is not None)


def wins(session: Session, script: str) -> bool:
    try:
        session.play(script)
    except RunawayError:
        return False
    return session.status == "won"


def within(solver: Solver, states: int) -> Search:
    """The search, ended once it has seen so many states."""
    return search_while(solver, lambda: solver.states < states)


def search_while(solver: Solver, goes_on: Callable[[], bool]) -> Search:
    search = solver.search()
    try:
        while goes_on():
            yield next(search)
    except StopIteration as end:
        result: Result = end.value
        return result
    return Result("timeout", [])


def untouched(
    setup: Setup, steps: Sequence[Input], at_work: Callable[[World, bool], Collection[int]]
) -> list[tuple[Cell, str]]:
    """The things of the first map that never move, change, go, or share a cell with a thing that does.

    `at_work` gives those that do their work by standing still. It is told whether the game is at its start.
    """
    session = Session.from_setup(setup)
    world = session.world
    before, resting = _cells(world), at_work(world, True)
    left = {thing: (cell, world.name(thing) or "") for thing, cell in before.items() if thing not in resting}
    for given in steps:
        session.step(given)
        now, resting = _cells(world), at_work(world, False)
        moved = [thing for thing in now.keys() | before.keys() if now.get(thing) != before.get(thing)]
        stirred = {cells.get(thing) for thing in moved for cells in (now, before)}
        left = {
            thing: (cell, name)
            for thing, (cell, name) in left.items()
            if cell not in stirred and thing not in resting and world.name(thing) == name
        }
        before = now
    return sorted((cell, name) for cell, name in left.values() if name)


def _cells(world: World) -> dict[int, Cell]:
    return {thing: (pos.x, pos.y) for thing, pos in world.each(GridPos)}
