"""A few lines for each word. None of them has a line of Python of its own in a system."""

import json

import pytest

from puzzles import puzzle
from terminal import python
from tilewright import Session, TilewrightError
from tilewright.plugins.words.rules import bookings
from tilewright.testing import picture, session
from tilewright.view import appearance
from tilewright_tools.checker import check_paths
from tilewright_tools.solving import solve_within

YOU = "lele is you, "


@pytest.mark.parametrize("dialect", ["standard", "baba"])
@pytest.mark.parametrize(
    ("board", "rules", "script", "after"),
    [
        ("lele spot . spot", "spot is tele", "right", ". spot . lele+spot"),
        ("lele rock", "rock is swap and stop", "right", "rock lele"),
        ("lele rock / . . / . #", "rock is fall, wall is stop", "wait", "lele . / . rock / . #"),
        ("lele . grass # .", "grass is more, wall is stop", "wait", "lele grass grass # ."),
        ("lele . / . rock", "rock is up and move", "wait", "lele rock / . ."),
        ("lele rock / . .", "rock is left and down and move", "wait", "lele . / . rock"),
        ("rock IS KEY lele", "rock is word", "wait", "key IS KEY lele"),
        ("lele .", "lele is sleep", "right", "lele ."),
        ("lele key", "key is bonus", "right", ". lele"),
        ("lele rock", "rock write win", "wait", "lele WIN"),
        ("lele rock . rock", "rock near lele is key", "wait", "lele key . rock"),
        ("rock lele rock", "rock facing lele is key", "wait", "key lele rock"),
        ("lele rock@< rock", "rock facing left is key", "wait", "lele key rock"),
        ("lele key door", "key is bonus, door without key is flag", "right wait", ". lele flag"),
        ("lele rock rock+box", "lonely rock is key", "wait", "lele key rock+box"),
        ("lele . / rock .", "idle rock is move", "right wait right", ". lele / . rock"),
        ("lele . .", "empty near lele is rock", "wait", "lele rock ."),
        ("lele . rock", "empty is stop", "right", "lele . rock"),
        ("lele rock box", "all is key", "wait", "key key key"),
        ("lele rock box key", "rock and box is group, group is flag", "wait", "lele flag flag key"),
        ("lele rock .", "level is hot, rock is melt", "wait", "lele . ."),
        ("lele rock .", "rock is push and still", "right", "lele rock ."),
        ("lele water", "water is sink, lele is safe", "right", ". lele"),
        ("lele #", "wall is stop, lele is phantom", "right", ". lele+#"),
        (". lele .", "lele is reverse", "right", "lele . ."),
        ("lele rock . #", "rock is auto, wall is stop", "wait*3", "lele . rock #"),
        ("lele rock . / . . .", "rock is auto and turn", "wait*2", "lele . . / . . rock"),
        ("lele . key rock box .", "rock is boom", "wait", "lele . . . . ."),
        ("lele # #", "wall is stop, lele eat wall", "right", ". lele #"),
        ("lele lava rock", "lava is hot, lele eat hot", "right right", ". . lele+rock"),
        ("lele . pig .", "pig fear lele", "right", ". lele . pig"),
        ("lele . . pig", "pig follow lele, pig is auto", "wait", "lele . pig ."),
        ("lele . / pig .", "pig mimic lele", "right", ". lele / . pig"),
        ("rock rock / . . / lele .", "rock above lele is key", "wait", "key rock / . . / lele ."),
        ("lele . / . . / rock rock", "rock below lele is key", "wait", "lele . / . . / key rock"),
        ("lele rock+grass rock", "rock on grass is hot, rock feeling hot is key", "wait", "lele key+grass rock"),
        (
            "lele box spot door",
            "box is push, box on spot is power, powered door is key",
            "right",
            ". lele box+spot key",
        ),
    ],
    ids=lambda value: value if " " in value and value[0] != "." and len(value) > 12 else "",
)
def test_a_word_on_the_grid(board, rules, script, after, dialect):
    assert picture(puzzle(board, YOU + rules, script, settings={"dialect": dialect})) == after


@pytest.mark.parametrize("rules", ["flag is end", "level is win"])
def test_end_and_the_level_can_win(rules):
    assert puzzle("lele flag", YOU + rules, "right").status == "won"


def test_letters_spell_a_word_even_amid_others():
    row = ["word:lele", "word:is", *(f"letter:{letter}" for letter in "youz"), "lele"]
    assert Session("words", {"game": "words", "map": [row]}).report()["rules"] == ["lele is you"]


