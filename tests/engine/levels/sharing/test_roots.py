"""What a level may read, and what goes with it when it is handed on."""

import json
import os
import shutil
import zipfile
from pathlib import Path

import pytest
from PIL import Image

from maps import layer, tmx
from player import Player
from puzzles import level
from terminal import needs_opengl, report, tilewright
from tilewright import InputError, Session
from tilewright.app import incoming, start
from tilewright.app.sharing.bundles import level_code
from tilewright.app.sharing.installing import Arrival, zipped
from tilewright.app.shell import Shell
from tilewright.core.errors import InputWarning
from tilewright.graphics.look_loading import look_for
from tilewright.levels.sharing.codes import LevelBundle, bundle_in, code_of
from tilewright.levels.sharing.collections import Manifest
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.session.playback import Playback

LIME = [0, 255, 0, 255]
GEM = {"gem": {"kind": "noun", "picture": "gem.png"}}


@pytest.fixture(autouse=True)
def desk(tmp_path, monkeypatch):
    """The current folder, which is also the home folder, with a picture and a diary that are nobody else's business."""
    monkeypatch.chdir(tmp_path)
    for variable in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(variable, str(tmp_path))
    write("private/me.png")
    write("private/diary.txt", "dear diary")
    return tmp_path


def write(name, content=None):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    if content is None:
        Image.new("RGB", (8, 8), "lime").save(name)
    else:
        Path(name).write_text(content if isinstance(content, str) else json.dumps(content))
    return Path(name)


def packed(code):
    return sorted(name.split("/", 2)[2] for name in bundle_in(code).files)


def tile_pictures(session):
    return sorted(look_for(session)._theme.pictures)


@pytest.mark.parametrize("theme", ["cats", "./cats/", "~/cats", "{desk}/cats"])
def test_a_folder_of_pictures_goes_by_any_path_and_without_what_else_lies_in_it(desk, theme):
    write("cats/cat.png"), write("cats/passwords.txt", "x"), write("cats/token.json", {}), write("cats/more/dog.png")
    write("cats/secret.png", "no picture")
    with pytest.warns(InputWarning, match="secret.png"):
        code = level_code(Session("2048", settings={"theme": theme.format(desk=desk)}).setup)
    assert packed(code) == ["cats/cat.png"]
    shutil.rmtree("cats")
    assert tile_pictures(Session("2048", code)) == [2]


def test_a_theme_file_goes_with_the_pictures_that_it_names_and_no_others():
    write("art/my.theme.json", {"tiles": {"8": {"image": "eight.png"}}, "background": "ivory"})
    write("art/eight.png"), write("art/unused.png"), write("art/ivory/notes.txt", "x")
    code = level_code(
        Session("2048", write("a.json", {"game": "2048", "settings": {"theme": "art/my.theme.json"}})).setup
    )
    assert packed(code) == ["eight.png", "my.theme.json"]


def test_a_setting_is_no_path_just_because_a_folder_has_its_name():
    write("garden/me.png"), write("standard/me.png")
    assert packed(level_code(Session("2048", settings={"theme": "garden"}).setup)) == []
    assert packed(level_code(Session("words", settings={"dialect": "standard"}).setup)) == []


def test_what_is_named_as_a_picture_or_a_tileset_and_is_none_stays_behind(desk):
    words = {"gem": {"kind": "noun", "picture": "private/diary.txt"}}
    with pytest.warns(InputWarning, match="diary.txt"):
        assert packed(level_code(Session("words", write("a.json", level("gem", words=words))).setup)) == []
    extra = '<tileset firstgid="50" source="private/diary.txt"/>'
    extra += '<tileset firstgid="60" tilewidth="8" tileheight="8"><image source="private/me.png"/></tileset>'
    with pytest.warns(InputWarning, match="diary.txt"):
        code = level_code(Session("words", tmx(desk, extra + layer("3,4,3"))).setup)
    assert packed(code) == ["map.tmx", "set.png", "set.tsx"]


def test_the_players_own_pictures_go_into_no_code_collection_or_replay(home):
    write(home / "pictures/2048/2.png")
    player = Player.playing("2048", level_code(Session("2048", "5x5").setup)).keys("enter left")
    assert sorted(player.screen.look._theme.pictures) == [2]
    assert packed(player.keys("escape").click("Share").clipboard) == []
    player.session.record("replay.json")
    assert "files" not in json.loads(Path("replay.json").read_text())["setup"]
    Path("all.zip").write_bytes(zipped(Manifest(name="all", game="2048"), [(player.session.setup, "")]))
    assert zipfile.ZipFile("all.zip").namelist() == ["collection.json", "5x5.json", "order.txt"]


