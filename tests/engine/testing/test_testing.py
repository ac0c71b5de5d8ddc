import random
from dataclasses import replace

import pytest

from runner import runner
from terminal import python
from tilewright import Game, InputError
from tilewright.components import Score
from tilewright.session.catalog import game_names
from tilewright.testing import board, check_game, picture


def hidden_memory(world):
    world.count = getattr(world, "count", 0) + 1
    world.set(Score(world.count))


def order_of_a_set(world):
    world.set(Score(int("".join(set("123456789")))))


BY_SET_ORDER = Game(name="by-set-order", actions=("go",), size=lambda *_: (1, 1), systems=[order_of_a_set])


@pytest.mark.parametrize("name", game_names())
def test_every_game_is_deterministic_and_survives_save_and_load(name):
    check_game(name, seeds=[1, 2], ticks=200)


@pytest.mark.long
def test_so_is_the_boss_fight():
    check_game("pig", "boss", seeds=[1], ticks=900)


@pytest.mark.parametrize(
    ("game", "fault"),
    [
        (replace(runner(), systems=[lambda world: world.set(Score(random.getrandbits(40)))]), "same input differ"),
        (replace(runner(), systems=[hidden_memory]), "saved and loaded goes on differently"),
        (BY_SET_ORDER, "another process plays differently"),
    ],
)
def test_the_check_finds_each_way_to_keep_state_outside_the_world(game, fault):
    with pytest.raises(AssertionError, match=f"{fault}, at tick [0-9]+ with seed 0: "):
        check_game(game, seeds=[0], ticks=40)


def test_a_board_equals_its_text_however_that_is_laid_out():
    world = board("words", "lele+grass # / ROCK .")
    assert picture(world) == "\n  grass+lele  #\n  ROCK        .\n"
    assert picture(world) != "lele # / ROCK ."


def test_a_wrong_arrow_is_refused():
    with pytest.raises(InputError, match='"lele@x": after @ comes one of'):
        board("words", "lele@x")


def test_the_plugin_shows_where_two_boards_differ(tmp_path):
    (tmp_path / "pytest.ini").write_text("[pytest]\ntilewright_game = 2048\n")
    (tmp_path / "test_mine.py").write_text(
        "from tilewright.testing import picture\n"
        "def test_it(board):\n"
        "    assert picture(board('2 4 / 8 16')) == '2 4 / 8 32'\n"
    )
    lines = [" ".join(line.split()) for line in python("-m", "pytest", tmp_path).stdout.splitlines()]
    assert "E assert the boards differ, first at row 2, column 2" in lines
    assert "E 8 [16] | 8 [32]" in lines
