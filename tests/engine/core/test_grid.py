from itertools import pairwise, product

from hypothesis import given
from hypothesis import strategies as st

from tilewright import World
from tilewright.grid import distances, path, visible

CELLS = list(product(range(9), range(7)))
WORLD = World(9, 7)
cell, walls = st.sampled_from(CELLS), st.sets(st.sampled_from(CELLS), max_size=25)


def among(cells):
    return lambda x, y: (x, y) in cells


def beside(x, y):
    return [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


@given(st.sets(cell, min_size=1, max_size=3), walls)
def test_each_distance_is_one_more_than_its_nearest_neighbours(goals, blocked):
    steps = distances(WORLD, goals, among(blocked))
    for here in CELLS:
        near = [steps[one] + 1 for one in beside(*here) if one in steps and here not in blocked]
        assert steps.get(here) == (0 if here in goals else min(near, default=None))


@given(cell, cell, walls)
def test_a_path_is_a_shortest_one(start, goal, blocked):
    blocked = blocked - {start, goal}
    way, steps = path(WORLD, start, goal, among(blocked)), distances(WORLD, [goal], among(blocked))
    assert (None if way is None else len(way)) == steps.get(start)
    assert all(after in beside(*before) and after not in blocked for before, after in pairwise([start, *(way or [])]))


@given(walls, st.sampled_from([2, 3.5, 20]))
def test_if_one_open_cell_sees_another_the_other_sees_it(opaque, radius):
    seen = {one: visible(WORLD, one, radius, among(opaque)) for one in CELLS if one not in opaque}
    assert all(one in seen[other] for one in seen for other in seen[one] - opaque)


def test_a_wall_is_seen_and_hides_what_is_behind_it():
    wall = {(4, y) for y in range(7)}
    assert visible(WORLD, (1, 3), 20, among(wall)) == {(x, y) for x, y in CELLS if x <= 4}


def test_in_the_open_the_view_is_a_disc():
    assert visible(WORLD, (0, 0), 3, among(())) == {(x, y) for x, y in CELLS if x * x + y * y <= 9}
