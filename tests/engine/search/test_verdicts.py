"""The solver's verdicts, held against plain trial of every short script on a real session."""

import json
import random
from dataclasses import replace

import pytest

from puzzles import level, puzzle
from terminal import tilewright
from tilewright import Game, Session
from tilewright.components import Moves, Outcome
from tilewright.core.errors import RunawayError
from tilewright.core.input import WAIT, Input
from tilewright.plugins.words.language.pack import own_packs
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.search.lesson import within
from tilewright.search.search import Solver
from tilewright.session.playback import Playback
from tilewright.words import condition
from toys import LAMPS, showdown

STEPS = [WAIT, *map(Input.press, ("left", "right", "up", "down"))]
DEPTH = 3
WORDS = Vocabulary(own_packs()).words
NOUNS = ["lele", "rock", "flag"]
PROPERTIES = [word for word, meaning in WORDS.items() if meaning.kind == "property"]
USABLE = [word for word, meaning in WORDS.items() if meaning.kind != "noun" or meaning.covers or word == "text"]
IDLE_WORD = level(
    "lele rock flag / # # # / rock IS PHANTOM", "lele is you, flag is win, idle rock is word, wall and rock is stop"
)
GAMBLE = {
    "kind": "property",
    "reactions": [
        {"on": "touch", "other": "you", "chance": 0.5, "priority": 1, "do": [{"effect": "spawn", "noun": "flag"}]},
        {"on": "touch", "other": "you", "priority": 2, "do": [{"effect": "destroy"}]},
    ],
}


def solved(session, **options):
    search = within(Solver(session, **options), 3000)
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


def shortest_win_by_trial(session, depth):
    """It tells no two states apart, and so cannot take two for one."""
    sessions = [session]
    for length in range(depth + 1):
        if any(one.status == "won" for one in sessions):
            return length
        playing = [one for one in sessions if one.status == "playing" and length < depth]
        sessions = [twin for one in playing for step in STEPS if (twin := after(one, step))]
    return None


def after(session, step):
    twin = session.fork()
    try:
        twin.step(step)
    except RunawayError:
        return None
    return twin


def sentence_with(word, dice):
    meaning, noun, other = WORDS[word], dice.choice(NOUNS), dice.choice(NOUNS)
    # The last three reach furthest into what a state is: the rules in force, who is controlled, and the win.
    quality = dice.choice([*PROPERTIES, *["word", "you", "win"] * 12])
    argument = dice.choice(PROPERTIES) if meaning.takes == ("property",) else other
    return {
        "property": f"{dice.choice(['', '', 'idle ', 'lonely '])}{noun} is {word}",
        "prefix": f"{word} {noun} is {quality}",
        "condition": f"{noun} {word} {argument} is {quality}",
        "verb": f"{noun} {word} {argument}",
        "noun": f"{word} is {quality}",
        "and": f"{noun} {word} {other} is {quality}",
        "not": f"{noun} is {word} {quality}",
    }[meaning.kind]


def level_with(word, dialect, dice):
    """A corridor with the word in force, over a sentence that a thing completes if it can be read as a word."""
    sentence = sentence_with(word, dice)
    corridor = ["lele", dice.choice(["rock", "rock", "."]), dice.choice(["flag", "flag", "rock+flag", "."])]
    reader = next((noun for noun in sentence.split() if noun in NOUNS), "rock")
    blocks = f"{reader} IS {dice.choice(['PHANTOM', 'PUSH', 'WIN', 'WEAK'])}"
    between = dice.choice(["# # #", "# # #", "# . #"])
    rules = f"lele is you, flag is win, wall is stop, rock is {dice.choice(['stop', 'stop', 'push'])}, {sentence}"
    return level(f"{' '.join(corridor)} / {between} / {blocks}", rules, settings={"dialect": dialect})


def check_against_trial(word, dialect, seeds):
    for seed in seeds:
        document = level_with(word, dialect, random.Random(f"{word} {seed}"))
        session = Session("words", document)
        fewest, result = shortest_win_by_trial(session, DEPTH), solved(session, shortest=True)
        found = len(result.steps) if result.verdict == "solved" and len(result.steps) <= DEPTH else None
        assert found == fewest, document


