import itertools
import json
import math
import multiprocessing
import random
from dataclasses import replace
from itertools import islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import CORPUS, level, needs_corpus, puzzle
from terminal import report, tilewright
from tilewright import Game, Session
from tilewright.components import Outcome, Score
from tilewright.core.schedule import run
from tilewright.gym import GameEnv
from tilewright.search.exhaustive import Exhaustive
from tilewright.search.guided import Guided
from tilewright.search.search import Solver
from tilewright.systems import words_distance, words_moves
from tilewright.testing import picture
from tilewright_tools.importers import read_collection
from tilewright_tools.solving import solve_within

pytestmark = pytest.mark.long

SOKOBAN = "lele is you, wall is stop, box is push, box is cargo, spot is goal"


def finish(searcher, most=10**9):
    search = searcher.search()
    try:
        for _ in range(most):
            next(search)
    except StopIteration as end:
        return end.value


def count_to(goal, **fields):
    def count(world):
        points = min(60, max(0, world[Score].points + ("up" in world.input.held) - ("down" in world.input.held)))
        world.set(Score(points))
        if points == goal and "stop" in world.input.held:
            world.set(Outcome("won"))

    return Session(
        Game(name="count", actions=("up", "down", "stop"), size=lambda *_: (1, 1), systems=[count], **fields)
    )


def test_a_games_whole_moves_and_distance_lead_straight_to_a_win():
    session = count_to(
        50, moves=lambda world: ["up*10", "down*3", "stop"], distance=lambda world: abs(50 - world[Score].points)
    )
    guided = Guided(session, 10**9)
    assert finish(guided, 40).script.endswith("stop")
    assert guided.states < 25


@pytest.mark.parametrize(
    "fields",
    [
        {"moves": lambda world: ["up*10", "stop"]},
        {"moves": lambda world: ["up*10", "stop"] if world[Score].points else ["up"]},
        {"distance": lambda world: math.inf},
    ],
)
def test_wrong_guesses_change_no_verdict(fields):
    assert solve_within(count_to(7, **fields), 60)[0].verdict == "solved"
    assert solve_within(count_to(99, **fields), 60)[0].verdict == "unsolvable"


def test_whole_moves_mask_no_step():
    env = GameEnv("words", version=1)
    assert env.reset()[1]["action_mask"].all()


def test_a_far_sentence_is_one_move_whatever_the_words_are_called():
    rows = [["."] * 20 for _ in range(14)]
    for x, y, name in ((0, 0, "lele"), (3, 11, "ROCK"), (16, 2, "IS"), (17, 11, "PRIZE"), (19, 0, "rock")):
        rows[y][x] = name
    prize = {"kind": "property", "reactions": [{"on": "touch", "other": "you", "do": [{"effect": "win"}]}]}
    session = Session("words", level(" / ".join(map(" ".join, rows)), "lele is you", words={"prize": prize}))
    session.play(finish(Guided(session, 10**9), 30).script)
    assert session.status == "won"


@pytest.mark.parametrize(
    ("text", "pushes"),
    [
        (". . . . / lele box . spot / . . . .", 2),
        ("box . . / . lele . / . spot .", math.inf),
        (". . . . . / . box box lele . / . box box . . / spot spot spot spot .", math.inf),
        ("box . . . / . lele box spot", 1),
    ],
)
def test_the_distance_is_in_pushes_and_stuck_cargo_is_a_dead_end(text, pushes):
    assert words_distance(puzzle(text, SOKOBAN).world) == pushes


CELLS = st.sampled_from(
    [".", ".", ".", ".", ".", ".", "wall", "rock", "water", "ROCK", "WALL", "IS", "WIN", "PUSH", "flag"]
)


