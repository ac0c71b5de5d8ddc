import json
import shutil

import pytest
from PIL import Image

from designer import Designer, editing
from player import Player
from tilewright import Session
from tilewright.app import incoming, start
from tilewright.core.settings import fields_of
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.session.catalog import find_game, game_names


def saved(player):
    player.shell.return_to(player.editor)
    return json.loads(player.keys("s").draft.path.read_text("utf-8"))


def test_each_tool_does_its_work_and_each_stroke_is_one_undo(tmp_path):
    player = editing(tmp_path, ". . . . / . . . . / . . . .")
    boards = [player.board]
    for change, after in (
        (lambda: player.take("wall").keys("b").drag((0, 0), (3, 2)), "# # # # / # . . # / # # # #"),
        (lambda: player.keys("e").drag((1, 0), (3, 0)), "# . . . / # . . # / # # # #"),
        (lambda: player.take("grass").keys("f").drag((3, 0)), "# grass grass grass / # grass grass # / # # # #"),
        (
            lambda: player.take("key").keys("n").drag((0, 0), (2, 2)),
            "key grass grass grass / # key grass # / # # key #",
        ),
        (
            lambda: player.take("box").keys("j space up right space"),
            "key grass grass grass / # key box box / # # box box",
        ),
        (lambda: player.take("rock").keys("p k up space"), "key grass grass grass+rock / # key box box / # # box box"),
    ):
        change()
        assert player.board == after
        boards.append(after)
    assert [player.keys("z").board for _ in range(6)] == boards[-2::-1]
    assert player.keys("y " * 9).board == boards[-1]


def test_a_selection_is_moved_within_the_board_and_copied_into_another_level(tmp_path):
    player = editing(tmp_path, "rock key . . / . . . flag").keys("v").drag((0, 0), (1, 0))
    assert player.drag((0, 0), (3, 0)).board == ". . rock key / . . . flag"
    assert player.ctrl("c v").drag((0, 1)).board == ". . rock key / rock key . flag"
    assert player.ctrl("x").board == ". . rock key / . . . flag"
    assert editing(tmp_path, ". . .").ctrl("v").keys("right space").board == ". rock key"


@pytest.mark.parametrize(
    ("keys", "board"),
    [
        ("right", ". rock key"),
        ("left", "key"),
        ("down right", "rock key ."),
        ("down down right", ". . / rock key"),
        ("up up right", "rock key / . ."),
    ],
)
def test_it_is_resized_on_any_side(tmp_path, keys, board):
    assert editing(tmp_path, "rock key").click("2 x 1").keys(keys).board == board


def test_the_wheel_zooms_about_the_pointer_and_the_pan_tool_drags_the_view(tmp_path):
    player = editing(tmp_path, " / ".join([". " * 60] * 60))
    place = player.place_of((5, 5))
    player.shell.pointer_moved(*place)
    cell_width = player.place_of((10, 5))[0] - place[0]
    player.shell.scroll(2)
    assert player.place_of((5, 5)) == pytest.approx(place, abs=20)
    assert player.place_of((10, 5))[0] - player.place_of((5, 5))[0] > cell_width * 1.4
    place = player.place_of((5, 5))
    assert player.keys("h").drag((8, 8), (5, 5)).place_of((8, 8)) == pytest.approx(place, abs=20)
    assert not player.draft.past


def test_things_are_drawn_as_in_play_and_the_rules_or_the_problem_show(tmp_path):
    player = editing(tmp_path, ". IS WIN / wall wall YOU")
    assert player.take("word:key").keys("space").reads("KEY IS WIN")
    drawn = {
        cell: player.editor.view.preview.in_play(player.draft.board, cell)[0].properties
        for cell in ((0, 0), (2, 1), (0, 1))
    }
    assert (drawn[0, 0]["state"], drawn[2, 1]["state"], drawn[0, 1]["Joins"]) == (
        "lit",
        "",
        (False, True, False, False),
    )
    assert Designer(tmp_path / "b.json", "2048").keys("space k w space s").reads("a cell holds only one thing")
    assert Designer(tmp_path / "b.json").reads("a cell holds only one thing")


