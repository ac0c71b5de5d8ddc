import json

import pytest

from puzzles import CORPUS, needs_corpus
from terminal import refusal, tilewright
from tilewright import InputError, Session
from tilewright.testing import picture
from tilewright_tools.importers import import_collection, keke, read_collection

ROOM = "#####\n#@$.#\n#####\n"


def collection(tmp_path, text, encoding="utf-8"):
    (tmp_path / "levels.txt").write_bytes(text.encode(encoding))
    return read_collection(tmp_path / "levels.txt")


@needs_corpus
@pytest.mark.slow
def test_every_keke_level_is_won_by_its_solution_and_by_none_of_its_near_misses(tmp_path):
    entries = json.loads((CORPUS / "keke" / "levels.json").read_text("utf-8"))["levels"]
    import_collection(CORPUS / "keke" / "levels.json", tmp_path)
    for path, entry in zip(sorted(tmp_path.glob("*.json")), entries, strict=True):
        session = Session("words", path)
        for script, wins in [(session.level.solutions[0], True), *((keke.script(s), False) for s in entry["not_wins"])]:
            session.play(f"restart {script}")
            assert (session.status == "won") == wins, (path.name, script)


@needs_corpus
@pytest.mark.slow
def test_microban_gives_155_levels_and_each_solution_wins_on_its_last_move(tmp_path):
    assert tilewright("import", CORPUS / "sokoban" / "microban.xsb", "-o", tmp_path).returncode == 0
    paths = sorted(tmp_path.glob("*.json"))
    assert len(paths) == 155
    for number, letters in json.loads((CORPUS / "sokoban" / "solutions.json").read_text()).items():
        session = Session("words", paths[int(number) - 1])
        session.play(keke.script(letters[:-1]))
        assert session.status == "playing"
        session.play(keke.script(letters[-1]))
        assert session.status == "won"
        assert session.report()["stats"] == {"moves": len(letters), "pushes": sum(map(str.isupper, letters))}


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"{ROOM}\n{ROOM}", ["1", "2"]),
        (f"; My set\n; by me\n\n; One\n\n{ROOM}\n; Two\n'Second'\n{ROOM}", ["One", "Second"]),
        (f"Title: My set\n\n{ROOM}Title: One\nAuthor: me\n\n{ROOM}Title: Two", ["One", "Two"]),
        (f"Title: One\n{ROOM}Title: Two\n{ROOM}", ["One", "Two"]),
        (f"{ROOM}Title: One\n{ROOM}Title: Two\n", ["One", "Two"]),
        (f"{ROOM}; One\n\n{ROOM}; Two\n", ["One", "Two"]),
        (f'##########\n\n"Één"\n{ROOM}-----\n# a note\n{ROOM}', ["Één", "2"]),
    ],
)
def test_xsb_levels_find_their_names(tmp_path, text, titles):
    assert [level["title"] for level in collection(tmp_path, text.replace("\n", "\r\n"), "utf-16")] == titles


def test_every_xsb_mark_and_every_kind_of_floor(tmp_path):
    (level,) = collection(tmp_path, "--#######  \n  #+*$-_#\n__#######\n")
    assert picture(Session("words", level)).split(" / ")[1] == "# lele+spot box+spot box . . #"


def test_a_keke_level_needs_only_its_ascii(tmp_path):
    entries = [
        {"ascii": "_____\n_B12_\n_bv._\n_____"},
        {"id": 7, "name": None, "ascii": "___\n_k_\n___", "solution": "Rs", "x": 1},
    ]
    first, second = collection(tmp_path, json.dumps({"levels": entries}))
    assert picture(Session("words", first)) == "BABA IS YOU / baba love ."
    assert (first["title"], second["title"], second["solutions"]) == ("1", "7", ["right wait"])


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("just words", "holds no level"),
        (f"{ROOM}\n#####\n# $.#\n#####", "line 5: the level that begins here has no player"),
        ("#####\n#@$.#\n# q #\n#####", "line 3, column 3: 'q' is no part of a map"),
        ('{"levels": [{"ascii": "___\\n_?_\\n___"}]}', 'level 1: row 2, column 2: "?"'),
        ('{"levels": [{"id": 1}]}', 'level 1: the key "ascii"'),
        ('{"levels": [{"ascii": "_b_", "solution": "x"}]}', 'solution: "x" is not a move'),
        ('{"game": "words"}', "not a Keke collection"),
    ],
)
def test_a_bad_collection_is_named_and_nothing_is_written(tmp_path, text, message):
    (tmp_path / "in.txt").write_text(text)
    with pytest.raises(InputError) as caught:
        import_collection(tmp_path / "in.txt", tmp_path / "out")
    assert message in str(caught.value)
    assert not (tmp_path / "out").exists()