@pytest.mark.slow
@pytest.mark.parametrize("dialect", ["standard", "baba"])
@pytest.mark.parametrize("word", USABLE)
def test_with_every_shipped_word_the_solver_finds_just_the_wins_that_trial_does(word, dialect):
    check_against_trial(word, dialect, range(8))


@pytest.mark.parametrize("dialect", ["standard", "baba"])
@pytest.mark.parametrize("word", ["word", "idle"])
def test_so_it_does_with_the_words_that_change_how_rules_are_read(word, dialect):
    check_against_trial(word, dialect, range(8, 24))


def test_a_wait_that_changes_only_the_rules_in_force_changes_the_hash_and_can_win(tmp_path):
    session = Session("words", IDLE_WORD)
    assert solved(session).script == "wait right*2"
    before = session.hash
    session.play("wait")
    assert session.hash != before
    session.record(tmp_path / "replay.json")
    playback = Playback(tmp_path / "replay.json")
    playback.run()
    assert playback.diverged_at is None


@pytest.mark.parametrize("is_late", [lambda count: count >= 6, lambda count: count == 7, lambda count: count % 7 == 6])
def test_a_rule_that_reads_a_tally_is_searched_with_it(is_late):
    @condition()
    def overdue(world, thing, matches):
        return is_late(world[Moves].count)

    words = {"late": {"kind": "prefix", "condition": "overdue"}}
    assert solved(puzzle("lele flag", "lele is you, late flag is win", words=words)).verdict == "solved"


def test_a_tally_that_no_rule_reads_does_not_make_the_search_endless():
    assert solved(puzzle("lele . # flag", "lele is you, wall is stop, flag is win")).verdict == "unsolvable"


def test_what_a_condition_made_of_the_last_input_is_part_of_the_state():
    @condition()
    def looked_up(world, thing, matches):
        return "down" in world.input.pressed and not world.input.others

    words = {"shy": {"kind": "prefix", "condition": "looked_up"}}
    rules = "lele is you, flag is win, not shy rock is stop"
    session = puzzle("lele@v rock flag", rules, words=words)
    assert (shortest_win_by_trial(session, 3), solved(session).verdict) == (3, "solved")


def win_if(wanted):
    return [lambda world: wanted(world) and world.set(Outcome("won"))]


@pytest.mark.parametrize(
    "game",
    [
        replace(LAMPS, systems=win_if(lambda world: (world.input.cell, world.input.to_cell) == ((0, 0), (2, 1)))),
        showdown(LAMPS.clock, players=2, systems=win_if(lambda world: world.input.held and world.input_of(2).held)),
        Game(
            name="chord",
            actions=("left", "jump"),
            chords=("left+jump",),
            size=lambda *_: (1, 1),
            systems=win_if(lambda world: len(world.input.pressed) == 2),
        ),
    ],
    ids=["a long drag", "two players at once", "a chord"],
)
def test_every_kind_of_input_is_tried_before_a_level_is_called_unsolvable(game):
    assert solved(Session(game)).verdict == "solved"


def test_a_need_of_a_level_with_chance_is_proved_only_for_a_seed_that_the_level_fixes(tmp_path):
    def check(text, **keys):
        rules = "lele is you, flag is win, box is gamble, key is push and open, door is stop and shut"
        (tmp_path / "a.json").write_text(
            json.dumps(level(text, rules, needs=["open"], words={"gamble": GAMBLE}, **keys))
        )
        (verdict,) = json.loads(tilewright("check", "--prove", tmp_path / "a.json", "--json").stdout)
        return verdict

    lucky = check("box lele key door flag")
    assert (lucky["ok"], "proved" in lucky) == (False, False)
    seed = int(lucky["problems"][0].partition("--seed ")[2].partition(",")[0])
    assert not check("box lele key door flag", seed=seed)["ok"]
    assert check("box lele key door flag", seed=0)["proved"] == ["open"]
