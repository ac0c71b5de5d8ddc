"""What is asked of the shipped levels of Words."""

from collections import Counter
from functools import cache
from itertools import groupby

import pytest

from player import Player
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


def is_lesson(name):
    return Session(WORDS, name).level.about.startswith("New word")


def test_every_level_but_the_first_changes_a_rule_and_that_is_a_walk_to_the_right():
    assert [name for name in RULE_LEVELS if not played(name)[1]] == ["good-morning"]
    assert (RULE_LEVELS[0], Session(WORDS).level.solutions[0]) == ("good-morning", "right*8")


def test_each_world_develops_its_lessons_ends_on_a_puzzle_and_has_its_own_colours():
    worlds = [list(names) for world, names in groupby(RULE_LEVELS, chapters(WORDS).get) if "Sampler" not in world]
    lessons = ["".join("L" if is_lesson(name) else "." for name in names) for names in worlds]
    assert "LLLL" not in "".join(lessons)
    assert [kinds for kinds in lessons if kinds.endswith("L") or kinds.count(".") < 2] == []
    sceneries = [{Session(WORDS, name).setup.settings.scenery for name in names} for names in worlds]
    assert (max(map(len, sceneries)), len(set().union(*sceneries))) == (1, len(worlds))


def test_boards_come_in_many_sizes_and_most_spell_you():
    sessions = [Session(WORDS, name) for name in level_paths(WORDS)]
    assert max(Counter(one.setup.size for one in sessions).values()) <= len(sessions) / 5
    assert sum(not any("you" in rule for rule in one.level.rules) for one in sessions) >= len(sessions) / 2


def test_the_levels_for_two_are_for_two_at_one_keyboard():
    assert [name for name in RULE_LEVELS if Session(WORDS, name).setup.players == 2] == [
        *("after-you", "hold-the-door", "pass-it-on")
    ]
    player = Player.playing("words", "after-you")
    for key in ["w", "w", "d", "up", "right", "right", "up", "up", "s", "s", "d"]:
        player.keys(key).frames(2)
    assert player.reads("Solved!")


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
