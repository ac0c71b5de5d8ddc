import pytest

from rooms import noughts
from terminal import needs_pettingzoo
from tilewright import InputError
from tilewright.gym import GameEnv, parallel_env
from tilewright_tools.templates import duel, reversi

GAMES = [("tetris", "versus"), (duel.GAME, None), (reversi.GAME, "quick")]

pytestmark = needs_pettingzoo


@pytest.mark.parametrize(("game", "level"), GAMES)
@pytest.mark.filterwarnings("ignore::DeprecationWarning")  # those of its own imports
@pytest.mark.filterwarnings("error::UserWarning")
def test_it_passes_pettingzoos_own_tests(game, level):
    from pettingzoo.test import parallel_api_test, parallel_seed_test

    parallel_api_test(parallel_env(game, level), num_cycles=60)
    parallel_seed_test(lambda: parallel_env(game, level), num_cycles=20)


@pytest.mark.parametrize(("game", "level"), [*GAMES, ("2048", None), ("words", None)])
def test_gymnasiums_sampler_takes_the_mask(game, level):
    env = GameEnv(game, level)
    _, info = env.reset(seed=1)
    env.step(env.action_space.sample(info["action_mask"]))
    assert env.session.tick == 1


def test_each_agent_has_its_own_mask_and_reward():
    env = parallel_env(noughts())
    _, infos = env.reset()
    assert [int(info["action_mask"].sum()) for info in infos.values()] == [9, 1]
    for turn, cell in enumerate(["0,0", "0,1", "1,0", "1,1", "2,0"]):
        _, rewards, *_ = env.step({env.agents[turn % 2]: env.actions.index(f"put@{cell}")})
    assert (rewards, env.agents) == ({"player_1": 1, "player_2": -1}, [])


def test_a_game_for_one_is_refused():
    with pytest.raises(InputError, match="is for one player"):
        parallel_env("2048")
