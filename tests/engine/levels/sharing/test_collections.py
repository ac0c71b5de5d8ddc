import io
import json
import os
import re
import warnings
import zipfile
from pathlib import Path
from unicodedata import normalize

import pytest
from PIL import Image

from player import Player
from puzzles import level
from terminal import refusal, report, tilewright
from tilewright import InputError, Session
from tilewright.app import incoming, start
from tilewright.app.sharing.installing import Arrival, uninstall
from tilewright.core.errors import InputWarning
from tilewright.plugins.words.plugin import words_of
from tilewright.session.catalog import find_game, listed_levels

WIN = level("lele flag", "lele is you, flag is win")
FILES = {
    "collection.json": {"format": 1, "name": "Caves", "game": "words", "title": "The caves", "author": "The club"},
    "order.txt": "# Upper\r\nsecond\r\nFirst.json\r\n",
    "first.json": WIN | {"title": "One", "packs": ["words.json"], "maps": {"far": "far.json"}},
    "second.json": WIN | {"title": "Two"},
    "third.json": WIN,
    "words.json": {"words": {"ghost": {"kind": "noun"}}},
    "far.json": {"map": [["ghost"]]},
    "setup.py": "raise SystemExit",
}


def folder(tmp_path, **changes):
    for name, content in (FILES | changes).items():
        path = tmp_path / "caves" / name
        path.parent.mkdir(exist_ok=True)
        path.write_text(content if isinstance(content, str) else json.dumps(content))
    return tmp_path / "caves"


