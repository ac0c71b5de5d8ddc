import json
import pickle

import pytest

from player import Player
from puzzles import level
from terminal import refusal, report, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.session.setup import Setup
from tilewright_tools.checker import check_paths

RULES = "lele is you, flag is win, skull is kill, rock is push and sink"


def checked(tmp_path, board, prove=None, **keys):
    (tmp_path / "a.json").write_text(json.dumps(level(board, RULES, **keys)))
    return check_paths([tmp_path / "a.json"], prove=prove)[0]


@pytest.mark.parametrize("spelt", [True, False])
@pytest.mark.parametrize(
    ("sentence", "without", "left"),
    [
        ("rock is push and win", "WIN", ["rock is push"]),
        ("rock is push and win", "rock is  push", ["rock is win"]),
        ("rock and key is push and win", "and", []),
        ("rock and key is push", "rock", ["key is push"]),
        ("rock is defeat", "kill", []),
        ("rock is kill", "rock is defeat", []),
        ("rock on key is win", "on", []),
        ("rock on key is win", "rock is win", ["rock on key is win"]),
        ("rock is not push", "not", []),
    ],
)
def test_without_takes_the_force_from_spelt_and_fixed_sentences(sentence, without, left, spelt):
    setup = Setup.of("words", level(sentence.upper()) if spelt else level("rock", sentence))
    assert Session.from_setup(setup.lacking([without], "")).report()["rules"] == left


def test_without_goes_into_replays_saves_and_copies_and_sets_no_record_of_the_level(tmp_path):
    arguments = "run", "words", "good-morning", "--solution"
    lacking = report(*arguments, "--without", "win", "--record", tmp_path / "r.json")
    assert (lacking["status"], report("replay", tmp_path / "r.json", "--headless")) == ("playing", lacking)
    assert '--without: unknown word "psuh"' in refusal(*arguments, "--without", "psuh")
    assert "2048 is not played with rule words" in refusal("run", "2048", "--without", "win")

    setup = Setup.of("words", level("lele flag", RULES)).lacking(["kill"], "")
    session = Session.from_setup(setup)
    session.save(tmp_path / "s.json")
    assert (
        Session.load(tmp_path / "s.json").report() == pickle.loads(pickle.dumps(session)).report() == session.report()
    )
    Player(start.player(setup)).keys("right").shell.quit()
    assert [*report("progress")["words"]] == ['level, without ["kill"]']


def test_check_fails_a_solution_that_wins_without_a_need_and_a_need_that_is_no_word(tmp_path):
    verdict = checked(tmp_path, "lele rock skull flag", needs=["sink", "kill", "snik"], solutions=["right*3"])
    assert [
        '"kill": solution 1 still wins without it' in verdict.problems[0],
        'did you mean "sink"' in verdict.problems[1],
    ] == [True, True]
    assert len(verdict.problems) == 2


def test_prove_finds_a_bypass_or_proves_that_there_is_none_or_says_that_time_ran_out(tmp_path):
    keys, open_below = {"needs": ["sink"], "solutions": ["right*3"]}, "lele rock skull flag / . . . ."
    assert checked(tmp_path, "lele rock skull flag", 60, **keys).proved == ["sink"]
    assert checked(tmp_path, open_below, **keys).ok
    (problem,) = checked(tmp_path, open_below, 60, **keys).problems
    assert (
        report("run", "words", tmp_path / "a.json", "--without", "sink", "--input", problem.rpartition(": ")[2])[
            "status"
        ]
        == "won"
    )
    checked(tmp_path, "lele rock skull flag", **keys)
    result = tilewright("check", tmp_path / "a.json", "--prove", "--seconds", 0)
    assert (result.returncode, "time ran out" in result.stdout) == (0, True)


def test_a_levels_own_hints_come_one_at_a_time_before_the_solvers():
    player = Player.playing("words", level("lele flag", RULES, hints=["Look east.", "Go there."])).keys("h")
    assert (player.reads("Look east."), player.reads("Go there.")) == (True, False)
    assert player.keys("h").reads("Go there.")
    assert player.keys("h").reads("Hint: go right.")
