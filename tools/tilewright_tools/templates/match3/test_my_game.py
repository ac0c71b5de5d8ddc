import pytest

from tilewright import Session
from tilewright.components import GridPos
from tilewright.testing import check_game, stages

from my_game import GAME
from my_game.board import Line, Power, colors, gems, possible_swaps
from my_game.rules import Cleared, Refused, moves_left, powers_earned, still_wanted

# Moving the lower ruby up makes a line of three.
THREE = "ruby ruby jade amber / jade amber ruby sapphire / amber jade sapphire jade"


@pytest.fixture
def tilewright_game():
    """The game that the `board` and `new_session` fixtures are of."""
    return GAME


def test_a_swap_that_makes_no_line_is_refused_and_costs_no_move(new_session):
    session = new_session(THREE, moves=5)
    before = session.hash
    session.play("swap@0,0:0,1")
    assert (session.world.seen(Refused), session.hash, moves_left(session.world)) == ([Refused()], before, 5)


def test_a_turn_is_shown_as_the_swap_then_the_line_going_and_then_the_fall(new_session):
    swapped, cleared, fallen, *_ = stages(new_session(THREE), "swap@2,1:2,0")
    assert [colors(swapped.world)[x, 0] for x in range(3)] == ["ruby"] * 3
    assert [event.place for event in cleared.world.seen(Cleared)] == [GridPos(0, 0), GridPos(1, 0), GridPos(2, 0)]
    assert [(stage.score, len(gems(stage.world))) for stage in (swapped, cleared, fallen)] == [
        (0, 12),
        (30, 9),
        (30, 12),
    ]


def test_longer_and_crossing_lines_earn_special_gems():
    across, down = [(x, 0) for x in range(5)], [(0, y) for y in range(3)]
    assert powers_earned([Line(across[:4], True)], swapped=[(2, 0), (2, 1)]) == {(2, 0): "row"}
    assert powers_earned([Line(across, True)], swapped=[(2, 0), (2, 1)]) == {(2, 0): "star"}
    assert powers_earned([Line(across[:3], True), Line(down, False)], swapped=[]) == {(0, 0): "bomb"}


def test_a_striped_gem_clears_its_column_and_the_ice_under_it(new_session):
    session = new_session(THREE.replace("/ amber", "/ amber+ice"))
    session.world.put(gems(session.world)[0, 0], Power("column"))
    cleared = stages(session, "swap@2,1:2,0")[1]
    assert ([cell for cell in gems(cleared.world) if cell[0] == 0], still_wanted(cleared.world)["ice"]) == ([], 0)


@pytest.mark.parametrize(("each", "status"), [(3, "won"), (99, "lost")])
def test_the_last_move_wins_only_if_it_meets_the_goals(new_session, each, status):
    session = new_session(THREE, moves=1, each=each)
    session.play("swap@2,1:2,0")
    assert session.status == status


@pytest.mark.parametrize("level", ["first-gems", "frozen-pond", "the-hourglass"])
def test_each_level_begins_with_a_swap_to_make_and_is_won_by_its_solution(level):
    session = Session(GAME, level)
    assert possible_swaps(session.world)
    session.play(session.level.solutions[0])
    assert session.status == "won"


def test_the_game_is_deterministic_and_survives_save_and_load():
    check_game(GAME, seeds=[1], ticks=60)
