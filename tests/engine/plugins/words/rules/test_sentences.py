import pytest
from hypothesis import given
from hypothesis import strategies as st

from puzzles import puzzle
from tilewright import InputError
from tilewright.components import FACINGS, Properties
from tilewright.events import Became, Spawned
from tilewright.plugins.words.rules import reading
from tilewright.systems import block_states, change, facing, use_traits
from tilewright.testing import board, picture, run
from tilewright.words import condition


@pytest.mark.parametrize(
    ("board", "expected"),
    [
        ("ROCK IS PUSH", "rock is push"),
        ("ROCK / IS / PUSH", "rock is push"),
        ("PUSH IS ROCK", ""),
        ("ROCK IS . PUSH", ""),
        (". ROCK . / WALL IS STOP / . PUSH .", "rock is push, wall is stop"),
        ("ROCK IS WALL IS STOP", "rock is wall, wall is stop"),
        ("WIN AND FLAG ON ROCK ROCK IS PUSH STOP AND", "rock is push"),
        ("ON ROCK IS PUSH AND NOT", "rock is push"),
        ("ROCK IS IS PUSH", ""),
        ("ROCK HAS PUSH", ""),
        ("ROCK HAS KEY AND BOX", "rock has box, rock has key"),
        ("ROCK IS PUSH AND MAKE KEY", "rock is push, rock make key"),
        ("ROCK AND BOX IS PUSH AND HOT", "box is hot, box is push, rock is hot, rock is push"),
        ("NOT ROCK IS WIN", "not rock is win"),
        ("NOT NOT ROCK IS NOT NOT WIN", "rock is win"),
        ("ROCK IS PUSH / ROCK IS NOT PUSH", "rock is not push"),
        ("ROCK ON GRASS IS WIN", "rock on grass is win"),
        ("ROCK NOT ON GRASS AND ON BOX AND KEY IS WIN", "rock not on grass and on box and key is win"),
        ("ROCK IS ROCK IS FLAG", "rock is rock"),
        ("SKULL IS DEFEAT / SKULL IS KILL", "skull is kill"),
        ("TEXT IS PUSH / TEXT IS NOT PUSH", ""),
        ("ROCK+BOX IS PUSH", "box is push, rock is push"),
    ],
)
def test_what_the_blocks_say(board, expected):
    assert ", ".join(puzzle(board).report()["rules"]) == expected


def test_blocks_in_a_sentence_are_lit_and_overruled_ones_struck():
    world = puzzle("ROCK IS PUSH AND HOT WIN", "rock is not hot").world
    states = block_states(world)
    assert [states.get(world.at(x, 0)[0]) for x in range(6)] == ["lit", "lit", "lit", "struck", "struck", None]


def test_not_before_a_subject_means_every_other_kind_of_thing_but_the_blocks():
    world = puzzle("rock box key WIN", "not rock is hot, key is not hot").world
    assert [world.name(thing) for thing in world.having("hot")] == ["box"]


def test_a_condition_follows_the_things_that_come_and_go():
    session = puzzle("lele rock grass .", "lele is you, rock is push, rock on grass is hot")
    assert [session.play(step) or len(session.world.having("hot")) for step in ("right", "right", "undo")] == [1, 0, 1]


def test_sentences_are_parsed_only_when_a_block_has_changed_and_idle_things_are_not_looked_at(monkeypatch):
    session = puzzle("lele . WIN . / " + "rock+grass " * 50, "lele is you, rock on grass is hot, wall on lele is hot")
    calls = []
    for name in ("spelt_rules", "set_properties"):
        real = getattr(reading, name)
        monkeypatch.setattr(reading, name, lambda *given, name=name, real=real: calls.append(name) or real(*given))
    session.play("right")
    assert set(calls) <= {"set_properties"}
    assert len(calls) < 4
    session.play("right")
    assert calls.count("spelt_rules") == 1


CELLS = (
    "lele rock box grass . . . . . LELE ROCK BOX GRASS TEXT IS IS IS IS ON NOT AND HAS PUSH MOVE SINK YOU SHIFT PULL"
)


@given(
    st.lists(st.sampled_from(CELLS.split()), min_size=30, max_size=30),
    st.lists(st.sampled_from(["left", "right", "up", "down", "wait", "undo"]), max_size=15),
)
def test_what_is_kept_up_to_date_equals_what_a_fresh_reading_gives(cells, steps):
    def seen(session):
        world = session.world
        things = sorted(
            (pos.x, pos.y, world.name(t), sorted(p.words)) for t, p in world.each(Properties) if (pos := world.place(t))
        )
        return session.report()["rules"], things

    fixed = "lele is you, rock on grass is move, box not on rock is push"
    session = puzzle(" / ".join(" ".join(cells[at : at + 6]) for at in range(0, 30, 6)), fixed, " ".join(steps))
    assert seen(session) == seen(puzzle(picture(session), fixed))


@pytest.mark.parametrize(
    ("board", "fixed", "message"),
    [
        ("rok", "", 'row 1, column 1: unknown noun "rok"; did you mean "rock"?'),
        (". PUHS", "", 'row 1, column 2: unknown word "puhs"; did you mean "push"?'),
        ("push", "", 'for its block, write "word:push"'),
        (".", "wall is stpo", 'rules: "wall is stpo": unknown word "stpo"; did you mean "stop"?'),
        (".", "rock" + " and rock" * 50 + " is hot" + " and hot" * 50, "more than the limit of 1,000 rules"),
        (".", "wall stop", "is not a sentence"),
        (".", "wall is stop win", "is not a sentence"),
    ],
)
def test_an_unknown_word_names_the_closest_known_one(board, fixed, message):
    with pytest.raises(InputError) as caught:
        puzzle(board, fixed)
    assert message in str(caught.value)


@pytest.mark.parametrize("board", ["lele . . rock", "rock . . lele", "lele / . / . / rock", "rock / . / . / lele"])
def test_a_condition_is_asked_again_when_a_cell_within_its_reach_changes(board):
    @condition(reach=2)
    def two_steps_from(world, thing, matches):
        here = world.place(thing)
        return any(matches(t) and abs(at.x - here.x) + abs(at.y - here.y) <= 2 for t, at in world.places.items())

    words = {"by": {"kind": "condition", "condition": "two_steps_from"}}
    session = puzzle(board, "lele is you, rock by lele is hot", words=words)
    assert not session.world.having("hot")
    toward = [["left", "right"], ["up", "down"]]["/" in board][board.startswith("lele")]
    session.play(toward)
    assert session.world.having("hot") == set(session.world.named("rock"))


def test_what_is_made_or_changed_has_its_properties_and_facing_at_once_and_says_so():
    world = board("words", "rock@^ box", rules=["rock make key", "box is flag", "key and flag is hot"])
    events = run(world, change)
    (key,), (flag,) = world.named("key"), world.named("flag")
    assert (world.having("hot"), facing(world, key)) == ({key, flag}, FACINGS["up"])
    assert events == [Became(flag, "box"), Spawned(key)]


def test_a_game_that_lists_the_systems_one_by_one_gets_the_traits_that_have_functions():
    world = board("words", "rock lele+spot spot / . . .", rules=["rock is fall", "spot is tele"])
    run(world, use_traits)
    assert picture(world) == ". spot lele+spot / rock . ."


def test_of_two_belts_under_a_thing_the_first_carries_it_and_a_row_of_riders_keeps_together():
    session = puzzle(". . . . / . rock+belt+spot@^ box+belt .", "belt and spot is shift, rock and box is stop", "wait")
    assert picture(session) == ". belt . . / . spot belt+rock box"
