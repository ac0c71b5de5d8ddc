import json

import pytest

from maps import layer, tmx
from terminal import refusal, report, tilewright
from tilewright import Session
from tilewright.errors import InputWarning

pytestmark = pytest.mark.filterwarnings("error")


def level(folder, title, encoding, **keys):
    path = folder / "level.json"
    path.write_bytes(json.dumps({"game": "2048", "title": title, **keys}, ensure_ascii=False).encode(encoding))
    return path


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-be", "utf-32", "utf-32-le"])
def test_unicode_opens_without_a_word(tmp_path, encoding):
    assert Session("2048", level(tmp_path, "Сад 花园", encoding)).level.title == "Сад 花园"


def test_windows_1252_opens_and_never_in_silence(tmp_path):
    path = level(tmp_path, "Café", "cp1252")
    with pytest.warns(InputWarning, match="level.json: .*save the file as UTF-8"):
        assert Session("2048", path).level.title == "Café"
    (line,) = tilewright("run", "2048", path).stderr.splitlines()
    (verdict,) = report("check", path)
    assert verdict["ok"]
    assert all("save the file as UTF-8" in said for said in (line, *verdict["problems"][:1], verdict["problems"][-1]))


def test_a_refusal_of_such_a_file_is_still_one_message(tmp_path):
    message = refusal("run", "2048", level(tmp_path, "Сад", "cp1251", mpa=[]))
    assert 'unknown key "mpa"' in message
    assert "save the file as UTF-8" in message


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
        ("Сад", "no-such", "utf-8"),
    ],
)
def test_xml_is_read_by_the_encoding_that_it_declares_or_plainly_has(tmp_path, title, declared, saved):
    path = tmx(tmp_path, layer("1,0,2"), title=title)
    path.write_bytes(f'<?xml version="1.0" encoding="{declared}"?>{path.read_text("utf-8")}'.encode(saved))
    assert Session("words", path).level.title == title
