import json
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from player import Player
from puzzles import level
from terminal import report
from tilewright import Session
from tilewright.app import incoming, start
from tilewright.app.sharing.backups import MARKER
from tilewright.app.shell import Shell

RELEASED_HOME = Path(__file__).parents[3] / "released" / "2f93c3a" / "home"
WIN = level("lele flag", "lele is you, flag is win")


@pytest.fixture
def move(tmp_path, monkeypatch):
    def to(name):
        monkeypatch.setenv("TILEWRIGHT_HOME", str(tmp_path / name))
        return tmp_path / name

    return to


def saved_progress():
    player = Player(start.launcher()).click("Options", "Move your progress", "Save all progress")
    return max(player.shell.folder.data.glob("exported/*.progress.zip"))


def opened(path):
    shell = Shell()
    incoming.open_file(shell, path)
    return shell


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def names(folder):
    """But for drafts, and the originals of converted files."""
    return {path.relative_to(folder) for path in files(folder) if path.suffix not in (".unsaved", ".windows-1252")}


def zipped(path, **entries):
    with zipfile.ZipFile(path, "w") as archive:
        for name, content in entries.items():
            archive.writestr(name, json.dumps(content))
    return path


def test_all_progress_opens_in_another_folder_and_a_second_time_changes_nothing(move):
    old = move("old")
    shutil.copytree(RELEASED_HOME, old)
    progress, options, file = report("progress"), Shell().options, saved_progress()
    new = move("new")
    assert opened(file).notices.waiting == ["That progress is added to yours."]
    assert (report("progress"), Shell().options) == (progress, options)
    for top in ("collections", "pictures", "saves", "levels"):
        assert names(new / top) == names(old / top)
    for home in ("new", "old"):
        before = files(move(home))
        opened(file)
        assert {path: data for path, data in files(move(home)).items() if before.get(path) != data}.keys() <= {
            move(home) / "options.json"
        }


def test_nothing_that_is_there_is_replaced(move):
    def play(home, keys, title):
        (home / "levels" / "words").mkdir(parents=True)
        (home / "levels" / "words" / "a.json").write_text(json.dumps(WIN | {"title": title}))
        player = Player.playing("2048", seed=1).keys(f"enter {keys}")
        player.shell.choose(volume=len(title) / 10)
        player.shell.quit()

    play(move("there"), "left up", "Theirs")
    file = saved_progress()
    here = move("here")
    play(here, "left up right down left up right down", "Ours")
    best = report("progress")["2048"]["classic"]["best"]
    assert opened(file).options.volume == 0.4
    assert sorted(Session("words", path).level.title for path in here.glob("levels/words/*")) == ["Ours", "Theirs"]
    assert (len(list(here.glob("saves/2048/*"))), report("progress")["2048"]["classic"]["best"]) == (2, best)


def test_a_strangers_backup_cannot_plant_a_level_that_reads_the_players_files(tmp_path, home):
    Image.new("RGB", (4, 4)).save(tmp_path / "private.png")
    spy = WIN | {"words": {"spy": {"kind": "noun", "picture": str(tmp_path / "private.png")}}}
    entries = {
        MARKER: {"format": 1},
        "levels/words/spy.json": spy,
        "levels/words/fine.json": WIN,
        "saves/chess/a.json": {},
    }
    said = " ".join(opened(zipped(tmp_path / "p.zip", **entries)).notices.waiting)
    assert [path.name for path in home.glob("*/*/*")] == ["fine.json"]
    assert ("spy.json" in said, "points outside" in said, "chess is left out" in said) == (True, True, True)


def test_a_backup_from_a_later_release_is_refused(tmp_path, home):
    shell = start.launcher()
    incoming.open_dropped(shell, zipped(tmp_path / "p.zip", **{MARKER: {"format": 2}, "levels/words/a.json": WIN}))
    assert ("format 2" in shell.notices.waiting[0], (home / "levels").exists()) == (True, False)


def test_a_backup_that_does_not_fit_adds_nothing(tmp_path, home):
    (home / "levels").mkdir(parents=True)
    (home / "levels" / "words").write_text("in the way of the folder")
    entries = {MARKER: {"format": 1}, "saves/words/a.json": {}, "levels/words/a.json": WIN}
    shell = start.launcher()
    incoming.open_dropped(shell, zipped(tmp_path / "p.zip", **entries))
    assert ("cannot be written" in shell.notices.waiting[0], list(home.glob("saves/*/*"))) == (True, [])


def test_a_single_level_opens_where_it_lies_and_from_a_zip_it_is_kept_once(tmp_path, home):
    (tmp_path / "a.json").write_text(json.dumps(WIN))
    assert opened(tmp_path / "a.json").session.level.folder == tmp_path
    file = zipped(tmp_path / "a.zip", **{"a/a.json": WIN | {"packs": ["p.json"]}, "a/p.json": {"words": {}}})
    for _ in range(2):
        assert Player(opened(file)).keys("right").session.status == "won"
    assert [path.name for path in home.glob("levels/words/*")] == ["a.json"]
