"""The example pack, on the outside cases and on the corners that those leave out."""

import json

import pytest

from puzzles import CORPUS, needs_corpus
from tilewright import Session
from tilewright.testing import level, picture
from tilewright_games import LEVELS
from tilewright_tools.solving import solve_within

PACK = LEVELS / "words" / "packs" / "workshop.json"
CASES = CORPUS / "words" / "cases.json"


def begin(text, rules, words=None, game="words", seed=0, **settings):
    document = level(game, text, rules=["lele is you", *rules], **settings) | {"words": words or {}}
    return Session(game, document, seed, words=[PACK])


def reacts(*reactions, **more):
    return {"kind": "property", "reactions": list(reactions), **more}


@needs_corpus
def test_the_outside_cases_and_their_saves(tmp_path):
    document = json.loads(CASES.read_text("utf-8"))
    for case in document["cases"] if isinstance(document, dict) else document:
        session = Session(case["level"]["game"], case["level"], words=[PACK])
        session.play(case["input"])
        report = session.report()
        for name, wanted in case["expect"].items():
            places = sorted([thing["x"], thing["y"]] for thing in report["things"] if thing["name"] == name)
            if name == "status":
                assert report["status"] == wanted, case["word"]
            elif isinstance(wanted, list):
                assert places == sorted(wanted), case["word"]
            for key, (low, high) in wanted.items() if isinstance(wanted, dict) else ():
                assert low <= (len(places) if key == "count" else places[0]["xy".index(key)]) <= high, case["word"]
        session.save(tmp_path / f"{case['word']}.json")
        assert Session.load(tmp_path / f"{case['word']}.json").hash == session.hash


CORNERS = [
    ("rock rock lele", ["lele and rock is wrap and push"], "right", "lele rock rock"),
    ("lele rock # .", ["rock is push and hop", "wall is stop"], "right", ". lele # rock"),
    ("lele rock # .", ["lele is hop", "rock is push", "wall is stop"], "right", "lele rock # ."),
    ("lele door door . .", ["door is portal"], "right", ". door door lele ."),
    ("lele door .", ["door is portal"], "right", ". door+lele ."),
    ("lele . / lele #", ["lele is glue", "wall is stop"], "right", "lele . / lele #"),
    ("lele . . / lele . .", ["lele is glue"], "right", ". lele . / . lele ."),
    ("lele rock . . / . rock box .", ["rock is glue", "rock and box is push"], "right", ". lele rock . / . . rock box"),
    ("lele . / rock #", ["rock is sidekick", "wall is stop"], "right", ". lele / rock #"),
    ("lele box+key .", ["box is push and hold"], "right", ". lele box+key"),
    ("lele rock . box .", ["rock is fallright", "box is push"], "wait", "lele . rock box ."),
    ("lele rock . .", ["rock is fallright and wrap"], "wait", "lele rock . ."),
    ("lele # .", ["wall is stop and broken and not broken"], "right", "lele # ."),
    ("lele rock", ["rock is key and broken"], "wait", "lele rock"),
    ("lele rock", ["rock is hot and broken", "rock feeling hot is key"], "wait", "lele rock"),
    ("lele . / wawa skull", ["wawa is you2", "skull is kill"], "2:right", "lele . / . skull"),
    ("lele rock rock", ["rock not count 2 is key", "lele count 1 is wawa"], "wait", "wawa rock rock"),
    ("lele rock key / ROCK IS THIS@^", [], "wait", "lele key key / ROCK IS THIS"),
    (
        "lele saw key@v / . . . / . key@^ key@<",
        ["saw is laser", "key is mirror"],
        "wait",
        "lele saw key / . . . / . key key",
    ),
]


@pytest.mark.parametrize(("before", "rules", "script", "after"), CORNERS)
@pytest.mark.parametrize("dialect", ["standard", "baba"])
def test_a_corner_and_its_undo(before, rules, script, after, dialect):
    session = begin(before, rules, dialect=dialect)
    start = session.hash
    session.play(script)
    assert picture(session) == after
    session.play("undo")
    assert session.hash == start


def test_each_pointing_block_stands_for_its_own_thing():
    session = begin("rock . . rock / THIS@^ IS KEY . / . . . . / . rock . lele / . THIS@^ IS FLAG", [])
    session.play("wait")
    assert [thing["name"] for thing in session.report()["things"] if ":" not in thing["name"]] == [
        *("key", "rock", "flag", "lele")
    ]


