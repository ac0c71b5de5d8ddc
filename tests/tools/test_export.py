import pytest
from PIL import Image

from terminal import refusal
from tilewright import InputError
from tilewright_tools.export.bundle import Bundle
from tilewright_tools.export.destination import building, identity_for

GAME = """
from pathlib import Path
from helper import NAME
from tilewright import Game
from tilewright.view import BoardLook, Picture, Sheet

LATER = Sheet("later.png", 1)

class Mine(BoardLook):
    def draw_aside(self, canvas, box, frame):
        canvas.picture(Picture(Path(__file__).parent / f"faces/{self.session.score}.png"), box)

GAME = Game(name=NAME, actions=("go",), size=lambda *_: (1, 1), systems=[], look=Mine)
"""


@pytest.fixture
def desktop(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.session.catalog._in_process", {})
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "faces").mkdir()
    for name in ("later.png", "faces/0.png", "holiday.png"):
        Image.new("RGB", (1, 1)).save(tmp_path / name)
    for name, text in {"mine.py": GAME, "helper.py": "NAME = 'mine'", "taxes.py": "", "diary.txt": ""}.items():
        (tmp_path / name).write_text(text)
    return tmp_path


def test_of_a_single_files_folder_only_what_the_game_uses_is_taken(desktop):
    taken = {
        path.relative_to(desktop).as_posix()
        for path in Bundle([str(desktop / "mine.py")]).files.values()
        if not isinstance(path, bytes)
    }
    assert taken == {"mine.py", "helper.py", "later.png", "faces/0.png"}


def test_an_export_of_one_game_offers_no_other():
    (points,) = (data for name, data in Bundle(["pig"]).files.items() if name.endswith("entry_points.txt"))
    assert (b"pig =" in points, b"tetris" in points) == (True, False)


def test_a_compiled_library_is_refused_for_the_web_by_name(desktop):
    (desktop / "helper.py").write_text("import PIL\nNAME = 'mine'")
    assert "needs PIL, which is not plain Python" in refusal("export", desktop / "mine.py", "--web", desktop / "out")
    assert not (desktop / "out").exists()


def test_a_missing_npm_is_named(tmp_path, monkeypatch):
    from tilewright_tools.export import runtime

    monkeypatch.setattr(runtime, "_cache", lambda: tmp_path)
    monkeypatch.setenv("PATH", "")
    with pytest.raises(InputError, match=r"npm is missing.*install Node\.js"):
        runtime.interpreter(print)


@pytest.mark.parametrize("kind", ["--web", "--app"])
def test_a_folder_that_holds_something_else_is_left_as_it_is(tmp_path, kind):
    (tmp_path / "index.html").write_text("mine")
    assert "holds index.html, which no export wrote" in refusal("export", "2048", kind, tmp_path)
    assert [(path.name, path.read_text()) for path in tmp_path.iterdir()] == [("index.html", "mine")]


def test_an_earlier_export_is_replaced_only_by_a_whole_one_and_only_if_nothing_was_added(tmp_path):
    def export(name, fails=False):
        with building(tmp_path / "out") as draft:
            (draft / name).write_text("")
            if fails:
                raise InputError("no")

    export("first")
    (tmp_path / "out" / ".nojekyll").touch()
    export("second")
    with pytest.raises(InputError, match="no"):
        export("third", fails=True)
    (tmp_path / "out" / "notes").touch()
    with pytest.raises(InputError, match="holds notes"):
        export("fourth")
    assert {path.name for path in (tmp_path / "out").iterdir()} == {
        ".nojekyll",
        "second",
        "notes",
        "tilewright-export.json",
    }


def test_of_its_levels_folder_only_the_levels_and_what_they_name_are_taken(desktop):
    game = GAME.replace("look=Mine", 'look=Mine, levels=Path(__file__).parent / "levels"') + 'THING = "photos"'
    (desktop / "mine.py").write_text(game)
    for folder in ("levels/notes", "levels/rooms", "photos"):
        (desktop / folder).mkdir(parents=True)
        Image.new("RGB", (1, 1)).save(desktop / folder / "private.png")
    files = {
        "a.json": '{"game": "mine", "maps": {"far": "rooms/far.json"}}',
        "rooms/far.json": '{"map": ["."]}',
        "order.txt": "a",
        "notes/secret.txt": "",
        "notes/plan.json": "{}",
    }
    for name, text in files.items():
        (desktop / "levels" / name).write_text(text)
    paths = [path for path in Bundle([str(desktop / "mine.py")]).files.values() if not isinstance(path, bytes)]
    taken = {path.relative_to(desktop).as_posix() for path in paths} - {
        "mine.py",
        "helper.py",
        "later.png",
        "faces/0.png",
    }
    assert taken == {"levels/a.json", "levels/rooms/far.json", "levels/order.txt"}


def test_a_file_that_was_edited_by_hand_since_the_export_is_not_replaced(tmp_path):
    def export():
        with building(tmp_path / "out") as draft:
            (draft / "index.html").write_text("<p>\n")

    export()
    page = tmp_path / "out" / "index.html"
    page.write_bytes(b"<p>\r\n")
    export()
    page.write_text("<p>mine")
    with pytest.raises(InputError, match=r"index\.html: has been changed since it was exported"):
        export()
    assert page.read_text() == "<p>mine"


def test_an_exports_identity_is_its_games_and_outlasts_an_added_game_in_the_same_folder(tmp_path):
    def export(*games):
        identity = identity_for(tmp_path / "site", games)
        with building(tmp_path / "site", games=games, identity=identity):
            return identity

    assert [export("b", "a"), export("a", "c"), export("d")] == ["a+b", "a+b", "d"]
