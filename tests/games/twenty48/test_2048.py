from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from boards import session
from tilewright import InputError, Session
from tilewright.session.catalog import find_game, level_paths
from tilewright.testing import picture

MOVES = st.lists(st.sampled_from(["left", "right", "up", "down"]), max_size=40)


def values(game):
    return [int(thing["name"][5:]) for thing in game.report()["things"] if thing["name"] != "wall"]


def test_a_game_starts_with_two_tiles_unless_the_map_has_some():
    assert len(values(Session("2048"))) == 2
    assert len(values(session("# . / . ."))) == 2
    assert values(session("8 . / . .")) == [8]


@pytest.mark.parametrize("spawn", [0, 1, 3])
def test_a_move_that_changes_the_board_brings_new_tiles(spawn):
    game = session(". . 8 / . . .", spawn=spawn)
    game.play("left")
    assert len(values(game)) == 1 + spawn


def test_no_more_tiles_come_than_there_is_room_for():
    game = session(". 8", spawn=5)
    game.play("left")
    assert len(values(game)) == 2


def test_a_move_that_changes_nothing_draws_no_number_and_leaves_nothing_to_undo():
    game = session("2 4 . / . . .", spawn=1)
    before = game.hash
    game.play("left up wait continue")
    assert (game.hash, game.can_undo, game.report()["stats"]["moves"]) == (before, False, 0)


@pytest.mark.parametrize(("chance", "low", "high"), [(0, 0, 0), (0.1, 70, 130), (0.5, 450, 550), (1, 1000, 1000)])
def test_four_chance_is_the_share_of_fours(chance, low, high):
    game = session(". 8 " + ". " * 38 + "/ ." * 39, spawn=1000, four_chance=chance)
    game.play("left")
    assert low <= values(game).count(4) <= high


def test_every_empty_cell_is_as_likely_to_get_a_tile():
    cells = Counter((t["x"], t["y"]) for seed in range(400) for t in Session("2048", seed=seed).report()["things"])
    assert len(cells) == 16
    assert all(28 <= count <= 72 for count in cells.values())


def test_the_game_is_lost_when_the_board_is_full_and_no_merge_is_left():
    game = session(". 8 / 16 32", spawn=1)
    game.play("left")
    assert game.status == "lost"
    assert session("2 2 / 4 8").status == "playing"


def test_an_empty_cell_that_walls_shut_off_does_not_keep_a_game_alive():
    assert session("2 4 # .").status == "lost"


def test_after_the_end_moves_are_ignored_but_undo_works():
    game = session("1024 1024 .")
    game.play("left right right")
    assert (game.status, picture(game.world), game.tick) == ("won", "2048 . .", 1)
    game.play("undo")
    assert (game.status, game.score) == ("playing", 0)


def test_continue_plays_on_to_the_final_win():
    game = session("4 4 8 16", goal=8, final_goal=32)
    seen = []
    for step in ["left", "continue", "left", "left", "continue"]:
        game.play(step)
        seen.append(game.status)
    assert seen == ["won", "playing", "playing", "won", "won"]


def test_continue_with_no_move_left_loses():
    game = session("1024 1024", spawn=1)
    game.play("left")
    assert game.status == "won"
    game.play("continue")
    assert game.status == "lost"


@pytest.mark.parametrize("goal", [8, 16])
def test_a_goal_of_final_goal_or_more_is_final(goal):
    game = session("8 8 .", goal=goal, final_goal=8)
    game.play("left continue")
    assert game.status == "won"


def test_goal_zero_is_endless():
    game = session("8192 8192 .", goal=0)
    game.play("left")
    assert game.status == "playing"


def test_undo_restores_the_random_generator():
    game = Session("2048", seed=3)
    game.play("left up")
    first = game.report()
    game.play("undo undo left up")
    assert game.report() == first | {"tick": 6}


@pytest.mark.parametrize(("limit", "left"), [(0, 4), (1, 3), (3, 1), (200, 0)])
def test_undo_limit_is_the_moves_that_can_be_taken_back_in_a_row(limit, left):
    game = session("2 . .", undo_limit=limit)
    game.play("right left right left undo*9")
    assert game.report()["stats"] == {"moves": left, "best_tile": 2}


@given(st.integers(0, 999), st.booleans(), st.integers(2, 5), st.integers(2, 5), MOVES)
def test_a_move_keeps_the_sum_of_the_tiles_less_the_new_one(seed, cascade, width, height, moves):
    game = Session("2048", seed=seed, settings={"cascade": cascade, "width": width, "height": height})
    for move in moves:
        total, before = sum(values(game)), game.hash
        game.play(move)
        assert sum(values(game)) - total in ((0,) if game.hash == before else (2, 4))


def test_the_levels_are_those_of_the_manual():
    levels = {name: Session("2048", name).world for name in level_paths(find_game("2048"))}
    assert list(levels)[:7] == ["classic", "cascade", "even-odds", "endless", "3x3", "5x5", "pictures"]
    assert (levels["cascade"].settings.cascade, levels["cascade"].settings.undo_limit) == (True, 200)
    assert (levels["even-odds"].settings.four_chance, levels["even-odds"].settings.undo_limit) == (0.5, 1)
    assert (levels["endless"].settings.goal, levels["3x3"].width, levels["5x5"].height) == (0, 3, 5)


@pytest.mark.parametrize("name", ["pillar", "two-rooms", "vault", "pinwheel"])
def test_a_puzzle_is_won_on_the_last_move_of_its_solution(name):
    game = Session("2048", name)
    *opening, last = game.level.solutions[0].split()
    game.play(" ".join(opening))
    assert game.status == "playing"
    game.play(last)
    assert game.status == "won"
    assert f"in {len(opening) + 1} moves" in game.level.about


@pytest.mark.parametrize(
    ("rows", "message"),
    [
        ([["tile:2", "tile:two"]], 'row 1, column 2: "tile:two": a tile\'s number'),
        ([["tile:0"]], 'row 1, column 1: "tile:0"'),
        ([[None], ["wal"]], 'row 2, column 1: 2048 has no thing "wal"; did you mean "wall"?'),
        ([[None, ["wall", "tile:2"]]], "row 1, column 2: in 2048 a cell holds only one thing"),
        (["." * 65], "65 x 1 is past the limit of 64"),
    ],
)
def test_a_bad_map_is_refused_with_its_cell(rows, message):
    with pytest.raises(InputError) as caught:
        Session("2048", {"game": "2048", "map": rows})
    assert message in str(caught.value)
