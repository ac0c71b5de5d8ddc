import pytest

from tilewright.components import Heading, Score, Tile
from tilewright.events import Merged, Moved
from tilewright.systems import merge, read_input, score_merges, slide
from tilewright.testing import picture, run


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        (". 2 . 4", "left", "2 4 . ."),
        (". 2 . 4", "right", ". . 2 4"),
        (". / 2 / . / 4", "up", "2 / 4 / . / ."),
        ("2 / . / 4 / .", "down", ". / . / 2 / 4"),
        (". # . 2", "left", ". # 2 ."),
    ],
)
def test_tiles_slide_as_far_as_they_can(board, before, action, after):
    world = board(before)
    run(world, read_input, slide, action=action)
    assert picture(world) == after


@pytest.mark.parametrize(
    ("before", "action", "after"),
    [
        ("2 2 4 .", "left", "4 4 . ."),
        ("4 4 4 .", "right", ". . 4 8"),
        ("2 2 2 2", "right", ". . 4 4"),
        ("4 2 2 .", "left", "4 4 . ."),
        ("2 . . 2", "left", "4 . . ."),
        ("2 4 2 .", "left", "2 4 2 ."),
        ("2 # 2 2", "left", "2 # 4 ."),
        ("2 / 2 / 2", "down", ". / 2 / 4"),
    ],
)
def test_equal_neighbours_merge_once_nearest_the_wall_first(board, before, action, after):
    world = board(before)
    run(world, read_input, slide, merge, action=action)
    assert picture(world) == after


@pytest.mark.parametrize(("before", "after", "score"), [("2 2 4 8", "16 . . .", 28), ("2 2 2 2", "8 . . .", 16)])
def test_a_cascade_merges_until_no_pair_is_left(board, before, after, score):
    world = board(before, cascade=True)
    run(world, read_input, slide, merge, score_merges, action="left")
    assert (picture(world), world[Score].points) == (after, score)


def test_the_score_grows_by_each_merged_tile(board):
    world = board("2 2 8 8")
    run(world, read_input, slide, merge, score_merges, action="left")
    assert world[Score].points == 20


def test_merge_takes_its_direction_from_a_component_and_not_from_a_key(board):
    world = board("2 2 / 2 .")

    def pull_down(world):
        for thing, _ in world.each(Tile):
            world.put(thing, Heading(0, 1))

    run(world, pull_down, merge, action="continue")
    assert picture(world) == ". . / 4 2"


def test_events_say_which_thing_moved_and_which_was_taken_in(board):
    world = board("2 . 2")
    (first,), (second,) = world.at(0, 0), world.at(2, 0)
    run(world, read_input, slide, merge, action="left")
    assert world.events == [Moved(second, -1, 0), Merged(first, second, 4)]
