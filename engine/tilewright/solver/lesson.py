"""Whether a level can be won without what it needs, and what a win leaves untouched."""

from collections.abc import Callable, Sequence

from tilewright.components import GridPos
from tilewright.core.input import Cell, Input
from tilewright.errors import RunawayError
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.solver.result import Result, Search
from tilewright.solver.search import Solver
from tilewright.systems import block_states, properties


def lacking(setup: Setup, need: str) -> Session:
    return Session.from_setup(setup.lacking([need], f"{setup.level.source}: needs"))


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


def untouched(setup: Setup, steps: Sequence[Input]) -> list[tuple[Cell, str]]:
    """The things of the first map that never move, change, go, share a cell with what does, or stand in a sentence.

    What is solid at the start is left out, since a wall does its work by standing there.
    """
    session = Session.from_setup(setup)
    world = session.world
    left = {
        thing: ((pos.x, pos.y), name)
        for thing, pos in world.each(GridPos)
        if (name := world.name(thing)) and "solid" not in properties(world, thing).traits
    }
    where = {thing: (pos.x, pos.y) for thing, pos in world.each(GridPos)}
    for given in (None, *steps):
        if given is not None:
            session.step(given)
        now = {thing: (pos.x, pos.y) for thing, pos in world.each(GridPos)}
        stirred = {
            cell
            for thing in now.keys() | where.keys()
            if now.get(thing) != where.get(thing)
            for cell in (now.get(thing), where.get(thing))
        }
        read = block_states(world) if setup.language else {}
        left = {
            thing: (cell, name)
            for thing, (cell, name) in left.items()
            if cell not in stirred and thing not in read and world.name(thing) == name
        }
        where = now
    return sorted(left.values())
