import json
import shutil

import pytest
from PIL import Image

from maps import layer, needs_tiled, tiled_tool, tmx
from player import Player
from puzzles import level
from tilewright import Session
from tilewright.levels.tiled.reader import read_map
from tilewright.session.catalog import find_game, game_names, level_paths
from tilewright.testing import picture
from tilewright.view.art.noun_pictures import picture_of
from tilewright_tools.editor import editor

RULES = "lele is you, flag is win"


class Designer(Player):
    def __init__(self, path, game=None):
        super().__init__(editor(path, game))

    @property
    def board(self):
        return picture(Session.from_setup(self.shell.panels[0].draft.setup()))

    def take(self, name):
        view = self.shell.panels[0].view
        return self.keys("w " * ((view.names.index(name) - view.chosen) % len(view.names)))

    def drag(self, *cells):
        boxes = {meaning: (box.cx, box.cy) for box, meaning in self.draw().hotspots}
        self.shell.pointer_down(*boxes[cells[0]])
        self.shell.pointer_up(*boxes[cells[-1]])
        return self


def editing(tmp_path, text, rules=RULES, **keys):
    (tmp_path / "a.json").write_text(json.dumps(level(text, rules, **keys)))
    return Designer(tmp_path / "a.json")


def test_paint_erase_fill_move_and_stack_and_each_stroke_is_one_undo(tmp_path):
    player = editing(tmp_path, ". . . . / . . . .")
    boards = [player.board]
    for change, after in (
        (lambda: player.take("wall").drag((0, 0), (3, 0)), "# # # # / . . . ."),
        (lambda: player.keys("e").drag((1, 0)), "# . # # / . . . ."),
        (lambda: player.take("grass").keys("f").drag((3, 0)), "# . grass grass / . . . ."),
        (lambda: player.keys("v").drag((0, 0), (2, 1)), ". . grass grass / . . # ."),
        (lambda: player.take("key").keys("k up space"), ". . grass+key grass / . . # ."),
        (lambda: player.keys("l left down right escape"), None),
    ):
        change()
        assert player.board == (after or ". . grass+key / . . # / . . .")
        boards.append(player.board)
    player.keys("z z")
    assert [player.board, *(player.keys("z").board for _ in range(5))] == boards[-2::-1]
    assert player.keys("y " * 9).board == boards[-1]


def test_the_rules_in_force_and_any_problem_show_as_blocks_are_placed(tmp_path):
    assert editing(tmp_path, ". IS WIN").take("word:key").keys("space").reads("KEY IS WIN")
    assert Designer(tmp_path / "b.json", "2048").keys("space k w space").reads("a cell holds only one thing")


def test_a_win_while_testing_is_kept_as_the_solution_and_nothing_goes_to_the_players_folder(tmp_path, home):
    player = editing(tmp_path, "lele . flag", solutions=["left"])
    assert player.keys("t right t").stack == ["Editor"]
    player.keys("t right right").click("Keep as the solution").keys("s")
    assert (Session("words", tmp_path / "a.json").level.solutions, home.exists()) == (("right*2",), False)


@pytest.mark.parametrize(
    ("board", "verdict"), [("lele . flag", "In 2 moves: right*2"), ("lele . .", "It cannot be won")]
)
def test_one_key_runs_the_solver(tmp_path, board, verdict):
    assert editing(tmp_path, board).keys("g").reads(verdict)


def test_it_asks_before_it_drops_changes_and_keeps_them_if_ended_from_outside(tmp_path):
    before = editing(tmp_path, ". .").keys("space escape").click("Cancel").keys("escape").click("Quit without saving")
    assert (before.stack, [path.name for path in tmp_path.iterdir()]) == ([], ["a.json"])
    player = editing(tmp_path, ". .").keys("space")
    player.shell.ask_to_quit()
    assert player.stack[-1] == "Save your changes?"
    player.shell.quit()
    assert Designer(tmp_path / "a.json").click("Restore them").board == "lele ."


def test_an_editor_that_is_killed_leaves_a_draft_which_is_offered_until_it_is_answered(tmp_path):
    editing(tmp_path, ". .").keys("space").frames(31)
    assert Designer(tmp_path / "a.json").keys("escape").stack == []
    assert Designer(tmp_path / "a.json").click("Restore them").keys("s").frames(31).board == "lele ."
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]

    Designer(tmp_path / "a.json").keys("delete t")
    assert Designer(tmp_path / "a.json").click("Discard them").board == "lele ."
    assert [path.name for path in tmp_path.iterdir()] == ["a.json"]


