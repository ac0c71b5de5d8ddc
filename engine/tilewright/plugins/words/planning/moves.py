"""The whole moves of a word game: walk up to a thing, push it once or all the way somewhere, or spell a sentence."""

from collections.abc import Callable, Hashable, Iterator
from functools import partial
from itertools import islice
from math import inf
from random import Random

from tilewright.core.components import FACINGS
from tilewright.core.input import WAIT, Input, as_player
from tilewright.core.plans import Made, Plan, Work
from tilewright.core.world import World
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.planning.bitboard import bits, shifted
from tilewright.plugins.words.planning.distance import LARGEST_BOARD, Cargo, cargo_of
from tilewright.plugins.words.planning.haulage import Yard, haul
from tilewright.plugins.words.planning.routes import Route, nearest, reach, slide
from tilewright.plugins.words.planning.spelling import Speller
from tilewright.plugins.words.planning.survey import Group, Survey, survey_of

_MOST_WALKERS, _MOST_OF_A_KIND = 2, 4

_NOW, _SOON, _LATER = -1, 0, 2


def words_moves(world: World) -> Iterator[Plan]:
    """For `Game.moves`. They follow from what the rules in force make of each thing, whatever its words are called."""
    survey = survey_of(world) if world.width * world.height <= LARGEST_BOARD else None
    if not survey or not survey.is_still:
        where = survey and sum({cell for cell, _ in survey.walkers})
        yield from (Plan.of([Input.press(way)], (where, way)) for way in FACINGS)
        yield Plan.of([WAIT], (where, "wait"))
    else:  # so that a board with nothing to do is not taken for one whose steps are all listed
        yield Plan.of([WAIT], "wait")._replace(outcome="wait")
    players = world.resource(Language).needs.players
    for player in range(2, players + 1):
        yield from (Plan.of([as_player(player, Input.press(way))], (player, way)) for way in FACINGS)
    if survey and players == 1:
        for cell, group in _leaders(survey):
            yield from _Walker(survey, world.resource(Language), cell, group).plans()


def _leaders(survey: Survey) -> list[tuple[int, Group]]:
    """Among many controlled things, the one nearest to a win, and those nearest to something to push."""
    if len(survey.walkers) <= 2:
        return survey.walkers
    board, groups = survey.board, dict(survey.walkers)
    group = survey.walkers[0][1]
    ground, free = survey.ground(group), survey.free(group)
    everyone, chosen = sum(groups), dict[int, Group]()
    for ring, most in ((ground.wins, 1), (ground.pushes & ~everyone, _MOST_WALKERS)):
        while (wider := ring | (board.beside(ring) & (free | everyone))) != ring and not wider & everyone:
            ring = wider
        chosen |= {cell: groups[cell] for cell in islice(bits(wider & everyone), most)}
    return [*chosen.items()]