@pytest.mark.parametrize(
    ("theme", "content"),
    [
        ("private", None),
        ("~", None),
        ("~/private", None),
        ("{desk}/private", None),
        ("t.txt", {"pictures": "{desk}/private"}),
        ("t.json/", {"pictures": "~/private"}),
        ("t.json", {"tiles": {"2": {"image": "{desk}/private/me.png"}}}),
        ("t.json", {"pictures": "../" * 12 + "{desk}/private"}),
    ],
)
def test_a_codes_theme_reads_nothing_outside_the_code(desk, theme, content):
    files = {theme.strip("/"): json.dumps(content).replace("{desk}", desk.as_posix()).encode()} if content else {}
    code = code_of(LevelBundle("a", {"game": "2048", "settings": {"theme": theme.format(desk=desk)}}, files))
    for use in (tile_pictures, lambda session: level_code(session.setup)):
        with pytest.raises(InputError, match=r"points outside its folder|is not a theme file"):
            use(Session("2048", code))


def test_the_players_own_setting_may_name_any_path_even_on_a_strangers_level():
    code = code_of(LevelBundle("a", {"game": "2048"}))
    write("my.theme.json", {"pictures": "private"})
    assert tile_pictures(Session("2048", code, settings={"theme": "my.theme.json"})) == [2]


def test_an_installed_collection_stays_within_its_folder_whenever_it_is_played(desk, home):
    write("caves/collection.json", {"name": "caves", "game": "2048"})
    write("caves/a.json", {"game": "2048"})
    Arrival(Path("caves")).install()
    write(home / "collections/2048/caves/a.json", {"game": "2048", "settings": {"theme": str(desk / "private")}})
    with pytest.raises(InputError, match="points outside its folder"):
        tile_pictures(Session("2048", "caves/a"))


@pytest.mark.parametrize("where", ["level", "settings"])
def test_a_strangers_replay_cannot_show_or_pass_on_the_players_pictures(desk, where):
    Session("2048").record(path := write("downloads/replay.json", ""))
    file = json.loads(path.read_text())
    (file["setup"]["level"] if where == "level" else file["setup"])["settings"] = {"theme": str(desk / "private")}
    player = Player(start.replay_viewer(Playback(write(path, file))))
    assert player.reads("shown in the standard look")
    player.click("Take over")
    assert player.screen.look._theme.pictures == {}
    assert packed(level_code(player.screen.playthrough.given)) == []


def test_a_picture_that_only_lies_beside_a_save_is_not_passed_on():
    session = Session("words", level("gem", words=GEM))
    session.save(write("downloads/save.json", ""))
    write("downloads/gem.png")
    shell = Shell()
    incoming.open_file(shell, Path("downloads/save.json"))
    assert picture_of(shell.session.world, "gem")[0, 0].tolist() == LIME
    assert packed(level_code(shell.session.setup)) == []


def test_a_replay_and_a_save_take_their_levels_pictures_along(desk):
    write("work/gem.png")
    tmx(desk / "work", layer("3,4,3"))
    session = Session("words", write("work/a.json", level("gem . .", words=GEM, scenery="map.tmx")))
    session.record("replay.json")
    session.save("save.json")
    seen = Player.playing("words", session.level.source).screen.look._scenery.keys()
    shutil.rmtree("work")
    for opened in (Playback(Path("replay.json")).session, Session.load("save.json")):
        assert look_for(opened)._scenery.keys() == seen == {"main"}
        assert (picture_of(opened.world, "gem")[0, 0].tolist(), opened.hash) == (LIME, session.hash)


@needs_opengl
def test_a_replay_from_the_command_line_takes_its_theme_along():
    write("work/cats/2.png")
    write("work/a.json", {"game": "2048", "settings": {"theme": "cats"}, "map": [["tile:2", None], [None, None]]})
    report("run", "2048", "work/a.json", "--record", "replay.json")
    shutil.rmtree("work")
    assert "standard look" not in tilewright("replay", "replay.json", "--gif", "a.gif").stderr
    colors = Image.open("a.gif").convert("RGB").getcolors(2**16)
    assert any(count > 1000 and green > 230 and red + blue < 40 for count, (red, green, blue) in colors)


def test_one_damaged_picture_does_not_keep_2048_from_opening(home):
    write(home / "pictures/2048/2.png", "cut short")
    write(home / "pictures/2048/4.png")
    with pytest.warns(InputWarning, match="2.png"):
        assert sorted(Player.playing("2048").screen.look._theme.pictures) == [4]


def test_a_session_never_writes_over_a_file_that_its_level_was_read_from():
    write("gem.png")
    session = Session("words", write("a.json", level("gem", words=GEM)))
    for path in ("a.json", os.path.abspath("gem.png")):
        with pytest.raises(InputError, match="is an input"):
            session.record(path)


def test_the_limit_on_things_is_for_all_of_a_levels_maps_together(monkeypatch):
    for module in ("levels.limits", "session.placing"):
        monkeypatch.setattr(f"tilewright.{module}.MAX_THINGS", 100)
    room = {"legend": {"r": "rock"}, "map": ["r" * 10] * 4}
    Session("words", level("lele", maps={"a": room, "b": room}))
    with pytest.raises(InputError, match=r"maps: .*limit of 100 things"):
        Session("words", level("lele", maps={"a": room, "b": room, "c": room}))