def zipped(tmp_path, top="", extra=()):
    with zipfile.ZipFile(tmp_path / "caves.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in FILES.items():
            archive.writestr(top + name, content if isinstance(content, str) else json.dumps(content))
        for name, content in extra:
            archive.writestr(name, content)
    return tmp_path / "caves.zip"


def test_it_is_installed_listed_played_and_removed_from_the_command_line(tmp_path, home):
    assert tilewright("install", folder(tmp_path)).returncode == 0
    assert report("list")["words"][-3:] == ["caves/second", "caves/first", "caves/third"]
    assert report("run", "words", "Caves/First", "--input", "right")["status"] == "won"
    assert 'did you mean "caves/first"' in refusal("run", "words", "caves/frist")
    assert not list(home.rglob("*.py"))
    assert tilewright("uninstall", "caves").returncode == 0
    assert 'no collection "caves"' in refusal("uninstall", "caves")


@pytest.mark.parametrize("top", ["", "Caves/", "a\\b\\", "./"])
def test_a_zip_is_taken_as_people_make_it(tmp_path, top):
    litter = [(f"__MACOSX/{top}._first.json", b"\0"), (f"{top}.DS_Store", b"\0"), (f"{top}Thumbs.db", b"\0")]
    assert Arrival(zipped(tmp_path, top, litter)).install()[1] == 3


def test_a_dropped_one_shows_with_its_chapters_and_its_progress_survives_an_update(tmp_path):
    player = Player(start.launcher())
    incoming.open_dropped(player.shell, zipped(tmp_path))
    assert player.reads("The caves · Upper")
    assert player.keys("enter right").click("Next level").session.level.title == "One"
    player.shell.quit()
    Arrival(folder(tmp_path, **{"second.json": level("lele . flag", "lele is you, flag is win")})).install()
    assert Session("words", "caves/second").world.width == 3
    assert report("progress") == {"words": {"caves/second": {"won": True, "best": 0, "in_progress": False}}}
    player = Player(start.launcher())
    incoming.open_dropped(player.shell, tmp_path / "caves")
    assert [row.icon for row in player.shell.top.rows[-3:]] == ["check", "", ""]
    assert not player.keys("tab").click("Uninstall its collection", "Uninstall").shell.top.entries[-1].collection


def test_a_story_does_not_lock_a_collection(tmp_path):
    manifest = {"name": "hills", "game": "pig"}
    (tmp_path / "collection.json").write_text(json.dumps(manifest))
    (tmp_path / "a.json").write_text(
        json.dumps({"game": "pig", "rules": ["lele is you"], "map": [["lele"], ["ground"]]})
    )
    player = Player(start.launcher())
    incoming.open_dropped(player.shell, tmp_path)
    assert player.keys("enter").session.level.name == "a"


@pytest.mark.parametrize("name", ["../x.json", "/tmp/x.json", "a/../../x.py", "..\\x.json", "C:x.json"])
def test_an_entry_that_points_outside_is_refused_by_name(tmp_path, home, name):
    with pytest.raises(InputError, match=re.escape(f"{json.dumps(name.replace(os.sep, '/'))} points outside")):
        Arrival(zipped(tmp_path, extra=[(name, b"{}")]))
    assert [*tmp_path.iterdir()] == [tmp_path / "caves.zip"]
    assert not home.exists()


def test_a_link_or_a_size_past_the_limit_is_refused_before_anything_is_read(tmp_path, monkeypatch):
    (link := zipfile.ZipInfo("link.json")).external_attr = 0o120777 << 16
    monkeypatch.setattr("tilewright.levels.sharing.entries.MOST_BYTES", 2**20)
    for extra, said in (
        ((link, "/etc/passwd"), '"link.json" is a link'),
        (("big.txt", bytes(2**20)), '"big.txt" takes it past the limit of 1 MiB'),
    ):
        path = zipped(tmp_path, extra=[extra])
        with monkeypatch.context() as patch:
            patch.delattr(zipfile.ZipFile, "open")
            with pytest.raises(InputError, match=said):
                Arrival(path)


@pytest.mark.parametrize(
    ("name", "content", "said"),
    [
        ("third.json", WIN | {"packs": ["../secret.json"]}, r"caves/third.json: .*secret.json: points outside"),
        (
            "words.json",
            {"words": {"ghost": {"kind": "noun", "picture": "../secret.png"}}},
            "secret.png: points outside",
        ),
        (
            "fourth.tmx",
            '<map width="1" height="1" tilewidth="8" tileheight="8" orientation="orthogonal">'
            '<tileset firstgid="1" source="../secret.tsx"/></map>',
            "secret.tsx: points outside",
        ),
        ("third.json", {"game": "words", "map": ["q"]}, "caves/third.json: row 1, column 1"),
        ("third.json", {"game": "2048"}, 'is a level of "2048"'),
        ("collection.json", {"name": "../saves", "game": "words"}, "cannot name a collection"),
        ("collection.json", {"format": 2, "name": "caves", "game": "words"}, "upgrade Tilewright"),
    ],
)
def test_a_faulty_update_is_refused_and_the_installed_one_stays(tmp_path, name, content, said):
    Arrival(zipped(tmp_path)).install()
    (tmp_path / "secret.json").write_text('{"words": {}}')
    Image.new("RGB", (8, 8)).save(tmp_path / "secret.png")
    with pytest.raises(InputError, match=said):
        Arrival(folder(tmp_path, **{name: content})).install()
    assert Session("words", "caves/third").level.title == "third"


def test_what_is_no_collection_says_so(tmp_path):
    (tmp_path / "a.zip").write_text("PK")
    for path, said in (
        (tmp_path, "has no collection.json"),
        (tmp_path / "a.zip", "sound zip"),
        (tmp_path / "b", "cannot be read"),
    ):
        with pytest.raises(InputError, match=said):
            Arrival(path)


def test_import_writes_one_that_checks_and_installs(tmp_path):
    (tmp_path / "a.xsb").write_text("#####\n#@$.#\n#####\n")
    assert tilewright("import", tmp_path / "a.xsb", "-o", tmp_path / "out", "--collection", "My crates").returncode == 0
    assert all(one["ok"] for one in report("check", tmp_path / "out"))
    assert Arrival(tmp_path / "out").install()[1] == 1
    assert uninstall("words/my-crates").title == "My crates"


def listed():
    return [name.partition("/")[2] for name in listed_levels(find_game("words")) if "/" in name]


@pytest.mark.parametrize("name", ["#1 start", "one ", "~tilde", "v1.2", "Cafe\u0301"])
def test_a_level_of_any_name_is_listed_and_plays(tmp_path, name):
    Arrival(zipped(tmp_path, extra=[(f"{name}.json", json.dumps(WIN | {"title": "Odd"}))])).install()
    (added,) = set(listed()) - {"first", "second", "third"}
    assert Session("words", f"caves/{added}").level.title == "Odd"


def test_a_level_that_names_no_game_is_one_of_the_collections(tmp_path):
    source = folder(tmp_path, **{"plain.json": {key: WIN[key] for key in ("rules", "map")}})
    Arrival(source).install()
    assert report("run", "words", "caves/plain", "--input", "right")["status"] == "won"
    assert all(one["ok"] for one in report("check", source))


def test_a_level_that_is_not_listed_is_named(tmp_path):
    changes = {"more/deep.json": WIN, "far.json": WIN}
    with pytest.warns(InputWarning) as said:
        Arrival(folder(tmp_path, **changes)).install()
    assert [name in str(one.message) for name, one in zip(("far.json", "deep.json"), said, strict=True)] == [True, True]


def test_levels_that_are_each_others_maps_are_both_listed(tmp_path):
    ring = {f"{name}.json": WIN | {"maps": {"next": f"{other}.json"}} for name, other in ("ab", "ba")}
    Arrival(folder(tmp_path, **ring)).install()
    assert {"a", "b"} <= set(listed())


@pytest.mark.parametrize(("in_zip", "in_text"), [("NFD", "NFC"), ("NFC", "NFD")])
def test_names_match_whether_or_not_their_accents_are_composed(tmp_path, in_zip, in_text):
    files = {
        "collection.json": json.dumps({"name": "cafes", "game": "words"}),
        "order.txt": normalize(in_text, "été\nautre"),
        "autre.json": json.dumps(WIN),
        "été.json": json.dumps(WIN | {"packs": [normalize(in_text, "thé/mots.json")]}),
        "thé/mots.json": json.dumps({"words": {"gem": {"kind": "noun", "picture": normalize(in_text, "é.png")}}}),
    }
    Image.new("RGB", (8, 8)).save(picture := io.BytesIO(), "PNG")
    with zipfile.ZipFile(tmp_path / "a.zip", "w") as archive:
        for name, content in (files | {"thé/é.png": picture.getvalue()}).items():
            archive.writestr(normalize(in_zip, name), content)
    with warnings.catch_warnings(action="error"):
        Arrival(tmp_path / "a.zip").install()
    assert listed() == ["été", "autre"]
    assert words_of(Session("words", normalize(in_text, "cafes/été")).setup).vocabulary.words["gem"].picture.is_file()


@pytest.mark.parametrize(("name", "encoding"), [("ソ表", "cp932"), ("第一关", "gbk"), ("уровень", "cp866")])
def test_a_zip_whose_names_are_in_a_local_code_page_is_refused(tmp_path, name, encoding):
    raw = f"{name}.json".encode(encoding)
    stand_in = "Q" * (len(raw) - 5) + ".json"
    path = zipped(tmp_path, extra=[(stand_in, json.dumps(WIN))])
    path.write_bytes(path.read_bytes().replace(stand_in.encode(), raw))
    with pytest.raises(InputError, match="is not in UTF-8"):
        Arrival(path)


def test_another_authors_collection_of_the_same_name_is_replaced_only_when_asked(tmp_path):
    Arrival(zipped(tmp_path)).install()
    Player.playing("words", "caves/second").keys("right").shell.quit()
    theirs = {
        "collection.json": {"name": "caves", "game": "words", "author": "Bob"},
        "second.json": level("lele . flag", "lele is you, flag is win"),
    }
    source = folder(tmp_path, **theirs)
    assert '"The caves" by The club is installed' in refusal("install", source)
    player = Player(start.launcher())
    incoming.open_dropped(player.shell, source)
    assert player.reads("The caves by The club has the same name")
    player.click("Cancel")
    assert Session("words", "caves/second").world.width == 2
    incoming.open_dropped(player.shell, source)
    player.click("Replace")
    assert not Player.playing("words", "caves/second").screen.playthrough.record.won
    assert tilewright("install", tmp_path / "caves.zip", "--replace").returncode == 0
    assert Player.playing("words", "caves/second").screen.playthrough.record.won


def test_an_update_that_fails_at_its_last_step_is_rolled_back(tmp_path, monkeypatch):
    Arrival(zipped(tmp_path)).install()
    rename = Path.rename

    def failing(source, target):
        if source.name.endswith(".new"):
            raise OSError("disk trouble")
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", failing)
    with pytest.raises(InputError, match="disk trouble"):
        Arrival(folder(tmp_path, **{"second.json": WIN | {"title": "New"}})).install()
    assert Session("words", "caves/second").level.title == "Two"
