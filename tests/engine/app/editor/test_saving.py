import json
import shutil
import sys

import pytest
from PIL import Image

from designer import Designer, editing
from maps import layer, needs_tiled, tiled_tool, tmx
from player import Player
from tilewright import Session
from tilewright.levels.tiled.reader import read_map
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.session.catalog import find_game, game_names, level_paths, levels_in
from tilewright.testing import picture


def test_it_asks_before_it_drops_changes_and_keeps_them_if_ended_from_outside(tmp_path):
    before = editing(tmp_path, ". .").keys("space escape").click("Cancel").keys("escape").click("Leave without saving")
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
    text = '// mine\n{"game": "words", "map": [".."]}'
    (tmp_path / "b.json").write_text(text)
    assert Designer(tmp_path / "b.json").keys("space s").reads("b.json is as it was, since its comments would be lost")
    assert ((tmp_path / "b.json").read_text(), picture(Session("words", tmp_path / "b-edited.json"))) == (
        text,
        "lele .",
    )
    player = editing(tmp_path, ". .").keys("space")
    (tmp_path / "a.json").write_text("{}")
    assert player.keys("s").reads("changed by another program")
    assert (tmp_path / "a.json").read_text() == "{}"


def test_a_trip_through_tmx_keeps_the_order_of_every_stack_also_after_changes_in_place(tmp_path):
    stacks = [
        ["key", "grass"],
        [{"name": "rock", "facing": "up"}, "flag", "box"],
        ["grass", {"name": "lele", "facing": "left"}],
    ]
    (tmp_path / "a.json").write_text(json.dumps({"game": "words", "map": [stacks]}))
    first = Designer(tmp_path / "a.json")
    first.keys("l").click("Save a copy as TMX")
    second = Designer(tmp_path / "a-copy.tmx")
    assert second.draft.board.rows == first.draft.board.rows
    second.keys("o space").click("Swap these two", "Done").take("skull").keys("k right space right space s")
    assert [one.name for one in second.draft.board.at((0, 0))] == ["grass", "key"]
    assert Designer(tmp_path / "a-copy.tmx").draft.board.rows == second.draft.board.rows


def test_tiled_is_given_facings_and_own_words_to_show_and_the_game_still_draws_its_own(tmp_path):
    words = {"ghost": {"kind": "noun"}, "lucky": {"kind": "property"}}
    editing(tmp_path, "lele@< rock@^ ghost LUCKY", words=words).keys("l").click("Save a copy as TMX")
    tiled = read_map(tmp_path / "a-copy.tmx")
    assert [(one.kind, bool(one.flips), one.rotation) for one in tiled.layers[-1].objects] == [
        ("lele", True, 0),
        ("rock", False, -90),
    ]
    assert {tile.kind for tile in tiled.tiles.values() if Image.open(tile.sheet.path).getbbox()} == {
        "ghost",
        "word:lucky",
    }
    assert picture_of(Player.playing("words", tmp_path / "a-copy.tmx").session.world, "ghost") is None


def test_scenery_and_notes_move_with_the_things_when_a_map_grows_at_the_left_and_top(tmp_path):
    note = '<objectgroup name="o"><object id="7" name="note" x="1" y="2"><point/></object></objectgroup>'
    path = tmx(tmp_path, layer("3,4,3") + layer("1,0,2") + note)
    player = Designer(path)
    before = player.board
    player.keys("l").click("Size").keys("right down down right escape escape s s")
    tiled = read_map(path)
    assert tiled.layers[0].chunks[0].cells.tolist() == [[0, 0, 0, 0], [0, 3, 4, 3]]
    assert (tiled.layers[2].objects[0].x, tiled.layers[2].objects[0].y) == (1 + tiled.cell[0], 2 + tiled.cell[1])
    assert picture(Session("words", path)) == f". . . . / . {before}"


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
@pytest.mark.slow
def test_every_shipped_level_survives_being_saved_in_both_formats(tmp_path, name):
    shutil.copytree(find_game(name).levels / "tiled", tmp_path / "tiled")
    for path in level_paths(find_game(name)).values():
        copy = tmp_path / path.name
        copy.write_bytes(path.read_bytes())
        other = "tmx" if path.suffix == ".json" else "json"
        Designer(copy).keys("s l").click(f"Save a copy as {other.upper()}")
        original, *saved = (Session(name, one) for one in (path, copy, copy.with_name(f"{copy.stem}-copy.{other}")))
        for one in saved:
            assert (one.report(), one.level.solutions, one.level.about, one.level.title) == (
                original.report(),
                original.level.solutions,
                original.level.about,
                original.level.title,
            )


