import json
from itertools import combinations

import numpy as np
import pytest

from player import Player
from tilewright import Session
from tilewright.systems import piece_cells
from tilewright.view import Color
from tilewright_games.tetris.state import Piece

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
SIGHTS = {
    "protanopia": [[0.152, 1.053, -0.205], [0.115, 0.786, 0.099], [-0.004, -0.048, 1.052]],
    "deuteranopia": [[0.367, 0.861, -0.228], [0.280, 0.673, 0.047], [-0.012, 0.043, 0.969]],
    "tritanopia": [[1.256, -0.077, -0.179], [-0.078, 0.931, 0.148], [0.005, 0.691, 0.304]],
}


def played(script, **settings):
    session = Session("tetris", settings={"queue": "T", "gravity": False, **settings})
    session.play(script)
    return session


def test_instant_repeat_goes_to_the_wall_once_the_delay_is_over():
    lefts = [min(piece_cells(played(f"left*{ticks}", repeat_delay=5, repeat_every=0).world))[0] for ticks in (5, 6)]
    assert lefts == [2, 0]


@pytest.mark.parametrize(("factor", "row"), [(5, 3), (20, 10), (0, 19)])
def test_the_soft_drop_has_the_players_speed_and_does_not_lock(factor, row):
    assert max(y for _, y in piece_cells(played("soft*29", soft_factor=factor).world)) == row


def test_a_half_turn_is_one_step_and_kicks_off_the_floor():
    assert sorted(piece_cells(played("soft*9 flip").world)) == sorted(piece_cells(played("soft*9 cw cw").world))
    world = played("soft flip", soft_factor=0).world
    assert (world[Piece].state, max(y for _, y in piece_cells(world))) == (2, 19)


def test_handling_is_set_once_in_milliseconds_and_holds_in_every_mode():
    player = Player.playing("tetris", "sprint").click("Handling")
    assert player.reads("167 ms")
    assert player.keys("left down left left").reads("Instant")
    assert player.session.world.settings.repeat_every == 0
    settings = Player.playing("tetris", "dig").session.world.settings
    assert (settings.repeat_delay, settings.repeat_every) == (9, 0)
    assert Player.playing("tetris", repeat_delay=4).session.world.settings.repeat_delay == 4


def test_a_game_under_way_keeps_its_handling_and_is_still_resumed():
    player = Player.playing("tetris").keys("enter space").frames(5).keys("escape").click("Handling").keys("left")
    before = player.session.hash
    player.shell.quit()
    again = Player.playing("tetris")
    assert (again.session.hash, again.screen.playthrough.outdated) == (before, False)
    again.screen.restart()
    assert again.session.world.settings.repeat_delay == 9


def test_handling_that_a_release_kept_with_the_custom_game_is_the_players(home):
    home.mkdir()
    (home / "options.json").write_text(
        json.dumps({"format": 1, "custom": {"tetris": {"width": 12, "repeat_delay": 7}}})
    )
    settings = Player.playing("tetris").session.world.settings
    assert (settings.width, settings.repeat_delay) == (10, 7)


def test_play_begins_after_three_beats_or_with_the_first_key():
    player = Player.playing("tetris").keys("enter").frames(40)
    assert (player.session.tick, "2" in [text for text, _ in player.texts()]) == (0, True)
    assert player.frames(60).session.tick > 0
    assert Player.playing("tetris", "dig").keys("enter left").frames(1).session.script == "left"


def test_the_best_of_a_race_is_a_time_whatever_the_handling():
    race = {
        "game": "tetris",
        "legend": {"#": "block"},
        "map": ["###....###"],
        "settings": {"goal_lines": 1, "queue": "I"},
    }
    player = Player.playing("tetris", race, repeat_delay=3).keys("enter left right").frames(89).keys("space").frames(1)
    assert player.reads("in 0:01.5, at 0.67 pieces a second")
    player.shell.quit()
    assert Player.playing("tetris", race).reads("BEST 0:01.5")


@pytest.mark.parametrize("sight", SIGHTS)
def test_no_two_pieces_look_alike_to_a_colour_blind_player(sight):
    def lab(code):
        rgb = np.array(Color.of(code)[:3])
        seen = np.clip(np.array(SIGHTS[sight]) @ ((rgb + 0.055) / 1.055) ** 2.4, 0, 1)
        x, y, z = np.cbrt(np.array([[0.434, 0.376, 0.190], [0.213, 0.715, 0.072], [0.018, 0.109, 0.873]]) @ seen)
        return np.array([116 * y, 500 * (x - y), 200 * (y - z)])

    shapes = Session("tetris").world.settings.shapes.values()
    assert min(np.linalg.norm(lab(a.color) - lab(b.color)) for a, b in combinations(shapes, 2)) > 18
