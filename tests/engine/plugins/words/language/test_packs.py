import ast
import json
import os
from pathlib import Path

import pytest

from puzzles import level, puzzle
from terminal import refusal, report
from tilewright import InputError, Session, TilewrightError
from tilewright.components import FACINGS
from tilewright.core import schedule
from tilewright.events import Shot
from tilewright.plugins.words.language.pack import own_packs, pack_of
from tilewright.session.catalog import find_game, level_paths
from tilewright.systems import reactions, sharing_a_cell
from tilewright.testing import picture

ROOT = Path(__file__).parents[5]


def reacting(on, *effects, **keys):
    steps = [{"effect": effect} if isinstance(effect, str) else effect for effect in effects]
    return {"odd": {"kind": "property", "reactions": [{"on": on, "do": steps, **keys}]}}


def test_with_every_word_renamed_the_same_levels_are_won(monkeypatch):
    def renamed(word):
        return "ж" + word[::-1]

    def name(thing):
        if not isinstance(thing, str):
            return list(map(name, thing)) if isinstance(thing, list) else thing | {"name": name(thing["name"])}
        return "word:" + renamed(thing[5:]) if thing.startswith("word:") else renamed(thing)

    words = {}
    for word, entry in json.loads(json.dumps({k: v for pack in own_packs() for k, v in pack.words.items()})).items():
        for holder, key in ((entry, "same_as"), *((one, "other") for one in (entry, *entry.get("reactions", ())))):
            if key in holder:
                holder[key] = renamed(holder[key])
        if "always" in entry:
            entry["always"] = list(map(renamed, entry["always"]))
        words[renamed(word)] = entry
    monkeypatch.setattr("tilewright.plugins.words.language.pack.own_packs", lambda dialect: [pack_of(words, "renamed")])

    for path in level_paths(find_game("words")).values():
        text = path.read_text("utf-8")
        if '"letter:' in text or '"words": {' in text:  # they spell an English name, or build on one
            continue
        file = json.loads(text)
        file["rules"] = [" ".join(map(renamed, rule.split())) for rule in file.get("rules", ())]
        file["legend"] = {key: name(value) for key, value in file["legend"].items()}
        session = Session("words", file)
        session.play(file["solutions"][0])
        assert session.status == "won", path.name


def test_no_system_and_no_game_holds_a_propertys_name():
    properties = {word for pack in own_packs() for word, entry in pack.definitions.items() if entry.kind == "property"}
    properties -= {*FACINGS, "shoot", "fall", "turn"}  # these also name an action, a system, and a way to move a piece
    plugins = ROOT / "engine/tilewright/plugins"
    folders = ("bodies", "falling", "tiles", "words/rules", "words/platformer", "words/planning")
    paths = [path for folder in folders for path in (plugins / folder).glob("*.py")]
    paths += [plugins / "words/standard_abilities.py", *ROOT.glob("games/tilewright_games/words/*.py")]
    texts = {
        node.value
        for path in paths
        for node in ast.walk(ast.parse(path.read_text("utf-8")))
        if isinstance(node, ast.Constant)
    }
    assert "pushable" in texts
    assert texts & properties == set()


def test_a_noun_a_synonym_and_a_property_in_any_script():
    words = {"Кот": {"kind": "noun"}, "是": {"same_as": "is"}, "тяжёлый": {"kind": "property", "traits": ["solid"]}}
    rows = [["word:Кот", "word:是", "word:you"], ["кот", None, "rock"]]
    session = Session("words", {"game": "words", "rules": ["rock 是 тяжёлый"], "map": rows}, words=[{"words": words}])
    session.play("right*2")
    assert (picture(session)[-10:], session.report()["rules"]) == (". кот rock", ["rock is тяжёлый", "кот is you"])


def test_a_later_definition_replaces_an_earlier_one():
    pack = {"words": {"stop": {"kind": "property", "traits": ["pushable"]}}}
    session = Session("words", level("lele rock .", "lele is you, rock is stop"), words=[pack])
    session.play("right")
    assert picture(session) == ". lele rock"


@pytest.mark.parametrize(
    ("words", "board", "after", "score", "status"),
    [
        (reacting("touch", {"effect": "score", "amount": 3}), "rock+box+key", "box+key+rock", 6, "playing"),
        (
            reacting("touch", {"effect": "destroy", "target": "other"}, other="box"),
            "rock+box+key",
            "key+rock",
            0,
            "playing",
        ),
        (reacting("touch", "score", other="odd"), "rock", "rock", 1, "playing"),
        (reacting("touch", "score", other="rock"), "rock", "rock", 0, "playing"),
        (reacting("touch", "score", other="text"), "rock+IS+box", "box+rock+IS", 1, "playing"),
        (reacting("touch", "destroy"), "rock+rock", ".", 0, "playing"),
        (reacting("tick", {"effect": "become", "noun": "key"}), "rock", "key", 0, "playing"),
        (
            reacting("tick", {"effect": "spawn", "noun": "key"}, {"effect": "move", "direction": "right"}),
            "rock .",
            "key rock",
            0,
            "playing",
        ),
        (reacting("tick", "lose"), "rock", "rock", 0, "lost"),
        (reacting("tick", "win"), "rock", "rock", 0, "won"),
        (reacting("destroyed", {"effect": "spawn", "noun": "key"}, other="water"), "rock+water", "key", 0, "playing"),
        (reacting("destroyed", "score", other="hot"), "rock+water", ".", 0, "playing"),
        (reacting("touch", "score"), "rock+water", ".", 0, "playing"),
        (reacting("touch", "score", priority=0), "rock+water", ".", 1, "playing"),
    ],
)
def test_triggers_and_effects(words, board, after, score, status):
    session = puzzle(f"lele {board}", "lele is you, rock is odd, water is sink", "wait", words=words)
    assert (picture(session), session.score, session.status) == (f"lele {after}", score, status)


