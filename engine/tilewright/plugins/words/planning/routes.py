"""Walks and pushes, worked out on sets of cells. All else on the board is taken to stay where it is."""

from typing import NamedTuple

from tilewright.core.components import FACINGS
from tilewright.core.input import Input
from tilewright.core.plans import Made
from tilewright.core.world import World
from tilewright.plugins.words.planning.bitboard import Bitboard, bits, shifted
from tilewright.plugins.words.rules.occupants import face
from tilewright.plugins.words.rules.properties import properties, rule_set

_PRESS = {way: Input.press(way) for way in FACINGS}
_MOST_TURNS = 7


class Leg(NamedTuple):
    """A walk over free cells, and then some steps in one way."""

    start: int
    end: int
    free: int
    way: int
    steps: int


class Route:
    """`floor` is where the walker may stand, and `loose` the cells of what it could push."""

    def __init__(self, board: Bitboard, walker: int, floor: int, loose: int) -> None:
        self.board, self.floor, self.loose = board, floor, loose
        self.start = self.walker = walker
        self.legs: list[Leg] = []
        self.moved: list[tuple[int, int, int]] = []
        """From where, to where, and by which way last."""

    def copy(self) -> "Route":
        twin = Route(self.board, self.start, self.floor, self.loose)
        twin.walker, twin.legs, twin.moved = self.walker, [*self.legs], [*self.moved]
        return twin

    def step(self, cell: int, way: int, steps: int = 1) -> "Route":
        """From a cell that the walker is known to reach."""
        self.legs.append(Leg(self.walker, cell, self.floor & ~self.loose, way, steps))
        self.walker = shifted(cell, way * steps)
        return self

    def bring(self, thing: int, goal: int, room: int) -> bool:
        """Push a thing to the goal, over cells of `room`. If it cannot be, the route is left as it was."""
        for bold in (False, True):
            slides = slide(
                self.board, thing, self.region(), self.floor & ~self.loose | thing, room & ~self.loose, goal, bold
            )
            runs = _traced(self.board, slides, thing, goal)
            if runs and self._push(thing, runs):
                return True
        return False

    def shove(self, thing: int, to: int, way: int, room: int) -> bool:
        """Push a thing to a cell, and then one step this way, with whatever is in front of it."""
        if not self.bring(thing, to, room) or not self.region() & shifted(to, -way):
            return False
        self.step(shifted(to, -way), way)
        self.moved[-1] = thing, shifted(to, way), way
        return True

    def region(self) -> int:
        return self.board.flood(self.walker, self.floor & ~self.loose)

    def inputs(self) -> list[Input]:
        ways = (way for leg in self.legs for way in (*self.board.walk(*leg[:3]), *[leg.way] * leg.steps))
        return [_PRESS[self.board.ways[way]] for way in ways]

    def made(self, world: World, at_once: bool) -> Made:
        """With `at_once`, the world is put where it stands before the last step."""
        if not at_once:
            steps = self.inputs()
            return Made(steps, lambda: steps)
        board, last = self.board, self.legs[-1].way
        moves = [(self.start, shifted(self.walker, -last), last, "controlled")]
        for index, (start, end, way) in enumerate(self.moved, 1):
            moves.append((start, shifted(end, -last) if index == len(self.moved) else end, way, "pushable"))
        found = [
            (thing, end, way, trait)
            for start, end, way, trait in moves
            for thing in world.at(board.place(start).x, board.place(start).y)
            if trait in properties(world, thing).traits
        ]
        for thing, end, way, _ in found:
            world.put(thing, board.place(end))
            if rule_set(world).dialect.moved_things_turn:
                face(world, thing, FACINGS[board.ways[way]])
        return Made([_PRESS[board.ways[last]]], self.inputs)

    def _push(self, thing: int, runs: list[tuple[int, int]]) -> bool:
        trial, at = self.copy(), thing
        for way, steps in runs:
            behind = shifted(at, -way)
            if not trial.region() & behind:
                return False
            trial.step(behind, way, steps)
            left, at = at, shifted(at, way * steps)
            trial.loose = trial.loose & ~left | at
        self.walker, self.legs, self.loose = trial.walker, trial.legs, trial.loose
        self.moved.append((thing, at, runs[-1][0]))
        return True


Slides = list[dict[int, tuple[int, int]]]
"""For each number of turns, by way: where a run may begin, and where it may end."""


def slide(board: Bitboard, thing: int, region: int, floor: int, room: int, goals: int, bold: bool = True) -> Slides:
    """Where a thing can be pushed. It may end on `goals`, and passes only over `room`.

    To turn, the walker must get round it: by the corner, or if `bold` by some way that is yet to be found.
    """
    through, ends, stride = room & floor | thing, room | goals, board.stride
    starts = {way: thing for way in board.ways if shifted(thing, -way) & region}
    seen, slides = dict.fromkeys(board.ways, 0), Slides()
    while starts and len(slides) < _MOST_TURNS:
        runs: dict[int, tuple[int, int]] = {}
        slides.append(runs)
        following: dict[int, int] = {}
        for way, begun in starts.items():
            reached, front, fresh = 0, begun, (ends | thing) & ~seen[way]
            while front := (front << way if way > 0 else front >> -way) & fresh:
                reached |= front
                front &= through
            if reached:
                runs[way], seen[way] = (begun, reached), seen[way] | reached
                for turn in (stride, -stride) if way in (1, -1) else (1, -1):
                    behind = shifted(floor if bold else floor & shifted(floor, way), turn)
                    able = reached & through & behind
                    if able:
                        following[turn] = following.get(turn, 0) | able
        starts = following
    return slides


def reach(slides: Slides) -> int:
    cells = 0
    for runs in slides:
        for _, reached in runs.values():
            cells |= reached
    return cells


def _traced(board: Bitboard, slides: Slides, thing: int, goal: int) -> list[tuple[int, int]]:
    """Each run's way and length."""
    depth = next((at for at, runs in enumerate(slides) if any(ends & goal for _, ends in runs.values())), -1)
    found: list[tuple[int, int]] = []
    for runs in slides[depth::-1] if depth >= 0 else ():
        across = [
            way for way, (_, ends) in runs.items() if ends & goal and not (found and abs(way) == abs(found[-1][0]))
        ]
        if not across:
            return []
        way, steps = across[0], 1
        while not (start := shifted(goal, -way * steps)) & runs[way][0]:
            steps += 1
        found.append((way, steps))
        goal = start
    return found[::-1]


def nearest(board: Bitboard, cells: int, to: int) -> list[int]:
    return sorted(bits(cells), key=lambda cell: board.apart(cell, to))
