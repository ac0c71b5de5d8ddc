from functools import partial

import pytest

import tilewright_games.dropmerge as package
from player import Player
from tilewright import InputError, Session, testing
from tilewright.components import Falling, Tile
from tilewright.core.schedule import flattened
from tilewright.testing import picture

well = partial(testing.session, "dropmerge", width=3, height=5, gravity=False)


def dropped(stack, value, script="hard"):
    """The settled tiles after one of this value has been dropped, without the empty rows above them."""
    session = well(stack)
    world = session.world
    world.put(world.each(Falling)[0][0], Tile(value))
    session.play(script)
    for thing, _ in world.each(Falling):
        world.destroy(thing)
    return str(picture(world)).replace(". . . / ", ""), session.score


@pytest.mark.parametrize(
    ("stack", "value", "after", "score"),
    [
        (". 4 .", 2, ". 2 . / . 4 .", 0),
        (". 2 .", 2, ". 4 .", 4),
        ("2 . .", 2, "2 2 .", 0),
        (". 2 . / . 4 . / . 8 .", 2, ". 16 .", 4 + 8 + 16),
        ("8 . 16", 2, ". . .", 26),
        ("4 . . / 8 . 16", 2, "4 . .", 26),
        ("8 . 16 / 32 2 64", 2, "8 . 16", 4 + 100),
        ("4 . . / 8 . 16 / 4 32 64", 2, "4 . .", 26 + 100),
    ],
)
def test_a_tile_merges_while_it_can_and_then_full_rows_clear(stack, value, after, score):
    assert dropped(stack, value) == (after, score)


def test_merges_come_first_and_what_stood_on_a_cleared_row_comes_down():
    assert dropped("4 . . / 4 . 16", 2) == (". . .", 8 + 26)
    assert dropped("2 . . / 8 . 16", 4) == ("2 . .", 28)


def test_tiles_come_from_the_middle_of_the_top_row_as_they_were_shown():
    session, dealt = Session("dropmerge", "classic", seed=1, settings={"height": 32}), set()
    for _ in range(25):
        coming = session.report()["stats"]["next"]
        session.play("hard")
        assert session.report()["things"][0] == {"name": f"tile:{coming}", "x": 2, "y": 0}
        dealt.add(coming)
    assert dealt == {2, 4, 8, 16, 32, 64}


def test_it_is_lost_when_a_new_tile_has_no_room_and_undo_gives_the_last_one_back():
    session = well(". 128 . / . 256 . / . 512 . / . 128 .")
    start = session.hash
    session.play("hard")
    assert session.status == "lost"
    session.play("undo")
    assert (session.status, session.hash) == ("playing", start)


@pytest.mark.parametrize(("gravity", "row"), [(True, 2), (False, 0)])
def test_a_tile_falls_a_row_a_second(gravity, row):
    session = Session("dropmerge", settings={"gravity": gravity})
    session.play("wait*120")
    assert session.report()["things"][0]["y"] == row


def test_a_map_wider_than_the_well_is_refused():
    with pytest.raises(InputError, match="4 x 1 does not fit a field of 3 x 5"):
        well("2 . . 4")


def test_it_is_played_by_keys_and_shows_what_comes_next():
    player = Player.playing("dropmerge", seed=1).keys("enter left").frames(2).keys("space").frames(30)
    assert [(thing["x"], thing["y"]) for thing in player.session.report()["things"]] == [(2, 0), (1, 7)]
    assert player.reads(f"NEXT {player.session.report()['stats']['next']}")


def test_a_full_row_stays_until_it_adds_up_to_the_clear_sum():
    for least, left in ((26, 1), (27, 4)):
        session = well("8 . 16", clear_sum=least)
        session.world.put(session.world.each(Falling)[0][0], Tile(2))
        session.play("hard")
        assert len(session.report()["things"]) == left


def tiles_dropped(seed, choose, most):
    session = Session("dropmerge", seed=seed)
    for count in range(most):
        if session.status == "lost":
            return count
        way = choose(session, count) - 2
        session.play(("right " if way > 0 else "left ") * abs(way) + "hard")
    return most


def tidily(session, count):
    """On an equal tile, or else on the nearest larger one, and never on a high column."""
    falling, *settled = session.report()["things"]
    value = int(falling["name"][5:])

    def cost(x):
        column = [int(thing["name"][5:]) for thing in settled if thing["x"] == x]
        fit = 1.5 if not column else -6 if column[0] == value else 4 if column[0] < value else 0.5
        return fit + len(column) * (1.3 if x == 2 else 1)

    return min(range(5), key=cost)


@pytest.mark.long
@pytest.mark.parametrize("seed", range(5))
def test_on_the_first_level_blind_dropping_soon_loses_and_a_little_skill_lasts(seed):
    assert tiles_dropped(seed, lambda session, count: count % 5, 300) < 150
    assert tiles_dropped(seed, tidily, 600) == 600


def test_it_has_no_system_of_its_own():
    assert all(system.__module__.startswith("tilewright.") for system in flattened(package.DROPMERGE.systems))
