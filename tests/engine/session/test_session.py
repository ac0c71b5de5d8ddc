from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from runner import Jumped, Landed, runner
from terminal import report
from tilewright import Game, InputError, Session, Undo
from tilewright.components import Moves, Score

TURNS = st.lists(st.sampled_from(["left", "right", "up", "down"] * 3 + ["undo", "continue", "restart"]), max_size=30)
TICKS = st.lists(st.sampled_from(["right*7", "~right*30", "jump", "land", "wait*3", "undo"]), max_size=20)
BY_EVENTS = Undo(takes_back=(Jumped,), returns_to=(Landed,))


def stats(game, script):
    session = Session(game)
    session.play(script)
    return session.report()["stats"]


@given(st.integers(0, 99), TURNS, st.sampled_from(["left", "right", "up", "down"]))
def test_undo_restores_the_hash(seed, opening, move):
    session = Session("2048", seed=seed, settings={"width": 3, "height": 2, "goal": 16})
    session.play(" ".join(opening))
    before = session.report()
    session.play(move)
    if session.hash != before["hash"]:
        session.play("undo")
    assert session.report() | {"tick": 0} == before | {"tick": 0}


def goes_on_alike(session, before, after, path):
    session.play(" ".join(before))
    session.save(path)
    loaded = Session.load(path, session.game)
    for step in ["wait", *after, "undo*40"]:
        assert loaded.report() == session.report()
        session.play(step)
        loaded.play(step)
    assert loaded.report() == session.report()


@given(st.integers(0, 99), TURNS, TURNS)
def test_a_saved_and_loaded_session_goes_on_exactly_as_the_original(tmp_path_factory, seed, before, after):
    session = Session("2048", seed=seed, settings={"width": 3, "goal": 16, "undo_limit": 5})
    goes_on_alike(session, before, after, tmp_path_factory.getbasetemp() / "turns.json")


@given(st.sampled_from([Undo(), BY_EVENTS]), TICKS, TICKS)
def test_so_does_a_real_time_one_with_a_free_body(tmp_path_factory, undo, before, after):
    goes_on_alike(Session(runner(undo=undo)), before, after, tmp_path_factory.getbasetemp() / "ticks.json")


def test_two_processes_with_different_hash_seeds_agree():
    script = "left up right down undo up " * 20
    here = Session("2048", seed=9)
    here.play(script)
    for hash_seed in ("1", "2"):
        assert report("run", "2048", "--seed", 9, "--input", script, PYTHONHASHSEED=hash_seed) == here.report()


def test_sessions_are_independent_when_interleaved_and_across_threads():
    script = ["left", "up", "undo", "right", "down"] * 20

    def alone(seed):
        session = Session("2048", seed=seed)
        session.play(" ".join(script))
        return session.report()

    sessions = [Session("2048", seed=seed) for seed in range(6)]
    for step in script:
        for session in sessions:
            session.play(step)
    with ThreadPoolExecutor(3) as pool:
        assert [session.report() for session in sessions] == list(pool.map(alone, range(6)))


def test_restart_returns_to_the_start_and_forgets_the_history():
    session = Session("2048", seed=4)
    start = session.report()
    session.play("left up restart undo")
    assert session.report() == start | {"tick": 4}


def test_a_script_with_a_fault_plays_none_of_its_steps():
    session = Session("2048")
    with pytest.raises(InputError, match="left, right, up, down, continue"):
        session.play("left jump")
    assert session.tick == 0


def test_the_hash_covers_the_settings_that_bear_on_play_and_no_others():
    def hash_with(**settings):
        return Session("2048", settings=settings).hash

    assert hash_with() == hash_with(width=4, theme="garden") != hash_with(cascade=True)


def test_a_levels_seed_is_the_default():
    level = {"game": "2048", "seed": 8}
    assert Session("2048", level).hash == Session("2048", seed=8).hash != Session("2048", level, seed=0).hash


def test_in_real_time_undo_takes_back_the_last_press():
    assert stats(runner(), "right*4 jump ~right*6 undo") == {"x": 2, "jumps": 0}
    assert stats(runner(), "right*4 jump ~right*6 undo undo") == {"x": 0, "jumps": 0}
    assert stats(runner(), "jump right*999999 undo") == {"x": 0, "jumps": 1}


@pytest.mark.parametrize(
    ("script", "x", "jumps"),
    [
        ("right*2 undo", 1, 0),
        ("right*2 land right*2 jump right*2 undo", 1, 0),
        ("right*2 land jump right*2 land right*2 land right*2 undo", 1, 0),
        ("jump land right*2 land jump undo", 1, 1),
        ("jump land right*2 land jump undo undo", 0, 0),
    ],
)
def test_a_game_can_name_the_events_that_mark_its_undo_points(script, x, jumps):
    assert stats(runner(undo=BY_EVENTS), script) == {"x": x, "jumps": jumps}


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"game": "2049"}, 'unknown game "2049"; did you mean "2048"?'),
        ({"level": "clasic"}, 'no level "clasic"; did you mean "classic"?'),
        ({"level": "gone.json"}, "gone.json: cannot be read: no such file"),
        ({"level": "x" * 5000 + ".json"}, "cannot be read"),
        ({"level": 5}, "expected an object"),
        ({"level": {"game": "other"}}, 'is a level of "other"'),
        ({"seed": "7"}, 'seed: "7" is not a whole number'),
        ({"seed": 2**64}, "at most 64 bits"),
        ({"settings": {"widht": 5}}, 'unknown setting "widht"; did you mean "width"?'),
        ({"settings": {"width": 65}}, 'setting "width": 65 is not a whole number from 2 to 64'),
        ({"settings": {"width": True}}, "true is not a whole number"),
        ({"settings": {"width": 4.5}}, "4.5 is not a whole number"),
        ({"settings": {"cascade": 1}}, "1 is not true or false"),
        ({"settings": {"four_chance": float("nan")}}, "four_chance"),
        ({"settings": [1]}, "expected a dict"),
        ({"level": "pillar", "settings": {"width": 6}}, "the map's width is 4"),
        ({"words": "pack.json"}, "expected a list"),
        ({"words": [{"words": {"ghost": {"knid": "noun"}}}]}, 'word "ghost": unknown key "knid"'),
    ],
)
def test_bad_input_is_named(arguments, message):
    with pytest.raises(InputError) as caught:
        Session(**{"game": "2048"} | arguments)
    assert message in str(caught.value)


def test_a_turn_that_changes_only_a_tally_reaches_an_undo_step_that_was_saved_before(tmp_path):
    def count(world):
        world.set(Score(world[Score].points + 1) if world.input.pressed == ("score",) else Moves(7))

    game = Game(name="count", actions=("score", "tally"), systems=[count], size=lambda *_: (1, 1))
    original = Session(game)
    for script in ("score", "tally"):
        original.play(script)
        original.save(tmp_path / "save.json")
    loaded = Session.load(tmp_path / "save.json", game)
    loaded.play("undo")
    assert (loaded.score, loaded.world[Moves].count) == (0, 0)