def test_damage_takes_lives_until_none_is_left():
    where = level(".", "lele is you, rock is odd", words=reacting("tick", {"effect": "damage", "amount": 2}))
    session = Session("words", where | {"map": [["lele", {"name": "rock", "health": 5}]]})
    assert [session.play("wait") or picture(session) for _ in range(3)] == ["lele rock", "lele rock", "lele ."]


def test_a_shot_is_heard_from_any_system_that_reports_one():
    session = puzzle("rock rock", "rock is odd", words=reacting("shot", "destroy"))
    schedule.run(session.world, [lambda world: world.emit(Shot(world.at(1, 0)[0])), reactions(sharing_a_cell)])
    assert picture(session) == "rock ."


@pytest.mark.parametrize(
    ("words", "fixed"),
    [
        (reacting("tick", {"effect": "spawn", "noun": "rock"}), "rock is odd"),
        (reacting("touch", {"effect": "spawn", "noun": "rock"}), "rock is odd"),
        (reacting("destroyed", *[{"effect": "spawn", "noun": "rock"}] * 2), "rock is odd and weak"),
        ({}, "rock is box and key, box and key is rock"),
    ],
)
def test_words_that_feed_each_other_stop_at_a_limit_and_the_game_stays_whole(words, fixed):
    session = puzzle("lele rock+rock", f"lele is you, {fixed}", words=words)
    with pytest.raises(TilewrightError, match=r"row 1, column 2: .* limit of 64 things in one cell"):
        session.play("wait*100")
    assert session.report() == puzzle("lele rock+rock", f"lele is you, {fixed}", session.script, words=words).report()


def test_a_destroyed_thing_that_comes_back_does_so_once_a_turn():
    words = reacting("destroyed", {"effect": "become", "noun": "rock"}, "score")
    session = puzzle("lele rock", "lele is you, rock is odd and hot and melt", "wait*5", words=words)
    assert (picture(session), session.score) == ("lele rock", 5)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ({"a b": {"kind": "noun"}}, "no space or colon"),
        ({"x": {"kind": "nuon"}}, 'unknown kind "nuon"; did you mean "noun"?'),
        ({"x": {"kind": "noun", "traits": ["solid"]}}, '"traits" does not apply here'),
        ({"x": {"kind": "noun", "color": "#12"}}, "is not a colour"),
        ({"x": {"same_as": "y"}, "y": {"same_as": "x"}}, "x -> y -> x goes in a circle"),
        ({f"w{n}": {"same_as": f"w{n + 1}"} for n in range(99)}, "synonyms lead on past the limit of 32"),
        ({"x": {"same_as": "puhs"}}, 'did you mean "push"?'),
        ({"x": {"kind": "property", "traits": ["soild"]}}, 'unknown trait "soild"; did you mean "solid"?'),
        ({"x": {"kind": "verb", "verb": "os.system"}}, 'unknown verb "os.system"'),
        (reacting("tuoch"), 'reaction 1: unknown trigger "tuoch"; did you mean "touch"?'),
        (reacting("touch", other="is"), '"is" is not a noun or property'),
        (reacting("touch", "veto"), 'needs "on": "destroying"'),
        (reacting("find", "destroy"), '"where" go together'),
        (reacting("tick", "destroy", **{"if": "rock is you"}), "is not a condition"),
        (reacting("tick", {"effect": "spawn", "noun": "all"}), "stands for other things"),
        ({"x": {"kind": "property", "steps": [{"as": "mover", "say": "no"}]}}, "step 1: say: invalid enum value"),
        ({"x": {"kind": "property", "scales": {"run_sped": 2}}}, 'did you mean "run_speed"?'),
        ({"x": {"kind": "prefix"}}, 'give it either a "where"'),
        (reacting("touch", "destory"), 'did you mean "destroy"?'),
        (reacting("touch", "become"), 'the key "noun" is missing'),
        (reacting("touch", {"effect": "spawn", "noun": "kye"}), 'unknown noun "kye"'),
        (reacting("touch", {"effect": "score", "amuont": 1}), 'did you mean "amount"?'),
        (reacting("touch", {"effect": "score", "amount": "ten"}), 'amount: "ten": expected int'),
        (reacting("touch", {"effect": "destroy", "target": "them"}), "choose from self, other"),
    ],
)
def test_a_bad_word_is_named_with_its_pack(tmp_path, words, message):
    (tmp_path / "pack.json").write_text(json.dumps({"words": words}))
    with pytest.raises(InputError) as caught:
        Session("words", words=[tmp_path / "pack.json"])
    assert str(caught.value).startswith(f'{tmp_path / "pack.json"}: word "')
    assert message in str(caught.value)


def test_an_effect_comes_from_another_package_by_its_entry_point(tmp_path):
    (tmp_path / "mine.py").write_text(
        "from tilewright.words import effect\nfrom tilewright.components import Score\n"
        "@effect\ndef jackpot(world, firing): world.set(Score(777))"
    )
    info = tmp_path / "mine-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1")
    (info / "entry_points.txt").write_text("[tilewright.words]\nmine = mine\nbroken = gone")
    path = tmp_path / "a.json"
    path.write_text(json.dumps(level("lele", "lele is odd", words=reacting("tick", "jackpot"))))
    assert report("run", "words", path, "--input", "wait", PYTHONPATH=os.fspath(tmp_path))["score"] == 777
    assert 'unknown effect "jackpot"' in refusal("run", "words", path)
