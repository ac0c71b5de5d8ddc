import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError
from tilewright.core.input import RESTART, UNDO, Input
from tilewright.core.script import ScriptWriter, inputs, parse

ACTIONS = ("left", "right", "jump")


def ticks(script, turn_based=False):
    return [str(given) for given in inputs(parse(script, ACTIONS, turn_based=turn_based))]


def test_in_real_time_a_count_holds_and_in_turns_it_presses_again():
    assert ticks("Right+JUMP*2\n~jump*2 wait") == ["right+jump", "~right+~jump", "~jump", "~jump", "wait"]
    assert ticks("right*3 undo*2", turn_based=True) == ["right"] * 3 + ["undo"] * 2


@pytest.mark.parametrize(
    ("script", "message"),
    [
        ("left jmup", 'step 2, "jmup": unknown action "jmup"; did you mean "jump"? Or choose from left, right, jump'),
        ("left*", "after * comes a count"),
        ("left*0", "after * comes a count"),
        ("left*-1", "after * comes a count"),
        ("left+", 'unknown action ""'),
        ("left+undo", "undo is a step of its own"),
        ("wait*" + "9" * 5000, "longer than the limit"),
        ("wait*9000000 wait*9000000", "longer than the limit"),
    ],
)
def test_a_bad_step_is_named(script, message):
    with pytest.raises(InputError) as caught:
        ticks(script)
    assert message in str(caught.value)


KEYS = st.dictionaries(st.sampled_from(ACTIONS), st.booleans(), max_size=2)
INPUTS = KEYS.map(lambda keys: Input(tuple(key for key in keys if keys[key]), tuple(keys)))


@given(st.lists(st.tuples(INPUTS | st.sampled_from([UNDO, RESTART]), st.integers(1, 3))), st.booleans())
def test_a_transcript_reads_back_as_the_inputs_that_it_was_given(runs, turn_based):
    played = [given for given, count in runs for _ in range(count)]
    writer = ScriptWriter(turn_based=turn_based)
    for one in played:
        writer.add(one)
    assert list(inputs(parse(str(writer), ACTIONS, turn_based=turn_based))) == played


def test_the_limit_is_on_all_of_a_scripts_steps_together():
    assert len(parse("wait*9999999 wait", (), turn_based=True)) == 2
    with pytest.raises(InputError, match=r"step 2.*longer than the limit"):
        parse("wait*9999999 wait*2", (), turn_based=True)