@needs_tiled
def test_tiled_opens_what_the_editor_writes_and_we_read_its_export_alike(tmp_path):
    words = {"ghost": {"kind": "noun"}}
    editing(
        tmp_path, "lele@^ grass+ghost / IS flag", title='A "b" <c> & é', words=words, solutions=["down right"]
    ).keys("l").click("Save a copy as TMX")
    tiled_tool("tiled", "--export-map", "json", tmp_path / "a-copy.tmx", tmp_path / "a.tmj")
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
    (tmp_path / "a-copy.tmx").write_text(
        (tmp_path / "a-copy.tmx").read_text("utf-8").replace("picture", "about"), "utf-8"
    )
    player = Player.playing("words", tmp_path / "a-copy.tmx")
    assert picture_of(player.session.world, "ghost")[0, 0].tolist() == [0, 255, 0, 255]


def test_two_editors_of_one_level_each_keep_their_own_draft(tmp_path):
    first, second = editing(tmp_path, ". ."), Designer(tmp_path / "a.json")
    first.keys("space").frames(31)
    second.take("rock").keys("right space").frames(31)
    first.keys("s").frames(31).shell.quit()
    second.shell.quit()
    third = Designer(tmp_path / "a.json").click("Restore them")
    assert (third.board, picture(Session("words", tmp_path / "a.json"))) == (". rock", "lele .")


def test_an_open_editors_draft_outlives_another_editor_that_discards_it(tmp_path):
    first = editing(tmp_path, ". .").keys("space").frames(31)
    Designer(tmp_path / "a.json").click("Discard them").shell.quit()
    first.frames(31)
    assert Designer(tmp_path / "a.json").click("Restore them").board == "lele ."


def test_changes_that_are_restored_over_a_newer_file_are_saved_beside_it(tmp_path):
    editing(tmp_path, ". .").keys("space").frames(31)
    player = editing(tmp_path, ". rock", title="Later work")
    assert player.reads("The file has changed since then")
    player.click("Restore them").frames(31)
    Designer(tmp_path / "a.json").click("Restore them").keys("s")  # after a second crash too
    assert Session("words", tmp_path / "a.json").level.title == "Later work"
    assert picture(Session("words", tmp_path / "a-edited.json")) == "lele ."


def test_a_copy_in_the_other_format_keeps_the_title_and_hides_no_level(tmp_path):
    editing(tmp_path, "lele .").keys("l").click("Save a copy as TMX")
    (tmp_path / "a.tmx").write_bytes((tmp_path / "a-copy.tmx").read_bytes())
    found = {name: (path.name, Session("words", path).level.title) for name, path in levels_in(tmp_path).items()}
    assert found == {"a-copy": ("a-copy.tmx", "a"), "a": ("a.json", "a"), "a.tmx": ("a.tmx", "a")}


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_file_keeps_its_mode(tmp_path):
    player = editing(tmp_path, ". .")
    (tmp_path / "a.json").chmod(0o640)
    player.keys("space s")
    assert (tmp_path / "a.json").stat().st_mode & 0o777 == 0o640


@pytest.mark.parametrize("name", ["far.json", "map.tmx"])
def test_a_further_map_is_saved_in_its_own_file(tmp_path, name):
    rooms = tmp_path / "rooms"
    rooms.mkdir()
    tmx(rooms, layer("3,4,3") + layer("1,0,2"), note="mine")
    (rooms / "far.json").write_text('{"about": "mine", "map": [["lele", null, "flag"]]}')
    player = editing(tmp_path, ". . .", maps={"far": f"rooms/{name}"})
    player.keys("tab").take("rock").keys("right space").frames(31)
    player = Designer(tmp_path / "a.json").click("Restore them").keys("s")
    assert json.loads((tmp_path / "a.json").read_text())["maps"] == {"far": f"rooms/{name}"}
    assert sorted(one.name for _, _, one in Session("words", tmp_path / "a.json").level.maps["far"].map) == [
        "flag",
        "lele",
        "rock",
    ]
    assert "mine" in (rooms / name).read_text()
    player.keys("z s")
    assert len(list(Session("words", tmp_path / "a.json").level.maps["far"].map)) == 2


def test_a_further_map_whose_file_would_lose_something_is_kept_in_the_level(tmp_path):
    text = '// mine\n{"map": [[null, "flag"]]}'
    (tmp_path / "far.json").write_text(text)
    assert editing(tmp_path, ". .", maps={"far": "far.json"}).keys("tab space s").reads("far.json is as it was")
    assert (tmp_path / "far.json").read_text() == text
    assert len(list(Session("words", tmp_path / "a.json").level.maps["far"].map)) == 2