def test_chance_is_drawn_anew_in_each_turn_and_follows_the_seed():
    def walks(seed):
        session = begin("lele rock" + " ." * 40, ["often rock is auto"], seed=seed)
        session.play("wait*40")
        return session.report()["things"][1]["x"] - 1

    assert (walks(1), len({walks(seed) for seed in range(6)}) > 1, 22 <= walks(1) <= 38) == (walks(1), True, True)


def test_memory_is_state_so_the_solver_waits_for_a_fuse():
    session = begin("lele . wall flag", ["wall is stop and fuse", "flag is win and safe"])
    result, _ = solve_within(session, 10, shortest=True)
    assert (result.verdict, len(result.steps)) == ("solved", 6)


def test_a_checkpoint_also_catches_a_fall_off_the_map():
    session = begin("lele flag . . . / # # . . .", ["flag is checkpoint"], game="pig")
    session.play("right*25 wait*90")
    assert (session.status, picture(session).split(" / ")[0]) == ("playing", ". flag+lele . . .")


def test_a_level_with_no_word_that_remembers_keeps_no_memory():
    session = begin("lele rock .", ["rock is push"])
    session.play("right")
    assert "Memory" not in json.dumps(session.report(components=True))


OTHERS = {
    "trail": reacts({"on": "moved", "do": [{"effect": "spawn", "noun": "grass", "at": "start"}]}),
    "crumble": reacts({"on": "left", "do": [{"effect": "become", "noun": "water"}]}),
    "ram": reacts({"on": "blocked", "other": "wall", "do": [{"effect": "destroy", "target": "other"}]}),
    "spring": reacts({"on": "entered", "do": [{"effect": "move", "target": "other", "direction": "step", "steps": 2}]}),
    "unmake": reacts({"on": "touch", "do": [{"effect": "revert", "target": "other"}]}),
    "home": reacts(
        {"on": "tick", "early": True, "do": [{"effect": "mark", "keep": True}]},
        {"on": "key", "key": "wait", "do": [{"effect": "put", "to": "mark"}]},
    ),
    "knight": {"kind": "property", "steps": [{"as": "mover", "say": "divert", "to": [2, 1]}]},
    "watched": {"kind": "prefix", "where": {"cells": [[-1, 0], [1, 0]], "onward": True, "faces": "toward"}},
    "mobbed": {"kind": "prefix", "where": "beside", "number": 2, "compare": "at_least"},
    "ageing": reacts({"on": "tick", "do": [{"effect": "count", "name": "age"}]}),
    "aged": {"kind": "condition", "takes": ["number"], "counter": "age", "compare": "at_least"},
    "runs": {"kind": "verb", "takes": ["number"], "reactions": [{"on": "tick", "do": [{"effect": "move"}]}]},
    "soft": {"kind": "property", "cancels": ["stop"]},
}


@pytest.mark.parametrize(
    ("before", "rules", "script", "after"),
    [
        ("lele . .", ["lele is trail"], "right*2", "grass grass lele"),
        ("lele box .", ["box is crumble"], "right*2", ". water lele"),
        ("lele wall", ["lele is ram", "wall is stop"], "right", "lele ."),
        ("lele belt . . .", ["belt is spring"], "right", ". belt . lele ."),
        ("lele rock . spot", ["rock is key", "key is push", "spot is unmake"], "wait right*2", ". . lele rock+spot"),
        ("lele . .", ["lele is home"], "right*2 wait", "lele . ."),
        ("lele . . / . . .", ["lele is knight"], "right", ". . . / . . lele"),
        ("rock lele rock", ["watched rock is key"], "wait", "rock lele key"),
        ("lele rock rock", ["mobbed rock is key"], "wait", "lele key rock"),
        ("lele rock", ["rock is ageing", "rock aged 2 is key"], "wait*2", "lele rock"),
        ("lele rock", ["rock is ageing", "rock aged 2 is key"], "wait*3", "lele key"),
        ("lele rock . . .", ["rock runs 3"], "wait", "lele . . . rock"),
        ("lele wall", ["wall is stop and sink and soft"], "right", ". ."),
    ],
)
def test_other_words_from_the_same_parts(before, rules, script, after):
    session = begin(before, rules, OTHERS)
    session.play(script)
    assert picture(session) == after