def test_some_words_change_only_the_look():
    world = puzzle("rock key box", "rock is red and blue, key is hide, box is best").world
    assert [appearance(world, world.named(name)[0]) for name in ("rock", "key", "box")] == [
        ("#a372aa", False, False),
        ("", True, False),
        ("", False, True),
    ]


def hero(board, rules, script):
    played = session("pig", board, rules=["lele is you", *filter(None, rules.split(", "))])
    played.play(script)
    return next(((one["x"], one["y"]) for one in played.report()["things"] if one["name"] == "lele"), None)


TRACK = " / ".join([". " * 14] * 6 + ["lele " + ". " * 13, "rock " * 14, "# " * 14])


@pytest.mark.parametrize(
    ("rule", "script", "axis", "more"),
    [
        ("rock is bouncy", "wait*20", 1, False),
        ("rock is ice", "right*20", 0, False),
        ("rock is sticky", "right*30", 0, False),
        ("rock is sticky", "jump*16", 1, True),
        ("lele is heavy", "jump*20", 1, True),
        ("lele is fast", "right*30", 0, True),
        ("rock is shift", "wait*30", 0, True),
    ],
)
def test_a_word_in_the_platformer(rule, script, axis, more):
    plain, worded = (hero(TRACK, rules, script)[axis] for rules in ("rock is stop", f"rock is stop, {rule}"))
    assert worded > plain + 0.3 if more else worded < plain - 0.3


@pytest.mark.parametrize(
    ("board", "rules", "script", "after"),
    [
        ("lele box / # . / # #", "box is heavy", "wait*60", "lele . / # box / # #"),
        ("lele box / # . / # #", "box is fall", "wait*60", "lele . / # box / # #"),
        ("lele rock . IS . / # # # # #", "rock is shoot", "wait*100", "lele rock . . IS / # # # # #"),
        ("lele door . key / # # # #", "key is open, door is shut and stop", "right*60", "lele door . key / # # # #"),
        ("lele door . / # # #", "lele is open, door is shut and stop", "right*60", ". . . / # # #"),
        ("lele rock . / # # #", "lele is phantom, rock is stop", "right*60", ". rock lele / # # #"),
    ],
)
def test_words_act_on_free_bodies(board, rules, script, after):
    played = session("pig", board, rules=["lele is you", *rules.split(", ")])
    played.play(script)
    assert picture(played) == after


def test_check_says_which_words_do_nothing_in_a_game(tmp_path):
    for game, rule in (("pig", "rock is swap and pull and sink"), ("words", "rock is fast and swap")):
        (tmp_path / f"{game}.json").write_text(json.dumps({"game": game, "rules": [rule], "map": [["rock"]]}))
    pig, words = ([note.split("note: ")[1].split(" in ")[0] for note in one.notes] for one in check_paths([tmp_path]))
    assert (pig, words) == (['"pull" works only', '"swap" has no effect'], ['"fast" has no effect'])


def prop(**keys):
    return {"odd": {"kind": "property", **keys}}


@pytest.mark.parametrize(
    ("words", "board", "rules", "script", "after"),
    [
        (
            prop(steps=[{"as": "obstacle", "say": "veto", "heading": "back"}]),
            "lele belt belt@<",
            "belt is odd",
            "right*2",
            ". lele+belt belt",
        ),
        (
            prop(steps=[{"as": "floor", "say": "veto", "cause": ["input"]}]),
            "lele grass .",
            "grass is odd",
            "right*2",
            ". lele+grass .",
        ),
        (
            prop(steps=[{"as": "obstacle", "say": "redirect", "direction": "clockwise"}]),
            "lele rock / . .",
            "rock is odd",
            "right",
            ". rock / lele .",
        ),
        (
            prop(steps=[{"as": "obstacle", "say": "veto", "if": "near key"}]),
            "lele rock rock key",
            "rock is odd",
            "right*2",
            ". lele+rock rock key",
        ),
        (
            prop(reactions=[{"on": "tick", "if": "not lonely and idle", "do": [{"effect": "destroy"}]}]),
            "lele rock+key rock",
            "rock is odd",
            "wait",
            "lele key rock",
        ),
        (
            prop(reactions=[{"on": "tick", "every": 3, "do": [{"effect": "move"}]}]),
            "lele rock . . .",
            "rock is odd",
            "wait*7",
            "lele . . rock .",
        ),
        (
            prop(
                reactions=[
                    {
                        "on": "destroying",
                        "other": "water",
                        "do": [{"effect": "veto"}, {"effect": "become", "noun": "key"}],
                    }
                ]
            ),
            "lele rock+water",
            "rock is odd, water is sink",
            "wait",
            "lele key",
        ),
        (
            {"odd": {"kind": "noun", "covers": ["rock", "hot"]}},
            "lele rock lava box",
            "lava is hot, odd is key",
            "wait",
            "lele key key box",
        ),
        (
            {"odd": {"kind": "condition", "where": {"cells": [[2, 0]], "turned": True}}},
            "rock . lele . rock",
            "rock odd lele is key",
            "wait",
            "key . lele . rock",
        ),
        (
            {"odd": {"kind": "verb", "reactions": [{"on": "touch", "do": [{"effect": "become"}]}]}},
            "lele rock+key rock",
            "rock odd key",
            "wait",
            "lele key+key rock",
        ),
    ],
)
def test_the_same_parts_make_other_words(words, board, rules, script, after):
    assert picture(puzzle(board, YOU + rules, script, words=words)) == after


