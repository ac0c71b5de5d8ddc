from dataclasses import replace

import numpy as np

from puzzles import level
from tilewright.components import Sight
from tilewright.gym import GameEnv
from toys import HOUSE, LAMPS, ROOMS, showdown


def play(env, *actions):
    env.reset(seed=3)
    return [env.step(env.actions.index(action)) for action in actions][-1]


def test_tetris_shows_its_previews_its_hold_and_a_piece_above_the_field():
    env = GameEnv("tetris", settings={"queue": "I O T S", "previews": 2}, version=1)
    number = {letter: at for at, letter in enumerate(env.session.world.settings.shapes, 1)}
    seen = play(env, "hold")[0]
    assert (seen["piece"][0], seen["held"].tolist()) == (number["O"], [number["I"], 1])
    assert (seen["previews"].tolist(), seen["piece_cells"][1::2].min()) == ([number["T"], number["S"]], -1)


def test_a_platformer_shows_speeds():
    env = GameEnv("pig", version=1)
    seen, *_ = play(env, *["right"] * 20)
    ((y, x),) = np.argwhere(seen["board"][env.planes.index("player:1")])
    assert seen["motion"][2, y, x] == env.session.world.settings.run_speed


def test_a_win_is_rewarded():
    env = GameEnv("words", level("lele flag", "lele is you, flag is win"))
    assert play(env, "right")[1:3] == (1, True)


def test_the_mask_is_the_games_moves():
    game = replace(LAMPS, moves=lambda world: [f"light@{x},0" for x in range(3) if not world.at(x, 0)])
    env = GameEnv(game, version=1)
    mask = play(env, "light@1,0")[-1]["action_mask"]
    assert [name for name, allowed in zip(env.actions, mask, strict=True) if allowed] == ["light@0,0", "light@2,0"]
    assert env.actions[env.action_space.sample(mask)] in ("light@0,0", "light@2,0")


def test_each_player_has_an_action_and_the_reward_is_the_firsts():
    env = GameEnv(showdown(players=2), version=1)
    env.reset()
    fire, wait = map(env.actions.index, ("fire", "wait"))
    assert [env.step(np.array(pair))[1:3] for pair in ((fire, fire), (wait, fire))] == [(1, False), (-1, True)]


def test_an_agent_sees_no_more_than_a_player():
    game = replace(ROOMS, start=[lambda world: world.set(Sight(frozenset({(0, 0), (1, 0)})))])
    env = GameEnv(game, HOUSE, version=1)
    board = env.reset()[0]["board"]
    assert [board[env.planes.index(name)].sum() for name in ("altar", "rock", "unseen")] == [1, 0, 10]


def test_an_observation_keeps_its_shape_on_another_map():
    env = GameEnv(ROOMS, HOUSE, version=1)
    seen = play(env, "right", "right")[0]
    assert (seen in env.observation_space, seen["board"][env.planes.index("gem"), 1, 0]) == (True, 1)
