"""What the release 2f93c3a stored still opens. It wrote that folder, and `facts.json` is what it said of each file."""

import json
import shutil
from pathlib import Path

import pytest

from designer import Designer
from player import Player
from saved import hash_of
from terminal import python
from tilewright import Session
from tilewright.app import start
from tilewright.app.sharing.installing import Arrival
from tilewright.graphics.look_loading import look_for
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.session.playback import Playback

RELEASE = Path(__file__).with_name("2f93c3a")
FACTS = json.loads((RELEASE / "facts.json").read_text("utf-8"))

pytestmark = pytest.mark.filterwarnings("error")


def facts_of(session):
    return {
        "hash": hash_of(session),
        "score": session.score,
        "tick": session.tick,
        "things": len(session.report()["things"]),
    }


@pytest.mark.parametrize("name", FACTS["saves"])
def test_a_save_opens_with_its_undo_history_and_is_saved_again(name, tmp_path):
    Session.load(RELEASE / "saves" / f"{name}.json").save(tmp_path / "again.json")
    for path in (RELEASE / "saves" / f"{name}.json", tmp_path / "again.json"):
        session = Session.load(path)
        assert facts_of(session) == FACTS["saves"][name]["saved"]
        session.play("undo")
        assert facts_of(session) == FACTS["saves"][name]["undone"]


@pytest.mark.parametrize("game", sorted(path.name for path in (RELEASE / "replays").iterdir()))
def test_a_replay_is_checked_by_the_hash_that_it_was_made_with(game):
    for path in RELEASE.glob(f"replays/{game}/*.json"):
        playback = Playback(path)
        playback.run()
        assert (playback.diverged_at, playback.session.tick) == (None, playback.ticks), path


@pytest.mark.parametrize(
    ("changes", "said"),
    [
        ([("(5, 3)", "(8, 8)")], "5 3 Hero(hp=10, gold=3, armour=5)"),
        ([("gold", "coins")], 'no field "gold"'),
        ([("gold", "coins"), ("[earn]", "[earn], upgrades=[rename]")], "5 3 Hero(hp=10, coins=3, armour=5)"),
    ],
)
def test_an_authors_save_survives_an_update_of_the_game(tmp_path, changes, said):
    source = (RELEASE / "authored" / "hero.py").read_text()
    for old, new in changes:
        source = source.replace(old, new)
    rename = 'rename = lambda name, f: {"coins" if key == "gold" else key: f[key] for key in f}\n'
    (tmp_path / "hero.py").write_text(rename + source)
    script = (
        "import sys; from hero import *; from tilewright import Session; w = Session.load(sys.argv[1], GAME).world; "
    )
    script += "print(w.width, w.height, w.each(Hero)[0][1])"
    result = python("-c", script, RELEASE / "authored" / "hero.save.json", PYTHONPATH=str(tmp_path))
    assert said in result.stdout + result.stderr


@pytest.mark.parametrize("name", FACTS["codes"])
def test_a_code_opens_with_its_pictures(name):
    stored = FACTS["codes"][name]
    session = Session(stored["game"], stored["code"])
    look = look_for(session)
    assert session.hash == stored["hash"]
    assert name != "gem" or picture_of(session.world, "gem") is not None
    assert name != "cats" or look._theme.pictures


def test_a_collection_installs():
    collection, count = Arrival(RELEASE / "caves.zip").install()
    assert (collection.manifest.name, count) == ("caves", 2)


def test_all_in_a_players_folder_still_shows(home):
    shutil.copytree(RELEASE / "home", home)
    assert start.launcher().options.volume == 0.25
    for entry in FACTS["progress"]:
        level = entry["level"]
        if level.endswith(".json"):
            level = home / level.removeprefix("home/") if level.startswith("home/") else RELEASE / level
        playthrough = Player.playing(entry["game"], level).screen.playthrough
        shown = playthrough.record.won, playthrough.record.score, playthrough.resumed and hash_of(playthrough.session)
        assert shown == (entry["won"], entry["best"], entry["under_way"] or False), entry
    assert Session("words", home / "levels/words/mine.json").level.title == "Crème"
    assert "#" in Designer(home / "levels/words/gem.json").click("Restore them").board
    assert Player.playing("2048").screen.look._theme.pictures
