"""What a release stored still opens.

Each folder named for a commit was made by that release, and is never changed.
"""

import json
import shutil
from pathlib import Path

import pytest

from player import Player
from saved import hash_of
from tilewright import InputError, Session
from tilewright.app import start
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup

RELEASE = Path(__file__).with_name("ddda1c7")
GAMES = sorted(path.name for path in (RELEASE / "replays").iterdir())


def stored(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


@pytest.mark.parametrize("game", GAMES)
def test_released_replays_keep_their_hash_at_every_tick(game):
    for path in RELEASE.glob(f"replays/{game}/*.json"):
        playback = Playback(path)
        playback.run()
        assert (playback.diverged_at, playback.session.tick) == (None, playback.ticks), path


@pytest.mark.parametrize(("name", "released"), stored("authored.json").items())
def test_an_authors_level_opens_as_it_is_or_once_it_is_saved_as_utf_8(name, released, tmp_path):
    path = shutil.copytree(RELEASE / "authored", tmp_path / "authored") / name
    if "cp1252" in name:
        with pytest.raises(InputError, match="save it as UTF-8"):
            Session("words", path)
        path.write_bytes(path.read_bytes().decode("cp1252").encode())
    session = Session("words", path)
    session.play(session.level.solutions[0])
    assert (session.level.title, session.status, session.hash) == ("Café", "won", released)


def test_every_win_best_and_game_under_way_in_a_players_folder_still_shows(home, capsys):
    shutil.copytree(RELEASE / "home", home)
    for entry in stored("progress.json"):
        level = RELEASE / "authored" / entry["level"] if "." in entry["level"] else entry["level"]
        packs = [RELEASE / "authored" / name for name in entry["words"]]
        setup = Setup.of(entry["game"], level, entry["seed"], entry["settings"], packs)
        playthrough = Player(start.player(setup, entry["seed"])).screen.playthrough
        shown = (
            playthrough.record.fastest is not None,
            playthrough.record.score,
            playthrough.resumed and hash_of(playthrough.session),
        )
        assert shown == (entry["won"], entry["best"], entry["under_way"] or False), entry
    assert capsys.readouterr().err == ""


def test_a_players_options_still_hold(home):
    shutil.copytree(RELEASE / "home", home)
    player = Player.playing("tetris", "sprint")
    options = player.shell.options
    assert (options.volume, options.mute, options.music, options.custom) == (
        0.35,
        True,
        False,
        {"tetris": {"width": 12}},
    )
    assert player.screen.bindings.keys("hard") == ["enter", "pad:a"]