def test_text_takes_any_script_and_editing_keys_and_the_clipboard(tmp_path):
    player = editing(tmp_path, "lele").keys("l enter").types("돼지 猪x").keys("backspace home").types("¿")
    player.ctrl("a c").keys("end").ctrl("v").keys("enter")
    player.click("Hints", "Add one").shell.typing.paste("Two\nlines\x1b")
    player.keys("enter").click("Add one").answers("m")
    assert {"title": "¿돼지 猪¿돼지 猪", "hints": ["Two lines", "m"]}.items() <= saved(player).items()
    assert not player.shell.options.mute


def test_the_key_that_opens_a_field_is_not_typed_into_it(tmp_path):
    player = editing(tmp_path, "lele")
    player.shell.key_down("slash")
    assert player.types("/fla").keys("enter").editor.tools.brush == "flag"


def test_a_change_that_would_break_the_level_is_refused_and_the_text_stays(tmp_path):
    player = editing(tmp_path, "lele", "lele is you").keys("l").click("Fixed rules", "Add one").answers("rock is psuh")
    assert player.reads('did you mean "push"')
    player.keys("backspace backspace backspace").answers("ush").click("Done", "Needs", "Add one").answers("push")
    assert {"rules": ["lele is you", "rock is push"], "needs": ["push"]}.items() <= saved(player).items()


@pytest.mark.parametrize("name", game_names())
def test_every_setting_has_a_row(tmp_path, name):
    player = Designer(tmp_path / "a.json", name).keys("l").click("Settings")
    rows = {item.label.lower().replace(" ", "_") for item in player.shell.top.items}
    assert set(fields_of(find_game(name).settings)) - rows <= {"width", "height"}


def test_settings_of_each_kind_and_a_signs_text_are_edited(tmp_path):
    player = Designer(tmp_path / "a.json", "pig").take("sign").keys("space o space").click("Text").answers("Jump!")
    player.click("Heading", "Done").keys("l").click("Settings", "Run speed").answers("fast")
    assert player.reads("is not a number")
    player.ctrl("a").answers("7.5").click("Sky").keys("right").click("Seed").answers("12")
    level = saved(player)
    assert (level["settings"], level["seed"]) == ({"run_speed": 7.5, "sky": "lagoon"}, 12)
    assert [*level["legend"].values()] == [{"name": "sign", "text": "Jump!", "heading": True}]


def test_words_of_ones_own_are_made_used_and_not_removed_while_in_use(tmp_path):
    player = editing(tmp_path, "lele . .").keys("l").click("Own words", "A new property").answers("Firm")
    player.click("Traits", "Solid", "Done", "Done", "A copy of another word").answers("sink").answers("bog").click(
        "Done"
    )
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "Ghost.png")
    incoming.open_dropped(player.shell, tmp_path / "Ghost.png")
    player.keys("right space l").click("Fixed rules", "Add one").answers("ghost is firm")
    assert 'unknown word "firm"' in player.click("Done", "Own words", "firm", "Remove it").shell.notices.waiting[-1]
    assert saved(player)["words"]["bog"]["reactions"]
    (tmp_path / "Ghost.png").unlink()
    playing = Player.playing("words", tmp_path / "a.json").keys("right")
    assert playing.session.report()["things"][0] == {"name": "lele", "x": 0, "y": 0}
    assert picture_of(playing.session.world, "ghost")[0, 0].tolist() == [0, 255, 0, 255]


def test_further_maps_are_added_painted_and_renamed(tmp_path):
    player = (
        editing(tmp_path, "lele")
        .keys("l")
        .click("Maps", "Add a map")
        .answers("cave")
        .click("Rename cave")
        .answers("main")
    )
    assert player.reads('there is a map "main" already')
    player.ctrl("a").answers("cellar").click("Done", "Done").take("rock").keys("space tab")
    assert (player.draft.map, player.keys("z").draft.map) == ("main", "cellar")
    assert saved(player.keys("y"))["maps"]["cellar"]["legend"] == {"r": "rock"}


