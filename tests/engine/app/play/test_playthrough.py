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
from tilewright.session.progress.slot import MOST_EARLIER_GAMES

RELEASE = Path(__file__).parents[3] / "released" / "ddda1c7"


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
    path = cave(tmp_path / "mine")
    played(path, "right")
    assert Player.playing("words", cave(tmp_path / "theirs", "flag . lele")).session.tick == 0
    assert Player.playing("words", path.rename(tmp_path / "cave.json")).session.tick == 1


def test_a_released_folder_still_shows_after_every_level_has_been_revised(home, tmp_path, monkeypatch):
    shutil.copytree(RELEASE / "home", home)
    for game in map(catalog.find_game, ("words", "2048", "tetris")):
        folder = tmp_path / game.name
        shutil.copytree(game.levels, folder)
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
    path = cave(tmp_path, "lele . .")
    played(path, "right left " * 20 + "r " + "right r " * 15)
    player = Player.playing("words", path)
    assert (player.session.tick, len(player.screen.playthrough.slot.others())) == (0, MOST_EARLIER_GAMES)
    player.keys("escape").click("Other games").keys("up up enter")
    player.shell.quit()
    assert Player.playing("words", path).session.tick == 40


def test_of_two_windows_both_games_are_kept_and_the_longer_is_resumed(tmp_path):
    path = cave(tmp_path, "lele . .")
    played(path, "right")
    long, short = Player.playing("words", path), Player.playing("words", path)
    long.keys("left right " * 20).shell.quit()
    short.keys("right left").shell.quit()
    player = Player.playing("words", path)
    assert (player.session.tick, player.reads("Another game of this level was kept")) == (41, True)
    assert player.keys("escape").click("Other games").keys("enter").session.script == "right right left"


def test_a_recording_is_on_the_disk_as_play_goes_on(tmp_path):
    Player.playing(seed=1, record_to=tmp_path / "r.json").keys("enter left up").frames(31)
    playback = Playback(tmp_path / "r.json")
    playback.run()
    assert (playback.diverged_at, playback.session.script) == (None, "left up")


def test_a_list_of_levels_looks_at_its_folder_no_more_often_for_being_long(tmp_path, monkeypatch):
    def looks(count):
        folder = tmp_path / str(count)
        folder.mkdir()
        for number in range(count):
            (folder / f"{number}.json").write_text('{"game": "2048"}')
        calls, real, shell = [], Path.glob, start.launcher()
        with monkeypatch.context() as patch:
            patch.setattr(Path, "glob", lambda *arguments: calls.append(1) or real(*arguments))
            assert len(shell.top.open_levels(replace(Session("2048").game, levels=folder)).entries) == count
        return len(calls)

    assert looks(50) == looks(5)


@pytest.mark.parametrize("bobs", ["lele . flag", "lele flag"], ids=["another level", "the same but for its title"])
def test_levels_of_one_name_in_folders_of_one_name_have_their_own_progress(tmp_path, bobs):
    paths = [tmp_path / owner / "levels" / "1.json" for owner in ("ann", "bob")]
    for path, text in zip(paths, ("lele flag", bobs), strict=True):
        path.parent.mkdir(parents=True)
        path.write_text(json.dumps(level(text, "lele is you, flag is win", title=path.parts[-3])))
    Player.playing("words", paths[0]).keys("right").shell.quit()
    Player.playing("words", paths[1]).keys("up").shell.quit()
    standings = [Player.playing("words", path).screen.playthrough for path in paths]
    assert [(one.record.won, one.resumed) for one in standings] == [(True, False), (False, True)]
    assert sorted(report("progress")["words"]) == ["ann/levels/1", "bob/levels/1"]
    moved = paths[0].parents[1].rename(tmp_path / "moved") / "levels" / "1.json"
    assert Player.playing("words", moved).screen.playthrough.record.won


def until_the_bot_has_played(player):
    while player.session.tick < 8:
        player.frames(1)
    return player


@pytest.mark.parametrize("source", ["--bot", "the bot's copy", "a replay"])
def test_a_game_that_is_taken_over_is_saved_and_sets_no_record(tmp_path, home, source):
    if source == "a replay":
        recorded = Session("2048", seed=3)
        recorded.play("left up " * 6)
        recorded.record(tmp_path / "r.json")
        player = Player(start.replay_viewer(Playback(tmp_path / "r.json"))).keys("end").frames(5).keys("t")
    elif source == "--bot":
        player = until_the_bot_has_played(Player.playing("2048", bot=True))
    else:
        player = Player.playing("2048").keys("enter")
        player.screen.toggle_bot()
        until_the_bot_has_played(player)
    assert not list(home.glob("saves/*/*"))
    script = player.keys("left down right").session.script
    player.shell.quit()
    again = Player.playing("2048").keys("enter")
    assert again.session.script == script
    assert again.keys("left down " * 5).session.score
    again.shell.quit()
    assert not list(home.glob("records/*/*"))


def test_the_players_own_game_outlives_the_taking_over_of_the_bots_copy():
    player = Player.playing("2048").keys("enter left up")
    player.screen.toggle_bot()
    taken = until_the_bot_has_played(player).keys("left").session.script
    player.screen.toggle_bot()
    player.shell.quit()
    again = Player.playing("2048")
    assert again.session.script == "left up"
    assert again.keys("escape").click("Other games").keys("enter").session.script == taken
