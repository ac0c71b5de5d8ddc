"""What is asked of the shipped levels of Words."""

from functools import cache

import pytest

from tilewright import Session
from tilewright.core.script import inputs
from tilewright.plugins.words.language.pack import own_packs
from tilewright.search.lesson import lacking, within
from tilewright.search.search import Solver
from tilewright.session.catalog import chapters, find_game, level_paths

WORDS = find_game("words")
RULE_LEVELS = [name for name, chapter in chapters(WORDS).items() if chapter != "The warehouse"]
FOR_BODIES = {"bouncy", "ice", "sticky", "heavy", "fast", "shoot"}


def finish(search):
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


@cache
def played(name):
    """The moves of its stored solution, how many of them change the rules, and every word that is ever in force."""
    session, changes = Session(WORDS, name), 0
    rules = session.game.rules(session.world)
    said = set(rules)
    for given in inputs(session.parse(session.level.solutions[0])):
        session.step(given)
        changes += rules != (rules := session.game.rules(session.world))
        said.update(rules)
    assert session.status == "won"
    return session.tick, changes, {word for rule in said for word in rule.split()}


def test_every_level_is_in_a_chapter():
    assert list(level_paths(WORDS)) == list(chapters(WORDS))


def test_sixty_change_a_rule_twenty_are_long_and_twenty_change_the_rules_four_times():
    assert [name for name in RULE_LEVELS if not played(name)[1]] == ["good-morning"]
    assert len(RULE_LEVELS) > 60
    assert sum(played(name)[0] >= 40 for name in RULE_LEVELS) >= 20
    assert sum(played(name)[1] >= 4 for name in RULE_LEVELS) >= 20


def test_every_word_that_works_on_a_grid_is_used_by_some_level():
    words = {word: entry for pack in own_packs() for word, entry in pack.definitions.items() if entry.about}
    assert words.keys() - FOR_BODIES - {"and"} - {word for name in RULE_LEVELS for word in played(name)[2]} == set()


@pytest.mark.parametrize("name", RULE_LEVELS)
@pytest.mark.slow
def test_it_has_hints_and_provably_cannot_be_won_without_what_it_needs(name):
    setup = Session(WORDS, name).setup
    assert setup.level.needs
    assert setup.level.hints
    for need in setup.level.needs:
        assert finish(within(Solver(lacking(setup, need)), 20_000)).verdict == "unsolvable", need