def test_a_win_while_testing_is_kept_as_the_solution_and_nothing_goes_to_the_players_folder(tmp_path, home):
    player = editing(tmp_path, "lele . flag", solutions=["left"])
    assert player.keys("t right t").stack == ["Editor"]
    player.keys("t right right").click("Keep as the solution").keys("s")
    assert (Session("words", tmp_path / "a.json").level.solutions, home.exists()) == (("right*2",), False)


@pytest.mark.parametrize(
    ("board", "keys", "said"),
    [
        ("lele . .", {}, "It cannot be won"),
        ("lele . flag", {"solutions": ["left right*2"]}, "In 2 moves: right*2. There is none shorter."),
        ("lele flag key / . . WIN", {}, "marked on the board: key, WIN."),
        ("lele flag", {"needs": ["win"]}, "It cannot be won without WIN."),
        ("lele flag", {"needs": ["push"]}, "It can be won without PUSH: right."),
    ],
)
def test_one_key_audits_the_level(tmp_path, board, keys, said):
    assert editing(tmp_path, board, **keys).keys("g").reads(said)


def test_a_level_is_made_from_the_launcher_and_exported_as_a_collection_that_installs(home, tmp_path):
    player = Designer(shell=start.launcher()).click("My levels", "New", "2048").keys("space l enter").answers("Über")
    player.keys("escape escape").click("Save and leave").keys("n").click("2048").keys("escape tab").click("Move up")
    assert [row.label for row in player.shell.top.rows] == ["My level 2", "Über"]
    player.keys("x").click("Title").answers("Two twos").click("Export")
    shutil.rmtree(home / "levels")
    player.keys("escape")
    incoming.open_dropped(player.shell, *home.glob("exported/two-twos-*.zip"))
    assert [(row.label, row.caption) for row in player.shell.top.rows[-2:]] == [
        ("My level 2", "Two twos"),
        ("Über", "Two twos"),
    ]


@pytest.mark.parametrize("name", game_names())
def test_a_copy_of_any_level_is_edited_and_starts_as_the_original_does(name):
    player = Designer(shell=start.player(Session(name).setup))
    player.screen.open_pause()
    player.click("Edit a copy")
    assert Session(name, player.draft.path).report() == Session(name).report()
    assert player.draft.path.parent.name == name
    assert player.keys("t escape escape").stack[0] == "game"


@pytest.mark.parametrize("size", [(390, 780), (780, 390), (600, 720)])
def test_on_any_screen_its_buttons_are_in_view_and_clear_of_each_other(tmp_path, size):
    player = editing(tmp_path, "lele . flag")
    player.size, player.shell.using_touch = size, size[0] != 600
    boxes = [
        box for box, meaning in player.draw().hotspots if isinstance(meaning, str) and meaning not in ("shelf", "title")
    ]
    assert all(box.x >= 0 and box.y >= 0 and box.right <= size[0] and box.bottom <= size[1] for box in boxes)
    assert [sum(other.holds(box.cx, box.cy) for other in boxes) for box in boxes] == [1] * len(boxes)


def test_a_new_edit_ends_what_could_be_redone(tmp_path):
    player = editing(tmp_path, ". .").keys("space z").take("rock").keys("right space")
    assert player.keys("y").board == ". rock"


@pytest.mark.parametrize("size", [(960, 720), (390, 780)])
def test_a_text_of_any_length_fits_its_row(tmp_path, size):
    player = editing(tmp_path, "lele", hints=["Push the rock. " * 9, *("m" * length for length in range(20, 60))])
    player.size = size
    player.keys("l").click("Hints")
    for _ in range(42):
        assert player.keys("down").texts()


def test_a_second_collection_is_named_for_its_own_title(home):
    player = Designer(shell=start.launcher()).click("My levels", "New", "2048").keys("escape")
    for title in ("Caves", "Hills"):
        player.keys("x").click("Title").ctrl("a").answers(title).click("Export")
    assert sorted(path.name.partition("-")[0] for path in home.glob("exported/*.zip")) == ["caves", "hills"]
