"""Finds the sentences that the blocks on the board spell."""

import math
from collections import Counter
from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from tilewright.core.errors import RunawayError
from tilewright.core.world import World
from tilewright.plugins.words.language.grammar import Reading, Rule
from tilewright.plugins.words.language.language import Language, SpeltRules
from tilewright.plugins.words.language.meaning import BLOCK, LETTER
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.pointing import pointed_readings

MOST_READINGS = 4096
"""The most readings of one line. Blocks that share a cell each give a reading of their own."""

Cell = tuple[int, int]
Texts = dict[Cell, dict[str, list[int]]]
"""For each cell, its things by what they say."""


class Token(NamedTuple):
    """A word on the board."""

    word: str
    cell: Cell
    length: int
    things: tuple[int, ...]
    ways: int
    """The choices of blocks that spell it there."""


Found = tuple[tuple[Token, ...], Reading]
"""A rule, and the line that it was read in."""


def spelt_rules(world: World) -> SpeltRules:
    return _read(world)[0]


def block_states(world: World) -> dict[int, Literal["lit", "struck"]]:
    """The blocks that are part of a sentence: lit if any such sentence holds, else struck."""
    (spelt, readings), states = _read(world), dict[int, Literal["lit", "struck"]]()
    rules = world.resource(Language).rule_set(spelt)
    for line, reading in readings:
        overruled = rules.overruled(reading.rule)
        for block in (block for place in reading.places for block in line[place].things):
            if (world.name(block) or "").startswith((BLOCK, LETTER)):
                states[block] = states.get(block, "struck") if overruled else "lit"
    return states


def _read(world: World) -> tuple[SpeltRules, list[Found]]:
    """From the blocks alone at first. Things that those rules make `legible` then join in, until no more do."""
    language, words, letters, joined = world.resource(Language), Texts(), Texts(), set[int]()
    for name in world.names():
        if name.startswith((BLOCK, LETTER)):
            _note(world, words if name.startswith(BLOCK) else letters, name.partition(":")[2], world.all_named(name))
    with_things = False
    while True:
        lines = [line for way in ((1, 0), (0, 1)) for line in _lines(_tokens(language, words, letters, *way), *way)]
        readings = [(line, one) for line in lines for one in language.read(tuple([token.word for token in line]))]
        if language.may_point:
            readings, with_things = _with_pointing(world, language, readings), True
        spelt = (
            _counted(readings)
            if language.dialect.rules_add_up
            else SpeltRules(frozenset([one.rule for _, one in readings]))
        )
        rules = language.rule_set(spelt)
        judge, legible = Judge(world, rules), rules.words_with.get("legible", ())
        with_things |= bool(legible)
        more = {
            thing
            for word in legible
            for thing in judge.candidates(word)
            if thing not in joined and _is_noun(language, world.name(thing) or "") and judge.has(thing, word)
        }
        if not more:
            return SpeltRules(spelt.spelt, spelt.repeats, with_things), readings
        joined |= more
        for thing in more:
            _note(world, words, world.name(thing) or "", [thing])


def _with_pointing(world: World, language: Language, readings: list[Found]) -> list[Found]:
    words = language.vocabulary.words
    return [
        (line, pointed)
        for line, reading in readings
        for pointed in pointed_readings(
            world, reading, {place: token.things for place, token in enumerate(line) if words[token.word].points_at}
        )
    ]


def _is_noun(language: Language, name: str) -> bool:
    return name in language.vocabulary.words and language.vocabulary.is_ordinary(name)


def _note(world: World, texts: Texts, text: str, things: Iterable[int]) -> None:
    for thing in things:
        pos = world.place(thing)
        texts.setdefault((pos.x, pos.y), {}).setdefault(text, []).append(thing)


def _counted(readings: list[Found]) -> SpeltRules:
    times = Counter[Rule]()
    for rule, tokens in {(one.rule, tuple([line[place] for place in one.counted])) for line, one in readings}:
        times[rule] += math.prod([token.ways for token in tokens])
    return SpeltRules(frozenset(times), frozenset((rule, min(n, 2**31)) for rule, n in times.items() if n > 1))


def _tokens(language: Language, words: Texts, letters: Texts, dx: int, dy: int) -> dict[Cell, list[Token]]:
    """By the cell in which they begin. Two or more letter blocks that spell a word are that word."""
    tokens = {
        (x, y): [Token(word, (x, y), 1, tuple(things), len(things)) for word, things in here.items()]
        for (x, y), here in words.items()
        if letters or (x + dx, y + dy) in words or (x - dx, y - dy) in words
    }
    for x, y in letters:
        begun = [Token("", (x, y), 0, (), 1)]
        while begun := [
            Token(so_far.word + text, (x, y), so_far.length + 1, (*so_far.things, *things), so_far.ways * len(things))
            for so_far in begun
            for text, things in letters.get((x + so_far.length * dx, y + so_far.length * dy), {}).items()
            if so_far.word + text in language.beginnings
        ]:
            _check_readings(len(begun), x, y)
            for token in begun:
                if token.length > 1 and token.word in language.spellable:
                    tokens.setdefault((x, y), []).append(token)
    return tokens


def _lines(tokens: dict[Cell, list[Token]], dx: int, dy: int) -> Iterator[tuple[Token, ...]]:
    """Every unbroken run of three or more words, once for each choice among those that share a cell."""
    ends = {(x + token.length * dx, y + token.length * dy) for (x, y), here in tokens.items() for token in here}
    for start in tokens.keys() - ends:
        line: list[Token] = []
        untried, count = [(0, token) for token in tokens[start]], 0
        while untried:
            depth, token = untried.pop()
            line[depth:] = [token]
            following = tokens.get((token.cell[0] + token.length * dx, token.cell[1] + token.length * dy))
            if following:
                untried += [(depth + 1, one) for one in following]
            elif depth > 1:
                count = count + 1
                _check_readings(count, *start)
                yield tuple(line)


def _check_readings(count: int, x: int, y: int) -> None:
    if count > MOST_READINGS:
        raise RunawayError(
            f"row {y + 1}, column {x + 1}: stacked blocks give this line more than the limit of "
            f"{MOST_READINGS} readings"
        )
