import sys
import time
from functools import partial

import pytest

from player import Player
from terminal import report, tilewright
from tilewright.app import start
from tilewright.session.setup import Setup
from tilewright_tools.game_code import GameFiles
from tilewright_tools.game_file import game_named

GAME = """
from tilewright import Game
from tilewright.components import Score
from watched_rules import WAGE

def pay(world):
    world.set(Score(world[Score].points + WAGE))

GAME = Game(name="watched", actions=("left", "right"), size=lambda level, settings: (1, 1), systems=[pay])
"""


@pytest.fixture
def watching(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr("tilewright.session.catalog._in_process", {})
    (tmp_path / "watched.py").write_text(GAME)
    (tmp_path / "watched_rules.py").write_text("WAGE = 1")
    file = str(tmp_path / "watched.py")

    def reload():
        return Setup.of(game_named(file))

    yield Player(start.player(reload(), reload=reload, code=GameFiles(file))).keys("left right left").frames(20)
    del sys.modules["watched"], sys.modules["watched_rules"]


def until(player, check):
    deadline = time.monotonic() + 20
    while not check():
        assert time.monotonic() < deadline
        player.frames(20)


def test_watch_reloads_the_code_and_plays_the_input_again(watching, tmp_path):
    (tmp_path / "watched_rules.py").write_text("WAGE = 5")
    until(watching, lambda: watching.session.score == 15)
    (tmp_path / "watched.py").write_text(GAME.replace('"right"', '"up"'))
    until(watching, lambda: watching.session.script == "left")
    assert watching.reads("up to right")


@pytest.mark.parametrize(
    ("code", "said"),
    [("WAGE = = 2", "watched_rules.py: line 1: SyntaxError"), ("WAGE = None", "watched.py: line 7: TypeError")],
)
def test_watch_shows_a_fault_as_a_notice_and_the_old_code_plays_on(watching, tmp_path, code, said):
    (tmp_path / "watched_rules.py").write_text(code)
    until(watching, partial(watching.reads, said))
    assert watching.keys("left").session.score == 4
    (tmp_path / "watched_rules.py").write_text("WAGE = 2")
    until(watching, lambda: watching.session.score == 8)
    assert not watching.reads(said)


def test_f3_shows_the_thing_under_the_pointer_and_the_events_of_the_tick():
    player = Player.playing("words").keys("f3 right")
    place = player.session.world.place(player.session.world.named("lele")[0])
    player.shell.pointer_moved(*player.middle(place.x, place.y))
    assert player.reads(f"GridPos(x={place.x}, y={place.y})")
    assert player.reads("Moved(thing=")


def test_f3_can_pause_a_real_time_game_and_step_it_by_one_tick():
    player = Player.playing("pig").keys("f3").frames(10).keys("f7")
    tick = player.session.tick
    assert player.frames(30).keys("f8").frames(30).session.tick == tick + 1
    assert player.keys("f3").frames(30).session.tick > tick + 20


def test_dump_lists_every_field_of_each_things_components():
    things = report("run", "words", "--input", "left", "--dump")["things"]
    assert next(one for one in things if one["name"] == "lele")["components"]["Facing"] == {"dx": -1, "dy": 0}
    assert "  Facing(dx=-1, dy=0)" in tilewright("run", "words", "--input", "left", "--dump").stdout