def test_a_title_stays_text_and_an_edited_level_is_not_overwritten(tmp_path):
    (tmp_path / "in.xsb").write_text(f'Title: ../../"up"\n{ROOM}')
    for _ in range(2):
        import_collection(tmp_path / "in.xsb", tmp_path / "out")
    (path,) = (tmp_path / "out").iterdir()
    assert (path.name, Session("words", path).level.title) == ("001-up.json", '../../"up"')
    path.write_text("{}")
    assert "is there already" in refusal("import", tmp_path / "in.xsb", "-o", tmp_path / "out")
    assert path.read_text() == "{}"


def sizes(levels):
    return [(len(level["map"][0]), len(level["map"])) for level in levels]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (f"{ROOM}\n6#|#@2-$#|#3-.#|6#\n\n{ROOM}", [(5, 3), (6, 4), (5, 3)]),
        ("8#|\n#p2(b.)-#\n#6_#\n8#", [(8, 4)]),
        (f"{ROOM}-\n#####\n#*#*#", [(5, 6)]),
        (f"{ROOM}-----\n{ROOM}", [(5, 3), (5, 3)]),
        (f"#########\n# Rooms #\n#########\n\n# One #\n{ROOM}", [(5, 3)]),
        ("#####\n#@$.#\n*   *\n*****\n#####", [(5, 5)]),
        ("#####\n#@$.#\n*   *\n*****", [(5, 4)]),
    ],
)
def test_a_board_is_imported_whole(tmp_path, text, expected):
    assert sizes(collection(tmp_path, text)) == expected


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("#####\n#@$.#\n# q #\n#w  #\n#####", "line 3, column 3"),
        ("#####\n#@$.#\n##x##", "line 3, column 3"),
        ("x####\n#@$.#\n#####", "line 1, column 1"),
        ("#####\n#@$.#\n?   #\n#####", "line 3, column 1"),
        (f"{ROOM}\n######\n#@$.x#\n######", "line 6, column 5"),
        (f"#####\n#@$.#\n# x #\n#####\n{ROOM}", "line 3, column 3"),
        ("#####\n#@$.#\n\n#   #\n#####", "line 3: this line cuts a level in two"),
        (" # # # #\n# @ $ . #\n # # # #", "Hexoban"),
        ("99999999#|#@$.#", "past the limit"),
        ("<a>\n<Level><L>#@$.?#</L></Level></a>", "line 2, column 5"),
    ],
)
def test_or_it_is_refused_by_its_line(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        collection(tmp_path, text)


@pytest.mark.parametrize(
    ("text", "titles"),
    [
        (f"; Rooms\n; Author: me\n;\n; Level 1\n\n{ROOM}", ["Level 1"]),
        (f"; Copyright: me\n\n{ROOM}", ["1"]),
        (
            f"Notes that run\nover two lines.\n\n{ROOM}\nHall\nAuthor: me\n{ROOM}\nSolution\nrrllRRdduu\n\n{ROOM}",
            ["1", "Hall", "3"],
        ),
    ],
)
def test_a_header_is_no_title_and_a_line_on_its_own_is_one(tmp_path, text, titles):
    assert [level["title"] for level in collection(tmp_path, text)] == titles


def test_slc_is_read_by_its_declared_encoding(tmp_path):
    rows = "".join(f"<L> {row}</L>" for row in ROOM.split())
    text = f'<?xml version="1.0" encoding="windows-1251"?><S xmlns="x"><Level Id="Сад">{rows}</Level></S>'
    (level,) = collection(tmp_path, text, "cp1251")
    assert (level["title"], level["map"]) == ("Сад", ["#####", "#@$o#", "#####"])


def test_a_level_with_too_few_boxes_comes_with_a_warning(tmp_path):
    with pytest.warns(UserWarning, match="line 1: the level has 3 goals, 2 boxes"):
        assert sizes(collection(tmp_path, "#######\n#+$*. #\n#######")) == [(7, 3)]
