import copy
import gc
import pickle

import numpy as np
import pytest

from tilewright import Session
from tilewright.gym import GameEnv
from tilewright.session.catalog import game_names

WAYS = [copy.deepcopy, lambda original: pickle.loads(pickle.dumps(original))]


@pytest.mark.parametrize("game", game_names())
@pytest.mark.parametrize("copied", WAYS, ids=["deepcopy", "pickle"])
def test_a_copy_of_a_session_is_independent_and_has_the_same_past(game, copied):
    def after(script):
        session = Session(game, seed=3)
        session.play(f"right*9 left*5 {script}")
        return session

    original = after("")
    twin = copied(original)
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
    env = GameEnv(game)
    env.reset(seed=1)
    env.step(1)
    twin = copied(env)
    for action in range(30):
        np.testing.assert_equal(twin.step(action % 3), env.step(action % 3))
    np.testing.assert_equal(twin.reset(), env.reset())


def test_copies_that_share_their_undo_steps_do_not_disturb_each_other():
    def played(script):
        session = Session("pig")
        session.play(script)
        return session

    start = "right*30 right+jump*20 wait*40 left*10 jump wait*60"
    original = played(start)
    twin = copy.deepcopy(original)
    twin.play("undo right*25 undo left*5 undo")
    original.play("right*9 undo undo")
    assert original.hash == played(f"{start} right*9 undo undo").hash
    assert twin.hash == played(f"{start} undo right*25 undo left*5 undo").hash
