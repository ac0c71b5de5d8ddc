import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from player import Player
from puzzles import level
from terminal import report, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.session import catalog
from tilewright.session.playback import Playback
from tilewright.session.save_slot import MOST_EARLIER_GAMES

RELEASE = Path(__file__).parents[2] / "released" / "ddda1c7"


def cave(folder, board="lele . flag", about="a typo"):
    folder.mkdir(exist_ok=True)
    words = {"odd": {"kind": "noun", "about": about}}
    (folder / "cave.json").write_text(json.dumps(level(board, "lele is you, flag is win", words=words)))
    return folder / "cave.json"


def played(path, keys, game="words"):
    player = Player.playing(game, path).keys(keys)
    session = player.session
    player.shell.quit()
    return session


def test_an_edit_keeps_the_win_and_the_game_which_can_be_finished_or_restarted_on_the_new_level(tmp_path):
    played(cave(tmp_path), "right right")
    played(cave(tmp_path), "right")
    player = Player.playing("words", cave(tmp_path, "lele . . . flag", "no typo"))
    assert (player.screen.playthrough.record.fastest, player.reads("an earlier version")) == (2, True)
    assert player.keys("r").session.world.width == 5
    assert player.keys("u right").session.status == "won"


def test_a_level_keeps_its_progress_when_moved_and_shares_none_with_a_namesake(tmp_path):
    played(path := cave(tmp_path / "mine"), "right")
    assert Player.playing("words", cave(tmp_path / "theirs", "flag . lele")).session.tick == 0
    assert Player.playing("words", path.rename(tmp_path / "cave.json")).session.tick == 1


def test_a_released_folder_still_shows_after_every_level_has_been_revised(home, tmp_path, monkeypatch):
    shutil.copytree(RELEASE / "home", home)
    for game in map(catalog.find_game, ("words", "2048", "tetris")):
        shutil.copytree(game.levels, folder := tmp_path / game.name)
        for path in folder.glob("*.json"):
            file = json.loads(path.read_text("utf-8"))
            path.write_text(json.dumps(file | {"title": "New", "words": {"odd": {"kind": "noun"}}}))
        monkeypatch.setitem(catalog._in_process, game.name, replace(game, levels=folder))
    for entry in json.loads((RELEASE / "progress.json").read_text("utf-8")):
        if entry["game"] in catalog._in_process and "." not in entry["level"] and not entry["words"]:
            shown = Player.playing(entry["game"], entry["level"], entry["seed"], **entry["settings"]).screen.playthrough
            found = shown.record.won, shown.record.score, shown.resumed and shown.session.hash
            assert found == (entry["won"], entry["best"], entry["under_way"] or False), entry


def test_progress_lists_a_released_folder_and_what_is_played_after_and_changes_nothing(home, tmp_path):
    assert report("progress") == {}
    shutil.copytree(RELEASE / "home", home)
    played("any-old-rock", "left")
    played(cave(tmp_path), "right right")
    before, found = sorted(home.rglob("*")), report("progress")
    assert found["words"]["errand"] == found["words"]["cave"] == {"won": True, "best": 0, "in_progress": False}
    assert found["words"]["any-old-rock"] == {"won": False, "best": 0, "in_progress": True}
    assert (found["2048"]["classic"]["best"], found["2048"]["classic, width 5, height 3"]["best"]) == (96, 164)
    assert "best 1,218" in tilewright("progress").stdout
    assert (sorted(home.rglob("*")), len(list(home.glob("saves/words/any-old-rock*")))) == (before, 1)


@pytest.mark.parametrize("game", ["words", "2048", "tetris", "pig", "dropmerge"])
@pytest.mark.parametrize("recording", [False, True])
def test_undo_takes_a_restart_back_in_every_game(game, recording, tmp_path):
    player = Player.playing(game, record_to=tmp_path / "r.json" if recording else None)
    player.shell.return_to(player.screen)
    before = player.keys("right down").frames(9).session.report()
    player.screen.restart()
    assert player.session.elapsed == 0
    assert player.keys("u").session.report() == before


def test_a_restarted_game_is_in_the_menu_next_time_and_the_longest_outlast_many_restarts(tmp_path):
    played(path := cave(tmp_path, "lele . ."), "right left " * 20 + "r " + "right r " * 15)
    player = Player.playing("words", path)
    assert (player.session.tick, len(player.screen.playthrough.slot.others())) == (0, MOST_EARLIER_GAMES)
    player.keys("escape").click("Other games").keys("up up enter")
    player.shell.quit()
    assert Player.playing("words", path).session.tick == 40


def test_of_two_windows_both_games_are_kept_and_the_longer_is_resumed(tmp_path):
    played(path := cave(tmp_path, "lele . ."), "right")
    long, short = Player.playing("words", path), Player.playing("words", path)
    long.keys("left right " * 20).shell.quit()
    short.keys("right left").shell.quit()
    player = Player.playing("words", path)
    assert (player.session.tick, player.reads("Another game of this level was kept")) == (41, True)
    assert player.keys("escape").click("Other games").keys("enter").session.script == "right right left"


def test_a_recording_is_on_the_disk_as_play_goes_on(tmp_path):
    Player.playing(seed=1, record_to=tmp_path / "r.json").keys("enter left up").frames(31)
    (playback := Playback(tmp_path / "r.json")).run()
    assert (playback.diverged_at, playback.session.script) == (None, "left up")


def test_a_list_of_levels_looks_at_its_folder_no_more_often_for_being_long(tmp_path, monkeypatch):
    def looks(count):
        (folder := tmp_path / str(count)).mkdir()
        for number in range(count):
            (folder / f"{number}.json").write_text('{"game": "2048"}')
        calls, real, shell = [], Path.glob, start.launcher()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "glob", lambda *arguments: calls.append(1) or real(*arguments))
            assert len(shell.top.open_levels(replace(Session("2048").game, levels=folder)).entries) == count
        return len(calls)

    assert looks(50) == looks(5)
