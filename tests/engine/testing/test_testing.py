import random
from dataclasses import replace

import pytest

from runner import runner
from terminal import python
from tilewright import Game, InputError, Undo, World
from tilewright.components import Falling, Heading, Outcome, Score
from tilewright.events import TimeUp
from tilewright.session.catalog import game_names
from tilewright.systems import read_input
from tilewright.testing import board, check_game, picture, run, session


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


def test_the_check_finds_a_system_that_only_rewinding_would_break():
    class Seen(dict):
        pass

    def counts_visits(world):
        """It keeps a note outside the world, which a wrong guess spoils."""
        tick = world[Score].points + 1
        world.set(Score(tick + 1000 * (world.resource(Seen).setdefault(tick, world.input) != world.input)))

    game = replace(runner(), systems=[counts_visits], undo=Undo(enabled=False))
    with pytest.raises(AssertionError, match="a game that was rewound and played again differs"):
        check_game(game, seeds=[0], ticks=60)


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


def test_run_shows_its_systems_the_given_and_the_emitted_events_in_the_first_tick_alone():
    world, seen = World(1, 1), []
    world.emit(TimeUp(1))
    assert run(world, lambda world: seen.append(world.seen(TimeUp)), ticks=2, events=[TimeUp(2)]) == []
    run(world, lambda world: world.emit(TimeUp(3)))
    run(world, lambda world: seen.append(world.seen(TimeUp)))
    assert seen == [[TimeUp(1), TimeUp(2)], [], []]


def test_what_a_system_wrote_for_its_tick_can_be_read_and_is_gone_in_the_next():
    played = session("2048", "2 . .")
    run(played.world, read_input, action="right")
    assert [heading for _, heading in played.world.each(Heading)] == [Heading(1, 0)]
    played.play("wait")
    assert picture(played) == "2 . ."


@pytest.mark.parametrize(("game", "cell"), [("tetris", "block"), ("dropmerge", "4"), ("2048", ".")])
def test_a_board_that_is_not_dealt_holds_only_its_text(game, cell):
    text = " / ".join([f"{cell} {cell} {cell} ."] * 4)
    world = board(game, text, deal=False, width=4, height=4)
    assert (picture(world), world.each(Falling), world[Outcome].status) == (text, [], "playing")
