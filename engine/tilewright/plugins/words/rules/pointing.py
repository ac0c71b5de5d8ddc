"""A noun that points stands for what its own block points at."""

from collections.abc import Iterator, Mapping, Sequence

from tilewright.core.world import World
from tilewright.plugins.words.components import Word
from tilewright.plugins.words.language.grammar import Reading, Rule
from tilewright.plugins.words.language.meaning import Clause, Term
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.occupants import facing, noun_of
from tilewright.plugins.words.rules.properties import rule_set


def pointed_readings(world: World, reading: Reading, blocks: Mapping[int, Sequence[int]]) -> Iterator[Reading]:
    """`blocks` are those that point, by their places in the line. One that points at nothing makes no rule.

    As a subject, such a noun is the things in one cell. Anywhere else it is their kind.
    """
    rules = [reading.rule]
    for role, place in enumerate(reading.counted):
        if place in blocks:
            targets = [thing for block in blocks[place] for thing in _pointed_at(world, block)]
            rules = [_with(world, rule, role, len(reading.counted), target) for rule in rules for target in targets]
    return (reading._replace(rule=rule) for rule in dict.fromkeys(rules))


def _pointed_at(world: World, block: int) -> list[int]:
    """The things in the first cell that has any."""
    word = world.get(block, Word)
    area, sight = None if word.letter else world.word(word.text).points_at, Judge(world, rule_set(world)).sight
    if area is None:
        return []
    for cell in sight.cells(block, area, facing(world, block)):
        things = [thing for thing in sight.things(block, area, [cell], empties=False) if thing in world.places]
        if things:
            return things
    return []


def _with(world: World, rule: Rule, role: int, roles: int, target: int) -> Rule:
    """`role` counts the subject, each condition's noun, the verb, and last the predicate."""
    noun, pos = noun_of(world, target), world.place(target)
    if role == 0:
        here = () if rule.subject.negation else (Clause(Term(rule.subject.word), Term(f"{pos.x},{pos.y}")),)
        return rule._replace(subject=rule.subject._replace(word=noun), clauses=(*here, *rule.clauses))
    if role == roles - 1:
        return rule._replace(predicate=rule.predicate._replace(word=noun))
    clauses, index = list(rule.clauses), role - (roles - 2)  # the conditions with nouns are the last clauses
    clauses[index] = clauses[index]._replace(noun=clauses[index].noun._replace(word=noun))
    return rule._replace(clauses=tuple(clauses))
