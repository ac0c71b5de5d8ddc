"""Runs what words do: their traits and their reactions."""

from collections.abc import Collection, Sequence

from tilewright.core.schedule import System
from tilewright.core.world import World
from tilewright.plugins.bodies.physics import PhysicsSettings
from tilewright.plugins.words.language.meaning import JUDGING_PRIORITY, Reaction
from tilewright.plugins.words.language.rule_set import RuleSet
from tilewright.plugins.words.rules.aftermath import run_destruction_reactions
from tilewright.plugins.words.rules.contacts import Contacts
from tilewright.plugins.words.rules.matching import Beat, match
from tilewright.plugins.words.rules.occupants import (
    in_board_order,
)
from tilewright.plugins.words.rules.properties import all_with_trait, rule_set
from tilewright.plugins.words.rules.reading import read_rules
from tilewright.plugins.words.rules.things import fire

GRID_TRAITS = ("teleporting", "falling")
"""The functions of these traits move things by whole cells, which is wrong for free bodies."""


def use_traits(world: World) -> None:
    """Run each registered trait's function on the things that have it."""
    run_traits(world, GRID_TRAITS if isinstance(world.settings, PhysicsSettings) else ())


def run_traits(world: World, but: Collection[str]) -> None:
    for trait in sorted(rule_set(world).words_with):
        if trait not in but:
            run_trait(world, trait)


def run_trait(world: World, trait: str) -> None:
    rules = rule_set(world)
    entry = rules.vocabulary.traits.get(trait)
    if trait not in rules.words_with or not entry or not entry.function:
        return
    things = [thing for thing in all_with_trait(world, trait) if thing >= 0 or entry.native]
    if things:
        entry.function(world, in_board_order(world, things))


class Reactions:
    """The system that `reactions` makes."""

    __name__ = "react"

    def __init__(self, contacts: Contacts) -> None:
        self._contacts = contacts

    def __call__(self, world: World) -> None:
        run_early_reactions(world, self._contacts)
        for judging in (False, True):
            run_reactions(world, self._contacts, judging)
            read_rules(world)


def reactions(contacts: Contacts) -> System:
    """The system that runs the words' reactions on these contacts, and leaves the rules up to date.

    Those of one priority are all matched, then all applied. The sentences are read again before the win is judged.
    """
    return Reactions(contacts)


def run_reactions(world: World, contacts: Contacts, judging: bool) -> None:
    rules = rule_set(world)
    if not judging:
        run_destruction_reactions(world)
        if rules.period > 1:
            world.set(Beat((world[Beat].ticks + 1) % rules.period))
    for group in rules.rounds:
        if (group[0].priority >= JUDGING_PRIORITY) == judging:
            _run_round(world, rules, group, contacts)


def run_early_reactions(world: World, contacts: Contacts) -> None:
    rules = rule_set(world)
    for group in rules.early_rounds:
        _run_round(world, rules, group, contacts)


def _run_round(world: World, rules: RuleSet, group: Sequence[Reaction], contacts: Contacts) -> None:
    firings = match(world, rules, group, contacts)
    if firings:
        for reaction, firing in firings:
            fire(world, reaction, firing)
        run_destruction_reactions(world)
