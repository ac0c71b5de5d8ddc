import json
import tracemalloc
from dataclasses import replace

import pytest

from boards import session as tiles
from puzzles import level, puzzle
from runner import runner
from terminal import refusal, report, tilewright
from tilewright import Game, InputError, Session, Turns
from tilewright.components import Facing, Outcome, Score
from tilewright.search.search import Solver
from tilewright_games.words import WORDS
from tilewright_tools.solving import solve_within


def finish(solver):
    search = solver.search()
    try:
        while True:
            next(search)
    except StopIteration as end:
        return end.value


@pytest.mark.parametrize(("game", "name"), [("words", "say-the-word"), ("words", "roundabout"), ("2048", "pinwheel")])
def test_a_solution_from_the_command_line_wins(game, name):
    found = report("solve", game, name)
    assert (found["verdict"], found["states"] > 1) == ("solved", True)
    assert report("run", game, name, "--input", found["solution"])["status"] == "won"


def test_unsolvable_means_that_every_reachable_state_was_seen():
    solver = Solver(puzzle("lele . . / . wall . / . . .", "lele is you, wall is stop"))
    assert (finish(solver).verdict, solver.states) == ("unsolvable", 8), (
        "facing is no part of a state: nothing reads it"
    )
    assert finish(Solver(tiles("2 4 . / . . .", goal=8))).verdict == "unsolvable"


def test_facing_is_kept_where_a_word_reads_it():
    kept, dropped = Solver(puzzle("lele .", "lele is you, rock is move")), Solver(puzzle("lele .", "lele is you"))
    finish(kept), finish(dropped)
    assert (kept.states, dropped.states) == (7, 2)


def test_waiting_is_a_move():
    session = puzzle("lele+flag skull", "lele is you, flag is rock, rock is box, box is win")
    waiting = Session(replace(session.game, actions=()), session.level.written)
    assert finish(Solver(waiting)).script == "wait*2"


def test_it_searches_on_from_where_a_session_stands_and_leaves_that_alone():
    session = puzzle("lele . . flag", "lele is you, flag is win", "right")
    before = session.report()
    assert (finish(Solver(session)).script, session.report()) == ("right*2", before)


def test_it_works_on_a_game_whose_state_changes_in_place():
    def finish_line(world):
        if game.stats(world)["x"] == 3:
            world.set(Outcome("won"))

    game = replace(runner(), clock=Turns(), actions=("right",), systems=[*runner().systems, finish_line])
    assert finish(Solver(Session(game))).script == "right*6"


def test_a_win_that_does_not_replay_is_never_called_a_solution():
    calls = iter(range(10**6))
    game = replace(runner(), clock=Turns(), systems=[lambda world: next(calls) == 1 and world.set(Outcome("won"))])
    with pytest.raises(InputError, match="does not replay"):
        finish(Solver(Session(game)))


def test_it_keeps_within_its_memory_limit():
    yard = level(
        " / ".join([". . . . . . . .", ". rock . rock . rock . .", "lele . . . . . . ."] * 2),
        "lele is you, rock is push",
    )
    solver = Solver(Session(replace(WORDS, moves=None, distance=None), yard), memory_limit=6_000_000)
    tracemalloc.start()
    result = finish(solver)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert (result.verdict, result.out_of_memory) == ("timeout", True)
    assert 2_000_000 < peak < 6_000_000


def test_no_solution_is_status_1(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(level("lele .", "lele is you")))
    result = tilewright("solve", "words", tmp_path / "a.json", "--json")
    assert (result.returncode, json.loads(result.stdout)) == (
        1,
        {"verdict": "unsolvable", "solution": None, "states": 2},
    )
    assert solve_within(Session("words", "two-doors"), 0)[0].verdict == "timeout"
    assert "turn-based" in refusal("solve", "tetris", "marathon")


def test_a_win_that_needs_a_wait_is_found_where_waiting_long_seemed_idle():
    def stroll(world):
        steps = world[Score].points
        if world.input.pressed:
            world.set(Score(min(100, steps + 1)))
        elif steps == 90:
            world.set(Outcome("won"))

    game = Game(name="stroll", actions=("go",), size=lambda *_: (1, 1), systems=[stroll])
    assert solve_within(Session(game), 60)[0].script == "go*90 wait"


def test_states_that_differ_only_in_facing_are_kept_apart_where_move_reads_it():
    session = puzzle("lele", "lele is you, lele is move")
    assert Facing not in session.game.unread(session.world)
    still = puzzle("lele", "lele is you")
    assert Facing in still.game.unread(still.world)
    moving = Solver(session)
    assert (finish(moving).verdict, finish(plain := Solver(still)).verdict) == ("unsolvable",) * 2
    assert (moving.states, plain.states) == (4, 1)
