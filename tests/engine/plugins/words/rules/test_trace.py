import json

import pytest

from player import Player
from terminal import refusal, tilewright
from tilewright import InputError, Session
from tilewright.core.trace import Trace, tracing
from tilewright.testing import level
from tilewright_games import LEVELS

PACK = LEVELS / "words" / "packs" / "workshop.json"


def traced(text, rules, script):
    trace, document = Trace(), level("words", text, rules=["lele is you", *rules])
    with tracing(trace):
        session = Session("words", document, words=[PACK])
        session.play(script)
    plain = Session("words", document, words=[PACK])
    plain.play(script)
    assert session.hash == plain.hash
    return trace.lines


@pytest.mark.parametrize(
    ("text", "rules", "line"),
    [
        ("lele rock", ["rock is push"], 'rock at 1,0: is PUSH by "rock is push"'),
        (
            "lele . rock",
            ["rock on grass is hot"],
            'rock at 2,0: "rock on grass is hot" does not hold: "on grass" is false',
        ),
        ("lele rock", ["rock is push and not push"], '"rock is not push" overrules it'),
        ("lele rock", ["rock is push and broken"], "BROKEN cancels it"),
        ("lele", [], "lele at 0,0: cannot step right: the board ends there"),
        ("lele rock wall", ["rock is push", "wall is stop"], "it pushes rock at 1,0, and wall at 2,0 is STOP"),
        ("lele+box .", ["box is hold"], "cannot step right: box at 0,0 is HOLD"),
        ("lele . / lele wall", ["lele is glue", "wall is stop"], "bound to lele at 0,1, and wall at 1,1 is STOP"),
        ("lele . flag", ["flag is win"], "reaction 1 of WIN is skipped: it touches nothing that is YOU"),
        ("lele flag", ["flag is win"], "flag at 1,0: reaction 1 of WIN fires with lele at 1,0: win"),
        ("lele . . rock", ["rock is fuse"], 'its counter "fuse" is 1, and must be at least 3'),
        ("lele . rock", ["rock is shoot"], "it fires once in 90 turns"),
    ],
)
def test_it_says_why(text, rules, line):
    assert line in "\n".join(traced(text, rules, "right"))


def test_things_of_which_the_same_is_said_share_a_line():
    assert 'wall at 1,0 2,0 3,0 and 2 more: is STOP by "wall is stop"' in traced(
        "lele" + " #" * 5, ["wall is stop"], ""
    )


def test_run_traces_on_stderr_and_keeps_its_report():
    result = tilewright("run", "words", "good-morning", "--input", "right", "--trace", "--json")
    assert (json.loads(result.stdout)["tick"], "tick 1, right\n  " in result.stderr) == (1, True)
    assert 'is YOU by "lele is you"' in result.stderr


def test_f3_shows_the_same_lines():
    player = Player.playing("words", level("words", "lele wall", rules=["lele is you", "wall is stop"]))
    assert player.keys("f3").reads('is STOP by "wall is stop"')
    assert player.keys("right").reads("cannot step right: wall at 1,0 is STOP")


def test_words_are_refused_for_a_game_that_has_none():
    assert "2048 is not played with rule words" in refusal("run", "2048", "--words", PACK)


def reacts(**reaction):
    return {"kind": "property", "reactions": [{"do": [{"effect": "score"}], **reaction}]}


@pytest.mark.parametrize(
    ("word", "said"),
    [
        (reacts(on="tick", pick="first"), "choose from all, nearest, once"),
        (reacts(on="find", where="front"), "ahead"),
        (reacts(on="find", where={"cell": []}), 'did you mean "cells"'),
        (reacts(on="moved", cause=["pushd"]), 'did you mean "pushed"'),
        ({"kind": "property", "steps": [{"as": "mover", "say": "stop"}]}, "choose from .*veto"),
        ({"kind": "property", "steps": [{"as": "mover", "say": "divert"}]}, '"to" is missing'),
        (reacts(on="key"), '"key" is missing'),
        (reacts(on="tick", counter="age"), '"number" is missing'),
        ({"kind": "prefix", "counter": "age"}, "nothing to compare with"),
        ({"kind": "property", "scales": {"run_speed": -1}}, "at least 0.01"),
    ],
)
def test_a_mistake_is_refused_in_any_format(word, said):
    with pytest.raises(InputError, match=said):
        Session("words", words=[{"format": 1, "words": {"mine": word}}])


@pytest.mark.parametrize(
    ("word", "key"),
    [
        (reacts(on="tick", key="shoot"), "key"),
        (reacts(on="touch", cause=["pushed"]), "cause"),
        (reacts(on="moved", early=True), "early"),
        (reacts(on="find", where={"cells": [[1, 0]], "until": "solid"}), "until"),
        (reacts(on="touch", do=[{"effect": "move", "direction": "step"}]), "direction"),
        (reacts(on="touch", do=[{"effect": "rest"}]), "effect"),
        (reacts(on="destroyed", do=[{"effect": "move"}]), "target"),
        ({"kind": "property", "player": 2}, "player"),
        ({"kind": "property", "underfoot": {"fall_speed": 2}}, "underfoot"),
        ({"kind": "property", "steps": [{"as": "mover", "say": "veto", "binding": True}]}, "binding"),
    ],
)
def test_an_idle_key_is_an_error_only_in_format_2(word, key):
    Session("words", words=[{"format": 1, "words": {"mine": word}}])
    with pytest.raises(InputError, match=f'"{key}" has no effect here'):
        Session("words", words=[{"format": 2, "words": {"mine": word}}])


def test_a_sentence_that_fails_for_want_of_takes_says_so():
    with pytest.raises(InputError, match='add "property" to its "takes"'):
        Session("words", level("words", "lele", rules=["lele near hot is you"]))
