"""Finds the sentences that the word blocks on the board spell."""

import math
from collections.abc import Iterator
from itertools import product
from typing import Literal

from tilewright.core.world import World
from tilewright.errors import RunawayError
from tilewright.words.grammar import Rule
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import BLOCK

MOST_READINGS = 4096
"""Of one line, in which blocks that share a cell each give a reading of their own."""

Line = list[dict[str, list[int]]]
"""For each cell, its blocks by word."""


def spelt_rules(world: World) -> frozenset[Rule]:
    read = world.resource(Language).read
    return frozenset(rule for line in _lines(world) for words in product(*line) for rule, _ in read(words))


def block_states(world: World) -> dict[int, Literal["lit", "struck"]]:
    """The blocks that are part of a sentence: lit if any such sentence holds, else struck."""
    rules_now, states = world.resource(Language).rule_set(spelt_rules(world)), dict[int, Literal["lit", "struck"]]()
    for line in _lines(world):
        for words in product(*line):
            for rule, places in world.resource(Language).read(words):
                overruled = rules_now.overruled(rule)
                for block in (block for place in places for block in line[place][words[place]]):
                    states[block] = states.get(block, "struck") if overruled else "lit"
    return states


def _lines(world: World) -> Iterator[Line]:
    """Every unbroken row or column of three or more blocks."""
    cells: dict[tuple[int, int], dict[str, list[int]]] = {}
    for name in world.names():
        if name.startswith(BLOCK):
            for block in world.all_named(name):
                pos = world.place(block)
                cells.setdefault((pos.x, pos.y), {}).setdefault(name[len(BLOCK) :], []).append(block)
    for x, y in cells:
        for dx, dy in ((1, 0), (0, 1)):
            if (x + dx, y + dy) in cells and (x + 2 * dx, y + 2 * dy) in cells and (x - dx, y - dy) not in cells:
                line: Line = []
                while blocks := cells.get((x + len(line) * dx, y + len(line) * dy)):
                    line.append(blocks)
                if math.prod(map(len, line)) > MOST_READINGS:
                    raise RunawayError(
                        f"row {y + 1}, column {x + 1}: stacked blocks give this line more than the limit of "
                        f"{MOST_READINGS} readings"
                    )
                yield line