@given(st.lists(CELLS, min_size=29, max_size=29), st.sampled_from(["standard", "baba"]))
def test_a_short_cut_to_a_single_push_or_touch_leads_where_its_steps_do(cells, dialect):
    cells.insert(14, "lele")
    text = " / ".join(" ".join(cells[at : at + 6]) for at in range(0, 30, 6))
    rules = "lele is you, wall is stop, rock is push, water is sink"
    origin = Session("words", level(text, rules, settings={"dialect": dialect}))
    for plan in [plan for plan in words_moves(origin.world) if plan.effort > 0 and "bring" not in str(plan.aim)][:12]:
        quick, slow = origin.fork(), origin.fork()
        made = plan.make(quick.world)
        if made:
            for step in made.to_play:
                quick.world.begin_tick(step)
                run(quick.world, quick.systems)
            for step in made.steps():
                slow.step(step)
            assert picture(quick) == picture(slow) or quick.report()["rules"] != slow.report()["rules"]


def test_a_win_that_only_a_short_cut_gives_is_dropped():
    def lava_in_the_middle(world):
        if any(world.place(thing).x == 2 for thing in world.named("lele")):
            world.set(Outcome("lost"))

    session = puzzle("lele . . . . flag", "lele is you, flag is win")
    game = replace(session.game, systems=[*session.game.systems, lava_in_the_middle])
    assert solve_within(Session(game, session.level.written), 60)[0].verdict == "unsolvable"


@needs_corpus
@pytest.mark.slow
def test_shortest_agrees_with_known_fewest_moves():
    levels = read_collection(CORPUS / "sokoban" / "microban.xsb")
    fewest = json.loads((CORPUS / "sokoban" / "solutions.json").read_text())
    for number in sorted(fewest, key=lambda number: len(fewest[number]))[:5]:
        found = finish(Exhaustive(Session("words", levels[int(number) - 1]), 10**9, shortest=True))
        assert len(found.steps) == len(fewest[number])


def test_shortest_on_the_command_line_gives_the_fewest_moves_or_says_that_time_ran_out(tmp_path):
    (tmp_path / "a.json").write_text(
        json.dumps(level("lele rock flag / . . .", "lele is you, rock is stop, flag is win"))
    )
    assert report("solve", "words", tmp_path / "a.json", "--shortest")["solution"] == "down right*2 up"
    result = tilewright("solve", "words", "two-doors", "--shortest", "--seconds", 0)
    assert (result.returncode, "time ran out" in result.stderr) == (1, True)


def test_another_process_can_find_the_win_and_none_outlives_the_search(monkeypatch):
    class Lazy(Solver):
        def __init__(self, *given, variant=0, **more):
            super().__init__(*given, variant=variant, **more)
            if not variant:
                self.search = lambda: (None for _ in itertools.count())

    monkeypatch.setattr("tilewright_tools.solving.Solver", Lazy)
    session = Session("words", "say-the-word")
    session.play(solve_within(session, 100, processes=2)[0].script)
    assert (session.status, multiprocessing.active_children()) == ("won", [])


def test_cargo_is_hauled_into_a_tight_room_without_playing_each_push():
    board = """
        # # # # # # # # # # #
        # spot spot spot spot . . . . . #
        # # # # # . box . box . #
        # . . . # . . box . . #
        # . . . # . box . lele . #
        # . . . # . . . . . #
        # # # # # # # # # # #
    """.strip().replace("#", "wall")
    rules = "lele is you, wall is stop, box is push, box is cargo, spot is goal"
    session = Session("words", level(" / ".join(board.splitlines()), rules))
    (plan,) = [plan for plan in words_moves(session.world) if plan.work]
    steps = []

    def search():
        steps.extend((yield from plan.work(random.Random(0))))

    list(search())
    for step in steps:
        session.step(step)
    assert session.status == "won"


@pytest.mark.parametrize("name", ["errand", "delivery"])
def test_the_search_by_situations_wins_by_real_steps(name):
    session = Session("words", name)
    results = []

    def search():
        results.append((yield from Solver(session, variant=1).search()))

    list(islice(search(), 20_000))
    session.play(results[0].script)
    assert session.status == "won"