class _Walker:
    def __init__(self, survey: Survey, language: Language, cell: int, group: Group) -> None:
        self._survey, self._language, self._board, self._at_once = survey, language, survey.board, survey.is_still
        self._cell, self._ground = cell, survey.ground(group)
        self._floor = self._board.inside & ~(self._ground.stops | self._ground.events) | cell
        self._loose = self._ground.pushes & ~cell
        self._region = self._board.flood(cell, self._floor & ~self._loose)
        self._cargo = cargo_of(survey)
        marks = {one.name: hash((one.name, hex(one.cells))) for one in survey.groups if one is not group}
        total = sum(marks.values()) + hash(group.name)
        self._others = {one.name: (one.name, total - marks.get(one.name, 0)) for one in survey.groups}
        """By name, a number for how all else stands."""

    def plans(self) -> Iterator[Plan]:
        survey, near = self._survey, self._board.beside(self._region)
        speller = Speller(survey, self._language)
        cargo = self._cargo
        if (
            cargo
            and self._at_once
            and self._loose == cargo.cells
            and cargo.cells.bit_count() == cargo.goals.bit_count()
        ):
            yard = Yard(self._board, self._floor, cargo.room)
            yield Plan.searching((cargo.room, cargo.goals), partial(self._haul, yard, cargo))
        yield from self._touches(near)
        things = [(cell, group) for group in survey.groups for cell in bits(group.cells & self._loose & near)]
        rooms = {group.kind: survey.free(group) | self._cell for _, group in things}
        for cell, group in things:
            yield from self._single_pushes(cell, group, speller)
        for cell, group in things:
            if not cell & speller.in_use:
                yield from self._deliveries(cell, group, rooms[group.kind], speller)
        for sentence, effort, places in speller.sentences():
            yield Plan(sentence, effort, partial(self._make, partial(speller.spell, self._route, sentence, places)))

    def _touches(self, near: int) -> Iterator[Plan]:
        ground = self._ground
        for group in self._survey.groups:
            targets = group.cells & near & ground.events & ~ground.stops & ~self._loose & ~self._cell
            if targets:
                for target in nearest(self._board, targets, self._cell)[:_MOST_OF_A_KIND]:
                    way = next(way for way in self._board.ways if shifted(target, -way) & self._region)
                    effort = _NOW if target & ground.wins else _LATER
                    yield Plan(("touch", group.name), effort, partial(self._step, shifted(target, -way), way))

    def _single_pushes(self, cell: int, group: Group, speller: Speller) -> Iterator[Plan]:
        stops = self._survey.ground(group).stops | ~self._board.inside
        for way in self._board.ways:
            behind = shifted(cell, -way)
            if behind & self._region:
                row = end = cell
                while (end := shifted(end, way)) & self._loose:
                    row |= end
                if not end or end & stops:
                    continue
                cargo = self._cargo
                distance = (
                    cargo.distance(cargo.cells & ~row | shifted(row, way)) if cargo and row & cargo.cells else None
                )
                if distance != inf:
                    effort = _SOON if row & speller.in_use else _LATER
                    outcome = (
                        (self._others[group.name], group.cells ^ cell | end, cell)
                        if self._at_once and row == cell
                        else None
                    )
                    yield Plan((group.name, cell, way), effort, partial(self._step, behind, way), distance, outcome)

    def _deliveries(self, cell: int, group: Group, room: int, speller: Speller) -> Iterator[Plan]:
        """To where something would happen to it, or it would end a sentence."""
        ground = self._survey.ground(group)
        events = (ground.events | ground.goals) & ~ground.stops & ~self._loose
        is_block = group.name.startswith((BLOCK, LETTER))
        endings = speller.endings(cell, group.name) if is_block else {}
        if not events and not is_block:
            return
        spelling = sum(endings)
        room &= ~spelling
        floor = self._floor & ~self._loose | cell
        cells = reach(slide(self._board, cell, self._region, floor, room & ~self._loose, events | spelling))
        if is_block:
            speller.offer(cell, group.name, cells, room)
            for start, way, rules in speller.swaps(cell, group.name, cells & ~spelling):
                if shifted(start, -way) & floor and shifted(start, 2 * way) & self._board.inside & ~ground.stops:
                    yield Plan(rules, _SOON, partial(self._make, partial(self._shove, cell, start, way, room)))
        targets: list[tuple[int, Hashable]] = [(goal, rules) for goal, rules in endings.items() if goal & cells]
        targets += speller.beginnings(cell, group.name, cells & ~spelling)
        for other in self._survey.groups if events & cells else ():
            goals = nearest(self._board, other.cells & events & cells, cell)[:_MOST_OF_A_KIND]
            targets += [(goal, ("bring", group.name, other.name, goal)) for goal in goals]
        for goal, aim in targets:
            cargo = self._cargo
            distance = cargo.distance(cargo.cells & ~cell | goal) if cargo and cell & cargo.cells else None
            if distance != inf:
                effort = _LATER if is_block and not goal & spelling else _SOON
                yield Plan(aim, effort, partial(self._make, partial(self._bring, cell, goal, room)), distance)

    def _haul(self, yard: Yard, cargo: Cargo, dice: Random) -> Work:
        pushes = yield from haul(yard, self._cell, cargo.cells, cargo.goals, dice)
        if pushes is None:
            return None
        route = self._route()
        for cell, way in pushes:
            route.step(shifted(cell, -way), way)
            route.loose = route.loose ^ cell | shifted(cell, way)
        return route.inputs()

    def _route(self) -> Route:
        return Route(self._board, self._cell, self._floor, self._loose)

    def _bring(self, cell: int, goal: int, room: int) -> Route | None:
        route = self._route()
        return route if route.bring(cell, goal, room) else None

    def _shove(self, cell: int, to: int, way: int, room: int) -> Route | None:
        route = self._route()
        return route if route.shove(cell, to, way, room) else None

    def _step(self, cell: int, way: int, world: World) -> Made:
        return self._route().step(cell, way).made(world, self._at_once)

    def _make(self, find: Callable[[], Route | None], world: World) -> Made | None:
        route = find()
        return route.made(world, self._at_once) if route else None
