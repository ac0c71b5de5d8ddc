import copy
import gc
import pickle

import pytest

from tilewright import Session
from tilewright.gym import GameEnv
from tilewright.session.catalog import game_names

WAYS = [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("copied", WAYS, ids=["deepcopy", "pickle"])
def test_a_copy_of_a_session_is_independent_and_has_the_same_past(game, copied):
    def after(script):
        (session := Session(game, seed=3)).play(f"right*9 left*5 {script}")
        return session

    twin = copied(original := after(""))
    twin.play("left*30")
    original.play("right*4")
    assert (original.report(), twin.report()) == (after("right*4").report(), after("left*30").report())
    del original
    gc.collect()
    twin.play("undo*33 right")
    assert (twin.report(), twin.script) == ((same := after("left*30 undo*33 right")).report(), same.script)


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("copied", WAYS, ids=["deepcopy", "pickle"])
def test_a_copy_of_an_environment_goes_on_as_the_original_does(game, copied):
    (env := GameEnv(game)).reset(seed=1)
    env.step(1)
    twin = copied(env)
    ours, theirs = ([one.step(action % 3)[0].tobytes() for action in range(30)] for one in (twin, env))
    assert (ours, twin.reset()[0].tobytes()) == (theirs, env.reset()[0].tobytes())
