"""The world's caches against a plain dict that is given the same writes."""

import copy

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tilewright import Component, InPlace, World
from tilewright.components import GridPos


class Red(Component):
    n: int = 0


class Spot(InPlace):
    x: float = 0
    y: float = 0


KINDS = {GridPos: lambda n: GridPos(n, 0), Red: Red, Spot: lambda n: Spot(n)}
QUERIES = [(GridPos,), (Red, GridPos), (Spot, Red), (GridPos, Red, Spot)]
ACTS = ["put", "put", "put_all", "remove", "destroy", "spawn", "assign", "look", "look", "cut", "undo"]


def digest_of(state):
    """That of a new world with these things, made in the opposite order."""
    world = World(3, 3)
    for parts in reversed(state.values()):
        world.spawn(*map(copy.copy, parts.values()))
    return world.digest()


def look(world, state):
    for kinds in QUERIES:
        having = [thing for thing in sorted(state) if set(kinds) <= state[thing].keys()]
        assert world.each(*kinds) == [(thing, *(state[thing][kind] for kind in kinds)) for thing in having]
    for x in range(3):
        assert world.at(x, 0) == tuple(thing for thing in sorted(state) if state[thing].get(GridPos) == GridPos(x, 0))
    assert world.digest() == digest_of(state)


def write(world, state, act, thing, kind, n):
    if act == "spawn":
        state[world.spawn(KINDS[kind](n))] = {kind: KINDS[kind](n)}
    elif act == "destroy":
        world.destroy(thing)
        state.pop(thing, None)
    elif act == "remove" and thing in state:
        world.remove(thing, kind)
        state[thing].pop(kind, None)
        if not state[thing]:
            del state[thing]
    elif act == "assign" and Spot in state.get(thing, ()):
        world.get(thing, Spot).y = state[thing][Spot].y = n
    elif act in ("put", "put_all"):
        for one in state.keys() if act == "put_all" else state.keys() & {thing}:
            world.put(one, KINDS[kind](n))
            state[one][kind] = KINDS[kind](n)


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(ACTS), st.integers(1, 14), st.sampled_from([*KINDS]), st.integers(0, 2)), min_size=20
    )
)
def test_queries_cells_hash_and_undo_agree_with_a_plain_dict(steps):
    world, state = World(3, 3), {}
    for n in range(12):
        parts = {kind: make(n % 3) for kind, make in KINDS.items()}
        state[world.spawn(*map(copy.copy, parts.values()))] = parts
    world.cut_journal()
    at_cut = copy.deepcopy(state)
    for act, *details in steps:
        if act == "look":
            look(world, state)
        elif act == "cut":
            world.cut_journal()
            at_cut = copy.deepcopy(state)
        elif act == "undo":
            world.apply_and_forget(world.cut_journal())
            state = copy.deepcopy(at_cut)
        else:
            write(world, state, act, *details)
    look(world, state)


def test_a_list_that_is_being_walked_never_changes():
    world = World(3, 3)
    things = [world.spawn(Red(n)) for n in range(20)]
    rows = world.each(Red)
    world.put(things[3], Red(99))
    world.destroy(things[4])
    assert (world.each(Red)[3][1], len(world.each(Red))) == (Red(99), 19)
    assert rows == [(thing, Red(n)) for n, thing in enumerate(things)]


def digest(*things):
    return digest_of({at: {type(part): part for part in parts} for at, parts in enumerate(things)})


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ([[Spot(1, 2)], [Spot(3, 4)]], [[Spot(1, 4)], [Spot(3, 2)]]),
        ([[Spot(1), Red(1)], [Spot(2), Red(2)]], [[Spot(1), Red(2)], [Spot(2), Red(1)]]),
        ([[Spot(1, 0)]], [[Spot(0, 1)]]),
        ([[Spot(2**60)]], [[Spot(2**60 + 1)]]),
        ([[Spot()]], [[Spot()], [Spot()]]),
    ],
)
def test_the_hash_tells_apart_which_thing_has_which_value(one, other):
    assert digest(*one) != digest(*other)


def test_equal_numbers_hash_alike():
    assert digest([Spot(2, -0.0)], [Spot(1, 1)]) == digest([Spot(2.0, 0)], [Spot(1.0, 1.0)])


def test_a_new_field_changes_no_hash():
    class Before(InPlace):
        stored_as = "test.grown"
        x: float

    class After(InPlace):
        stored_as = "test.grown"
        name: str = ""
        x: float = 7

    assert digest([Before(1)], [Before(2)]) == digest([After(x=1)], [After(x=2)])


def test_things_that_come_and_go_leave_nothing_behind():
    world = World(3, 3)
    world.spawn(Red())
    world.each(Red)
    world.digest()
    for _ in range(5000):
        world.destroy(world.spawn(Red()))
    table = world._tables[Red]
    assert len(table.changed) + sum(len(follower.changed or ()) for follower in table.followers) < 200
