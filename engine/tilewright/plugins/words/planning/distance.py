"""How far a word game looks from a win."""

from functools import lru_cache
from math import inf

from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.planning.bitboard import Bitboard, bits, shifted
from tilewright.plugins.words.planning.survey import Group, Survey, survey_of, wins

LARGEST_BOARD = 10_000
"""In cells. On a larger one, a survey costs more than it saves."""

_FAR, _CELLS_A_BARRIER = 12, 4


def words_distance(world: World) -> float:
    """For `Game.distance`: the pushes that would fill every goal; or else what stands between the player and a win."""
    if world.width * world.height > LARGEST_BOARD:
        return 0
    survey = survey_of(world)
    if not survey.walkers:
        return 2 * _FAR
    cargo = cargo_of(survey)
    if cargo:
        return cargo.distance(cargo.cells)
    board, (_, walker), words = survey.board, survey.walkers[0], survey.rules.vocabulary.words
    ground, free = survey.ground(walker), survey.free(walker)
    region = board.flood(sum({cell for cell, _ in survey.walkers}), free)
    blocks = [group for group in survey.groups if group.name.startswith(BLOCK)]
    winning = sum({one.cells for one in blocks if any(map(wins, words[one.name.removeprefix(BLOCK)].reactions))})
    near = board.beside(board.flood(region, free | ground.pushes))
    everywhere = sum({cell for one in blocks for cell in bits(one.cells)})
    cut_off = (everywhere & ~near).bit_count() / max(1, everywhere.bit_count())
    spelling = _scatter(survey, winning) / _CELLS_A_BARRIER
    room = free | ground.pushes
    spelling += not any(winning & shifted(region, way) & shifted(room, -way) for way in board.ways)
    to_spell = 1 + spelling + _barriers(board, region, free, winning) + bool(ground.wins)
    return min(_barriers(board, region, free, ground.wins), to_spell) + 3 * cut_off


class Cargo:
    """Things that must all come to their goals. What stops them is taken to stay."""

    def __init__(self, survey: Survey, group: Group) -> None:
        ground = survey.ground(group)
        self.cells, self.name, self._board = group.cells, group.name, survey.board
        self.goals, self.room = ground.goals, survey.board.inside & ~ground.stops

    def distance(self, cells: int) -> float:
        return _to_fill(self._board, self.goals, self.room, cells)


def cargo_of(survey: Survey) -> Cargo | None:
    """The things to be pushed onto goals. This is worked out only where no block could change the rules."""
    if "all_touch" not in survey.rules.triggers or any(one.name.startswith((BLOCK, LETTER)) for one in survey.groups):
        return None
    found = [one for one in survey.groups if "pushable" in one.kind.held.traits and survey.ground(one).goals]
    return Cargo(survey, found[0]) if len(found) == 1 else None


def _scatter(survey: Survey, winning: int) -> int:
    """The cells by which a noun, a verb and one of these blocks miss standing in a row."""
    board, words, found = survey.board, survey.rules.vocabulary.words, {"noun": 0, "verb": 0}
    for group in survey.groups:
        if group.name.startswith(BLOCK) and (kind := words[group.name.removeprefix(BLOCK)].kind) in found:
            found[kind] |= group.cells
    nouns, verbs, lasts = (
        [divmod(bit.bit_length() - 1, board.stride) for bit in bits(cells)] for cells in (*found.values(), winning)
    )
    return min(
        (
            min(abs(a - y + dy) + abs(b - x + dx) for a, b in nouns)
            + min(abs(a - y - dy) + abs(b - x - dx) for a, b in lasts)
            for y, x in (verbs if nouns and lasts else ())
            for dy, dx in ((0, 1), (1, 0))
        ),
        default=0,
    )


def _barriers(board: Bitboard, region: int, free: int, goals: int) -> int:
    for crossed in range(_FAR if goals else 0):
        region = region | board.beside(region)
        if region & goals:
            return crossed
        region = board.flood(region, free)
    return _FAR


@lru_cache(maxsize=2**16)
def _to_fill(board: Bitboard, goals: int, floor: int, cargo: int) -> float:
    """The nearest pairs first. With cargo to spare, one that is stuck is no dead end."""
    tables, own = _pushes_to(board, goals, floor), [*bits(cargo)]
    if sum(cell in tables and not _is_jammed(board, cell, cargo, goals, floor) for cell in own) < goals.bit_count():
        return inf
    total, taken, used = 0, 0, 0
    pairs = [(pushes, goal, cell) for cell in own for pushes, goal in tables.get(cell, ())]
    for pushes, goal, cell in sorted(pairs):
        if not goal & taken and not cell & used:
            total, taken, used = total + pushes, taken | goal, used | cell
    return total + _FAR * (goals & ~taken).bit_count()


def _is_jammed(board: Bitboard, cell: int, cargo: int, goals: int, floor: int) -> bool:
    """Off a goal, in a square of four that holds nothing but walls and cargo."""
    open_ = floor & ~cargo
    squares = ((across, down) for across in (1, -1) for down in (board.stride, -board.stride))
    return not cell & goals and any(
        not (shifted(cell, across) | shifted(cell, down) | shifted(cell, across + down)) & open_
        for across, down in squares
    )


@lru_cache(maxsize=64)
def _pushes_to(board: Bitboard, goals: int, floor: int) -> dict[int, list[tuple[int, int]]]:
    """For each cell from which a thing can be pushed to a goal at all: the pushes to each."""
    tables: dict[int, list[tuple[int, int]]] = {}
    for goal in bits(goals):
        ring = seen = goal
        pushes = 0
        while ring:
            for cell in bits(ring):
                tables.setdefault(cell, []).append((pushes, goal))
            ring, pushes = (
                sum(
                    {
                        bit
                        for way in board.ways
                        for bit in bits(shifted(ring, -way) & floor & shifted(floor, way) & ~seen)
                    }
                ),
                pushes + 1,
            )
            seen |= ring
    return tables
