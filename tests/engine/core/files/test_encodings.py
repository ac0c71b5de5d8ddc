import json

import pytest

from maps import layer, tmx
from player import Player
from terminal import refusal, tilewright
from tilewright import InputError, Session
from tilewright.app import start

pytestmark = pytest.mark.filterwarnings("error")


def level(folder, title, encoding, **keys):
    path = folder / "level.json"
    path.write_bytes(json.dumps({"game": "2048", "title": title, **keys}, ensure_ascii=False).encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_unicode_opens_without_a_word(tmp_path, encoding):
    assert Session("2048", level(tmp_path, "Сад 花园", encoding)).level.title == "Сад 花园"


@pytest.mark.parametrize(("title", "encoding"), [("Café", "cp1252"), ("花园", "gbk"), ("Сад", "cp1251")])
def test_any_other_encoding_is_refused_by_play_check_and_the_editor(tmp_path, title, encoding):
    path = level(tmp_path, title, encoding)
    for command in (("run", "2048", path), ("edit", path)):
        assert refusal(*command).endswith("level.json: line 1: is not text in UTF-8; save it as UTF-8")
    assert "save it as UTF-8" in tilewright("check", path).stdout


@pytest.mark.parametrize(("declared", "saved"), [("UTF-8", "cp1252"), ("no-such", "utf-8"), ("hex", "utf-8")])
def test_xml_that_is_not_in_the_encoding_that_it_declares_is_refused(tmp_path, declared, saved):
    path = tmx(tmp_path, layer("1,0,2"), title="Café")
    path.write_bytes(f'<?xml version="1.0" encoding="{declared}"?>{path.read_text("utf-8")}'.encode(saved))
    with pytest.raises(InputError, match=r"map\.tmx: .*save it as UTF-8"):
        Session("words", path)


def test_a_players_folder_is_converted_once_and_the_original_kept(home):
    (home / "levels" / "2048").mkdir(parents=True)
    path = level(home / "levels" / "2048", "Café", "cp1252")
    original = path.read_bytes()
    assert (Session("2048", path).level.title, path.read_bytes()) == ("Café", original)
    assert Player(start.launcher()).reads("Converted from Windows-1252")
    assert json.loads(path.read_text("utf-8"))["title"] == "Café"
    assert path.with_name("level.json.windows-1252").read_bytes() == original
    level(path.parent, "花园", "gbk")
    start.launcher()
    with pytest.raises(InputError, match="save it as UTF-8"):
        Session("2048", path)


def test_nothing_is_converted_in_a_folder_that_this_release_made(home):
    Player.playing("2048").keys("enter left right").shell.quit()
    (home / "levels" / "2048").mkdir(parents=True)
    path = level(home / "levels" / "2048", "花园", "gbk")
    before = path.read_bytes()
    start.launcher()
    assert path.read_bytes() == before


@pytest.mark.parametrize(
    ("title", "declared", "saved"),
    [
        ("Сад", "windows-1251", "cp1251"),
        ("花园", "GB2312", "gb2312"),
        ("정원", "EUC-KR", "euc-kr"),
        ("Façade", "ISO-8859-1", "latin-1"),
        ("Сад", "UTF-16", "utf-16"),
        ("Сад", "UTF-8", "utf-16"),
        ("Сад", "UTF-16", "utf-8"),
    ],
)
def test_xml_is_read_by_the_encoding_that_it_declares_or_plainly_has(tmp_path, title, declared, saved):
    path = tmx(tmp_path, layer("1,0,2"), title=title)
    path.write_bytes(f'<?xml version="1.0" encoding="{declared}"?>{path.read_text("utf-8")}'.encode(saved))
    assert Session("words", path).level.title == title