def test_a_property_that_rests_on_itself_spreads_along_a_wire_and_over_a_field_but_not_from_nothing():
    rules = "key is group, rock near group is group, flag near group is win"
    assert len(puzzle(" / ".join(["key " + "rock " * 60] + ["rock " * 61] * 5), rules).world.having("group")) == 366
    assert not puzzle("rock rock rock", rules).world.having("group")


def test_runaway_words_are_refused_and_the_board_stays():
    again = prop(reactions=[{"on": "destroying", "do": [{"effect": "destroy"}]}])
    for rules, words in (("rock is odd and hot and melt", again), ("rock has rock and rock, rock is hot and melt", {})):
        played = puzzle("lele rock+rock", YOU + rules + ", rock has rock", words=words, settings={"dialect": "baba"})
        with pytest.raises(TilewrightError, match="past the limit"):
            played.play("wait*20")
        assert (
            played.hash
            == puzzle(
                "lele rock+rock",
                YOU + rules + ", rock has rock",
                played.script,
                words=words,
                settings={"dialect": "baba"},
            ).hash
        )


@pytest.mark.parametrize("dialect", ["standard", "baba"])
@pytest.mark.parametrize("end", ["", "."])
def test_a_long_row_costs_in_proportion_to_its_length(dialect, end, monkeypatch):
    def meetings(length):
        calls, real = [], bookings.meet
        with monkeypatch.context() as patch:
            patch.setattr(bookings, "meet", lambda *given: calls.append(1) or real(*given))
            puzzle("lele " * length + end, "lele is you and push", "right", settings={"dialect": dialect})
        return len(calls)

    assert meetings(2000) <= 11 * max(meetings(200), 1)


@pytest.mark.parametrize(
    ("board", "rules", "script", "status"),
    [
        ("lele+flag . . . / LELE+belt belt . . / . . IS . / . . YOU .", "belt is shift, flag is win", "wait*3", "won"),
        ("lele flag", YOU + "flag is win, lele on flag is rock, rock is wawa, wawa is you", "right wait", "won"),
        ("lele belt . .", YOU + "belt is shift, lele is not you", "wait", "lost"),
        ("lele .", "not idle lele is you", "wait right", "playing"),
    ],
)
def test_a_game_is_lost_only_when_a_wait_would_change_nothing(board, rules, script, status):
    assert puzzle(board, rules, script).status == status
    assert solve_within(puzzle(board, rules), 10)[0].verdict == ("solved" if status == "won" else "unsolvable")


def test_a_condition_with_a_reach_sees_a_turn_on_the_spot():
    assert puzzle("lele . / # .", YOU + "wall is stop, lele facing wall is win", "down").status == "won"


def test_another_packages_function_hides_ours_only_from_other_packs():
    script = """
from tilewright.testing import picture, session
from tilewright.words import effect, trait, verb
@effect
def destroy(world, firing): pass
@verb()
def be(world, subject, nouns): pass
@trait
def falling(world, things): pass
mine = {"words": {"odd": {"kind": "property", "reactions": [{"on": "tick", "do": [{"effect": "destroy"}]}]}}}
rules = ["water is sink", "box is key", "flag is odd and fall"]
(played := session("words", "rock+water box flag / . . .", rules=rules, words=[mine])).play("wait")
assert picture(played) == ". key . / . . flag"
"""
    assert python("-c", script).stderr == ""


def test_a_level_keeps_its_own_meaning_for_a_new_name():
    own = {"empty": {"kind": "noun"}, "power": {"kind": "and"}, "tele": {"same_as": "push"}, "all": {"kind": "noun"}}
    played = puzzle("lele empty . all", YOU + "empty is tele power hot", "right", words=own)
    assert picture(played) == ". lele empty all"