def test_the_draft_of_a_level_that_was_never_saved_names_its_game(tmp_path):
    Designer(tmp_path / "new.tmx", "words").keys("space").frames(31)
    assert Designer(tmp_path / "new.tmx").click("Restore them").board.startswith("lele .")


def test_comments_and_another_programs_changes_are_never_overwritten(tmp_path):
    (tmp_path / "b.json").write_text(text := '// mine\n{"game": "words", "map": [".."]}')
    assert Designer(tmp_path / "b.json").keys("space s").reads("b.json is as it was, since its comments would be lost")
    assert ((tmp_path / "b.json").read_text(), picture(Session("words", tmp_path / "b-edited.json"))) == (
        text,
        "lele .",
    )
    player = editing(tmp_path, ". .").keys("space")
    (tmp_path / "a.json").write_text("{}")
    assert player.keys("s").reads("changed by another program")
    assert (tmp_path / "a.json").read_text() == "{}"


def test_a_tmx_keeps_its_scenery_objects_comments_and_notes(tmp_path):
    body = '<!-- hello --><group name="g">' + layer("3,4,3", 'opacity="0.5"') + "</group>" + layer("1,0,2")
    body += '<objectgroup name="o"><object id="7" name="note" x="1" y="1"><point/></object></objectgroup>'
    path = tmx(tmp_path, body, todo="a &lt;b&gt;", rules="lele is you")
    Designer(path).keys("delete right").take("rock").keys("space r space s")
    session, tiled = Session("words", path), read_map(path)
    assert (picture(session), session.level.notes, session.level.rules) == (
        ". rock flag",
        {"todo": "a <b>"},
        ("lele is you",),
    )
    assert (tiled.layers[0].chunks[0].cells.tolist(), tiled.layers[0].tint[3]) == ([[3, 4, 3]], 0.5)
    assert all(kept in path.read_text() for kept in ("<!-- hello -->", 'name="note"', 'name="facing" value="down"'))


@pytest.mark.parametrize("name", game_names())
def test_every_shipped_level_survives_being_saved_in_both_formats(tmp_path, name):
    shutil.copytree(find_game(name).levels / "tiled", tmp_path / "tiled")
    for path in level_paths(find_game(name)).values():
        (copy := tmp_path / path.name).write_bytes(path.read_bytes())
        other = "tmx" if path.suffix == ".json" else "json"
        Designer(copy).keys("s l").click(f"Save a copy as {other.upper()}")
        original, *saved = (Session(name, one) for one in (path, copy, copy.with_suffix(f".{other}")))
        for one in saved:
            assert (one.report(), one.level.solutions, one.level.about) == (
                original.report(),
                original.level.solutions,
                original.level.about,
            )


@needs_tiled
def test_tiled_opens_what_the_editor_writes_and_we_read_its_export_alike(tmp_path):
    words = {"ghost": {"kind": "noun"}}
    editing(
        tmp_path, "lele@^ grass+ghost / IS flag", title='A "b" <c> & é', words=words, solutions=["down right"]
    ).keys("l").click("Save a copy as TMX")
    tiled_tool("tiled", "--export-map", "json", tmp_path / "a.tmx", tmp_path / "a.tmj")
    first, exported = Session("words", tmp_path / "a.json"), Session("words", tmp_path / "a.tmj")
    assert (exported.report(), exported.level.title) == (first.report(), first.level.title)
    assert Designer(tmp_path / "a.tmj").keys("s").reads("a-edited.tmx")


def test_a_new_level_asks_for_its_game(tmp_path):
    Designer(tmp_path / "new.tmx").click("Tetris").keys("down " * 30 + "space s")
    assert {"name": "block", "x": 0, "y": 19} in Session("tetris", tmp_path / "new.tmx").report()["things"]


def test_a_nouns_picture_goes_into_an_exported_map_and_a_tiles_art_serves_a_noun_with_none(tmp_path):
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "ghost.png")
    words = {"ghost": {"kind": "noun", "picture": "ghost.png"}}
    (tmp_path / "a.json").write_text(json.dumps({"game": "words", "words": words, "map": [["ghost"]]}))
    Designer(tmp_path / "a.json").keys("l").click("Save a copy as TMX")
    (tmp_path / "a.tmx").write_text((tmp_path / "a.tmx").read_text("utf-8").replace("picture", "about"), "utf-8")
    player = Player.playing("words", tmp_path / "a.tmx")
    assert picture_of(player.session.world, "ghost")[0, 0].tolist() == [0, 255, 0, 255]
