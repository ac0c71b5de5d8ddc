import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from puzzles import level
from terminal import needs_opengl, python
from tilewright import InputError, Session
from tilewright.gym import GameEnv
from tilewright.session.catalog import game_names

each_game = pytest.mark.parametrize("name", game_names())


def make(name, **options):
    return gymnasium.make(f"tilewright/{name}-v1", **options)


def things(env, observation):
    """Those in the planes up to `other`. The later planes say more about the same things."""
    planes = env.unwrapped.planes
    named = observation["board"][: planes.index("other") + 1]
    return sorted((planes[plane], x, y) for plane, y, x in np.argwhere(named).tolist())


@needs_opengl
@each_game
@pytest.mark.filterwarnings("error::UserWarning")
def test_gymnasiums_own_checker_passes(name):
    check_env(make(name).unwrapped)


@pytest.mark.parametrize("name", ["2048", "words", "tetris", "dropmerge"])
def test_an_episode_is_the_sessions_game_with_its_score_as_reward(name):
    env, session, total = make(name), Session(name, seed=5), 0
    env.reset(seed=5)
    env.action_space.seed(1)
    for _ in range(150):
        action = env.action_space.sample()
        observation, reward, ended, _, info = env.step(action)
        session.play(env.unwrapped.actions[action])
        total += reward
        on_board = [tuple(thing.values()) for thing in session.report()["things"] if thing["y"] >= 0]
        assert things(env, observation) == sorted(set(on_board))
        assert (total, ended, info["status"]) == (session.score, session.status != "playing", session.status)


def test_stacked_things_and_unforeseen_names_are_all_seen():
    env = GameEnv("words", level("lele+grass ."))
    assert things(env, env.reset()[0]) == [("grass", 0, 0), ("lele", 0, 0)]
    env = GameEnv("2048", {"game": "2048", "map": [["tile:3", "tile:3"], [None, None]]}, {"spawn": 0})
    assert things(env, env.step(env.actions.index("left"))[0]) == [("other", 0, 0)]


def test_in_the_platformer_a_repeated_action_is_held_and_bullets_are_seen():
    env, session = GameEnv("pig"), Session("pig")
    env.reset(seed=0)
    for action in ["right+jump"] * 12 + ["right", "shoot"]:
        observation = env.step(env.actions.index(action))[0]
    session.play("right+jump*12 ~right shoot")
    assert env.session.hash == session.hash
    assert observation["board"][env.planes.index("other")].sum() == 1


RELEASED_ACTIONS = {
    "2048": "left right up down continue wait",
    "dropmerge": "left right soft hard wait",
    "pig": "left right jump shoot left+jump right+jump wait",
    "tetris": "left right soft hard rocket cw ccw hold wait flip",
    "words": "left right up down wait",
}


@each_game
def test_a_trained_agents_action_numbers_keep_their_meaning(name):
    assert GameEnv(name, version=1).actions == tuple(RELEASED_ACTIONS[name].split())


def test_version_0_is_refused():
    with pytest.raises(InputError, match="version: 0 is not 1"):
        GameEnv("2048", version=0)


def test_an_action_out_of_range_is_refused():
    with pytest.raises(InputError, match="from 0 to 5"):
        GameEnv("2048").step(-1)


@each_game
def test_it_runs_across_processes_as_in_one(name):
    def episode(mode):
        envs = gymnasium.make_vec(f"tilewright/{name}-v1", 2, vectorization_mode=mode)
        envs.reset(seed=3)
        envs.action_space.seed(3)
        steps = [envs.step(envs.action_space.sample())[:3] for _ in range(60)]
        envs.close()
        return steps

    np.testing.assert_equal(episode("async"), episode("sync"))


@needs_opengl
@pytest.mark.parametrize("context", ["fork", "spawn"])
def test_workers_draw_the_same_picture_even_after_their_parent_has_drawn(context):
    program = f"""
import gymnasium, tilewright.gym
env = gymnasium.make("tilewright/2048-v1", render_mode="rgb_array")
env.reset(seed=1)
mine = env.render()
envs = gymnasium.make_vec("tilewright/2048-v1", 2, "async", {{"context": "{context}"}}, render_mode="rgb_array")
envs.reset(seed=1)
envs.render()
first, second = envs.render()
envs.close()
print(mine.shape, (mine == first).all(), (mine == second).all())
"""
    result = python("-c", program)
    assert result.stdout.strip() == "(480, 640, 3) True False", result.stderr
