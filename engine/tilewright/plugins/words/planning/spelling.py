"""Which sentences the blocks within reach could spell, and where."""

from collections.abc import Callable, Hashable, Iterator
from itertools import permutations, product

from tilewright.plugins.words.language.grammar import Rule
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK
from tilewright.plugins.words.planning.bitboard import bits, shifted
from tilewright.plugins.words.planning.routes import Route
from tilewright.plugins.words.planning.survey import Survey, wins

Sentence = tuple[str, str, str]
Places = list[tuple[int, int]]
"""For each way in which it can run, the cells where its middle word can stand."""

_MOST_TRIES = 5
_IN_ORDER = {("noun", "verb"), ("verb", "noun"), ("verb", "property")}


class Speller:
    def __init__(self, survey: Survey, language: Language) -> None:
        self._board, self._language, self._words = survey.board, language, language.vocabulary.words
        self._standing = {
            one.name.removeprefix(BLOCK): one.cells for one in survey.groups if one.name.startswith(BLOCK)
        }
        self._at = {cell: word for word, cells in self._standing.items() for cell in bits(cells)}
        self._blocks, self._axes = sum(self._at), (1, self._board.stride)
        self._movable: dict[str, list[tuple[int, int, int]]] = {}
        """By word, each block's cell, where it can go, and over which cells."""
        self._in_force: set[Rule] = set()
        self.in_use = 0
        """The blocks that are part of a sentence."""
        self._gaps: list[tuple[int, list[int], list[int]]] = []
        self._slots: list[tuple[int, list[int], list[int], int]] = []
        """Each block in a line, those before and after it, and the way that the line runs."""
        for way in self._axes if self._blocks else ():
            self._read_lines(way)

    def endings(self, cell: int, name: str) -> dict[int, Hashable]:
        """By the cells in which this block would make a new sentence, the rules that it would add."""
        added = ((gap, self._added(cell, name, before, after)) for gap, before, after in self._gaps)
        return {gap: rules for gap, rules in added if rules}

    def swaps(self, cell: int, name: str, reach: int) -> Iterator[tuple[int, int, Hashable]]:
        """Where this block could push another out of a line and take its place: from which cell, and which way."""
        for slot, before, after, axis in self._slots:
            across = self._board.stride if axis == 1 else 1
            ways = [way for way in (across, -across) if shifted(slot, -way) & reach and slot != cell]
            rules = self._added(cell, name, before, after) if ways else None
            if rules:
                yield from ((shifted(slot, -way), way, rules) for way in ways)

    def beginnings(self, cell: int, name: str, reach: int) -> Iterator[tuple[int, Hashable]]:
        """Cells in which this block would stand in its order beside another, which is no part of a sentence yet."""
        word = name.removeprefix(BLOCK)
        kind = self._words[word].kind if name.startswith(BLOCK) else ""
        for other, cells in self._standing.items():
            theirs, idle = self._words[other].kind, cells & ~self.in_use & ~cell
            for sign, pair in ((-1, (kind, theirs)), (1, (theirs, kind))):
                for way in self._axes if idle and pair in _IN_ORDER else ():
                    goals = shifted(idle, sign * way) & reach
                    if goals:
                        yield goals & -goals, ((word, other)[::-sign], way)

    def offer(self, cell: int, name: str, reach: int, room: int) -> None:
        if name.startswith(BLOCK):
            self._movable.setdefault(name.removeprefix(BLOCK), []).append((cell, reach, room))

    def sentences(self) -> Iterator[tuple[Sentence, float, Places]]:
        """The three-word sentences that take two or three blocks to be moved, each with how long to put it off."""
        if sum(map(len, self._movable.values())) < 2:
            return
        able = dict(self._standing)
        for word, blocks in self._movable.items():
            for _, reach, _ in blocks:
                able[word] |= reach
        kinds = {
            kind: [word for word in able if self._words[word].kind == kind] for kind in ("noun", "verb", "property")
        }
        for sentence in product(kinds["noun"], kinds["verb"], kinds["noun"] + kinds["property"]):
            first, middle, last = sentence
            if sum(word in self._movable for word in sentence) < 2 or (
                first == last and self._standing[first].bit_count() < 2
            ):
                continue
            places = [
                (way, cells) for way in self._axes if (cells := able[first] << way & able[middle] & able[last] >> way)
            ]
            if places and {one.rule for one in self._language.read(sentence)} - self._in_force:
                meaning = self._words[last]
                yield sentence, -0.5 if any(map(wins, meaning.reactions)) else 0, places

    def spell(self, new_route: Callable[[], Route], sentence: Sentence, places: Places) -> Route | None:
        """Where the fewest blocks have to move, and then the least far."""
        jobs = [self._job(sentence, way, cell) for way, cells in places for cell in self._likely(sentence, way, cells)]
        for _, moves in sorted(filter(None, jobs), key=lambda job: job[0])[:_MOST_TRIES]:
            for order in list(permutations(moves))[:3]:
                route = new_route()
                if all(route.bring(*move) for move in order):
                    return route
        return None

    def _added(self, cell: int, name: str, before: list[int], after: list[int]) -> frozenset[Rule]:
        """The new rules, if the block in this cell stood between those."""
        if cell in before or cell in after or not name.startswith(BLOCK):
            return frozenset()
        line = *map(self._at.__getitem__, before), name.removeprefix(BLOCK), *map(self._at.__getitem__, after)
        readings = self._language.read(line)
        return frozenset([one.rule for one in readings]) - self._in_force if readings else frozenset()

    def _likely(self, sentence: Sentence, way: int, cells: int) -> Iterator[int]:
        first, middle, last = (self._standing[word] for word in sentence)
        anchored = cells & (first << way | middle | last >> way)
        return bits(anchored or cells & self._board.beside(self._board.beside(first | middle | last)) or cells & -cells)

    def _job(self, sentence: Sentence, way: int, middle: int) -> tuple[int, list[tuple[int, int, int]]] | None:
        slots = middle >> way, middle, middle << way
        used = sum(slot for slot, word in zip(slots, sentence, strict=True) if self._at.get(slot) == word)
        length, moves = 0, []
        for slot, word in zip(slots, sentence, strict=True):
            if self._at.get(slot) != word:
                able = [
                    (self._board.apart(cell, slot), cell, room)
                    for cell, reach, room in self._movable.get(word, ())
                    if reach & slot and not cell & used
                ]
                if not able:
                    return None
                far, cell, room = min(able)
                used, length = used | cell, length + far + 8
                moves.append((cell, slot, room))
        return (length, moves) if moves else None

    def _read_lines(self, way: int) -> None:
        """Notes the sentences, and each empty cell that would join two or more blocks."""
        blocks = self._blocks
        for start in bits(blocks & blocks >> way & blocks >> 2 * way & ~(blocks << way)):
            line = [start, *self._run(start, way)]
            self._slots += [(cell, line[:at], line[at + 1 :], way) for at, cell in enumerate(line)]
            for reading in self._language.read(tuple([self._at[cell] for cell in line])):
                self._in_force.add(reading.rule)
                for place in reading.places:
                    self.in_use |= line[place]
        before, after = blocks << way, blocks >> way
        for gap in bits(
            (before & after | before & before << way | after & after >> way) & ~blocks & self._board.inside
        ):
            self._gaps.append((gap, self._run(gap, -way)[::-1], self._run(gap, way)))

    def _run(self, cell: int, way: int) -> list[int]:
        cells = []
        while (cell := shifted(cell, way)) & self._blocks:
            cells.append(cell)
        return cells
