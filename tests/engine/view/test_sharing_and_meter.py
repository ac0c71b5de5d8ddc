from dataclasses import replace

import pytest

from desk import Desk
from tilewright import Session
from tilewright.components import Moves
from tilewright.core.catalog import find_game
from tilewright.core.crash import GameCrash
from tilewright.core.playback import Playback
from tilewright.view import app


def test_f3_shows_frame_time_entities_and_each_system_and_changes_no_outcome():
    desk = Desk.playing("tetris", seed=1).keys("enter f3")
    assert all(map(desk.reads, ["Frame time", f"Entities {desk.session.world.population}", "line_clear 0."]))
    assert not desk.keys("f3").reads("Frame time")
    assert desk.session.systems is desk.session.game.systems
    again = Session("tetris", seed=1)
    again.play(desk.session.script)
    assert again.hash == desk.session.hash


def test_f9_saves_the_replay_so_far_under_a_new_name_each_time(home):
    desk = Desk.playing(seed=1).keys("enter left f9 up f9")
    ticks = []
    for path in home.glob("replays/2048-*.replay.json"):
        (playback := Playback(path)).run()
        ticks.append((playback.session.tick, playback.diverged_at))
    assert sorted(ticks) == [(1, None), (2, None)]
    assert desk.reads("Saved as")


def test_a_crash_in_the_window_saves_the_replay_and_spares_the_last_good_save(home, monkeypatch):
    def brittle(world):
        assert world[Moves].count < 3

    game = replace(find_game("2048"), systems=[*find_game("2048").systems, brittle])
    desk = Desk.playing(game, seed=1).keys("enter left up").frames(60)
    monkeypatch.setattr(app, "run_window", lambda shell: desk.keys("right down left"))
    with pytest.raises(GameCrash, match=r"2048 crashed at tick \d. Its replay is saved as .*replays.2048-crash"):
        app.show(desk.shell)
    assert [Session.load(path).script for path in home.glob("saves/*/*")] == ["left up"]
    with pytest.raises(AssertionError):
        Playback(next(home.glob("replays/*")), game).run()
