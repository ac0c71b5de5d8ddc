from dataclasses import replace

import pytest

from player import Player
from tilewright import Session
from tilewright.backend.desktop.graphics import show
from tilewright.components import Moves
from tilewright.session.catalog import find_game
from tilewright.session.crash import GameCrashError
from tilewright.session.playback import Playback


def test_f3_shows_frame_time_entities_and_each_system_and_changes_no_outcome():
    player = Player.playing("tetris", seed=1).keys("enter f3")
    assert all(map(player.reads, ["Frame time", f"Entities {player.session.world.population}", "line_clear 0."]))
    assert not player.keys("f3").reads("Frame time")
    assert player.session.systems is player.session.game.systems
    again = Session("tetris", seed=1)
    again.play(player.session.script)
    assert again.hash == player.session.hash


def test_f9_saves_the_replay_so_far_under_a_new_name_each_time(home):
    player = Player.playing(seed=1).keys("enter left f9 up f9")
    ticks = []
    for path in home.glob("replays/2048-*.replay.json"):
        playback = Playback(path)
        playback.run()
        ticks.append((playback.session.tick, playback.diverged_at))
    assert sorted(ticks) == [(1, None), (2, None)]
    assert player.reads("Saved as")


def test_a_crash_in_the_window_saves_the_replay_and_spares_the_last_good_save(home, monkeypatch):
    def brittle(world):
        assert world[Moves].count < 3

    game = replace(find_game("2048"), systems=[*find_game("2048").systems, brittle])
    player = Player.playing(game, seed=1).keys("enter left up").frames(60)
    monkeypatch.setattr("tilewright.backend.desktop.graphics._run_window", lambda shell: player.keys("right down left"))
    with pytest.raises(GameCrashError, match=r"2048 crashed at tick \d. Its replay is saved as .*replays.2048-crash"):
        show(player.shell)
    assert [Session.load(path).script for path in home.glob("saves/*/*")] == ["left up"]
    with pytest.raises(AssertionError):
        Playback(next(home.glob("replays/*")), game).run()
