import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from maps import layer, tmx
from player import Player
from puzzles import level
from terminal import refusal, report, tilewright
from tilewright import InputError, Session
from tilewright.app import start
from tilewright.app.sharing.bundles import level_code
from tilewright.levels.sharing.codes import MOST_UNPACKED, LevelBundle, bundle_in, code_of
from tilewright.plugins.words.art.noun_pictures import picture_of
from tilewright.session.catalog import find_game, game_names, level_paths

CODE = level_code(Session("words", "errand").setup)


@pytest.mark.parametrize("name", game_names())
def test_every_shipped_level_travels_as_one_url_safe_line_and_without_its_solution(name):
    for path in level_paths(find_game(name)).values():
        original = Session(name, path)
        code = level_code(original.setup)
        assert re.fullmatch(r"tw1\.[\w-]+", code, re.ASCII)
        opened = Session(name, code)
        assert (opened.report(), opened.level.title) == (
            original.report(),
            original.level.title,
        )
        assert (opened.level.solutions, bundle_in(code).files) == ((), {})


def test_the_command_line_prints_one_that_any_command_takes(home):
    code = tilewright("share", "words", "errand", "--solution").stdout.strip()
    assert report("run", "words", code, "--solution")["status"] == "won"
    assert "has no solution" in refusal("run", "words", CODE, "--solution")
    assert 'is a level of "words"' in refusal("run", "2048", CODE)
    assert not home.exists()


def test_it_holds_packs_pictures_further_maps_and_options_when_their_files_are_gone(tmp_path):
    (tmp_path / "packs").mkdir()
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "packs" / "g.png")
    (tmp_path / "packs" / "p.json").write_text('{"words": {"Ghost": {"kind": "noun", "Picture": "g.png"}}}')
    (tmp_path / "far.json").write_text('{"map": [["ghost"]]}')
    path = tmp_path / "a.json"
    path.write_text(json.dumps(level("ghost", "ghost is you", packs=["packs/p.json"], maps={"far": "far.json"})))
    code = level_code(Session("words", path, 5, {"push_limit": 2}, [{"words": {"ist": {"same_as": "is"}}}]).setup)
    for file in [one for one in tmp_path.rglob("*") if one.is_file()]:
        file.unlink()
    Player.playing("words", code).keys("space").shell.quit()
    session = Player.playing("words", code).session
    assert session.tick == 1
    assert picture_of(session.world, "ghost")[0, 0].tolist() == [0, 255, 0, 255]
    assert (session.setup.seed, session.world.settings.push_limit, [*session.level.maps], [*session.level.words]) == (
        5,
        2,
        ["far"],
        ["ist", "ghost"],
    )


def test_it_holds_a_tiled_maps_scenery_but_not_the_solution_in_that_map(tmp_path):
    path = tmx(tmp_path, layer("3,4,3") + layer("1,0,2"), rules="lele is you", solutions="right*2")
    code = level_code(Session("words", path).setup)
    assert not any(b"right*2" in data for data in bundle_in(code).files.values())
    assert Player.playing("words", code).draw().data == Player.playing("words", path).draw().data


def test_it_holds_a_theme_with_its_pictures(tmp_path):
    (tmp_path / "faces").mkdir()
    Image.new("RGB", (8, 8), "lime").save(tmp_path / "faces" / "2.png")
    (tmp_path / "my.theme.json").write_text('{"pictures": "faces"}')
    code = level_code(Session("2048", settings={"theme": str(tmp_path / "my.theme.json")}).setup)
    (tmp_path / "faces" / "2.png").unlink()
    assert Player.playing("2048", code).reads("SCORE")


@given(st.integers(4, len(CODE) - 1), st.sampled_from(["A", "_", "é", "%", "AA", "", None]))
def test_a_cut_or_altered_one_is_refused(at, other):
    text = CODE[:at] if other is None else CODE[:at] + other + CODE[at + 1 :]
    if not text.startswith(CODE):
        with pytest.raises(InputError, match="cut short or has been altered"):
            Session("words", text)


def in_pieces(between):
    return between.join(CODE[at : at + 60] for at in range(0, len(CODE), 60))


@pytest.mark.parametrize(
    "text",
    [
        *(f"{CODE}{after}" for after in (",", "!", "。", " have fun", "\nSent from my phone")),
        *(f"{before}{CODE}{after}" for before, after in ("()", "``", "“”", "__", ('"', '".'), ("try this: ", ""))),
        f"<https://tw2.example.org/a.b/#{CODE}>",
        *map(in_pieces, ("\r\n", "\n> ", "\u200b", "\u00ad")),
    ],
    ids=range(16),
)
def test_one_that_came_through_a_message_still_opens(text):
    assert Session("words", text).level.title == "An errand"


@pytest.mark.parametrize(
    ("keys", "files", "said"),
    [
        ({"packs": ["../p.json"]}, {}, "p.json: points outside its folder"),
        ({"maps": {"a": "/etc/a.json"}}, {}, "a.json: points outside its folder"),
        ({"scenery": "../a.tmx"}, {}, "a.tmx: points outside its folder"),
        ({"words": {"x": {"kind": "noun", "picture": "..\\x.png"}}}, {}, "x.png: points outside its folder"),
        ({}, {"../x.json": b""}, '"../x.json" points outside its folder'),
    ],
)
def test_one_that_names_a_file_outside_itself_is_refused(keys, files, said):
    with pytest.raises(InputError, match=re.escape(said)):
        Session("words", code_of(LevelBundle("a", level("lele") | keys, files)))


def test_one_that_is_too_large_or_from_a_later_release_says_so(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr("tilewright.levels.sharing.codes.MOST_UNPACKED", 2 * MOST_UNPACKED)
        code = code_of(LevelBundle("a", {"about": " " * MOST_UNPACKED}))
    for text, said in ((code, "limit of 16 MiB"), ("tw2.abc", "upgrade Tilewright")):
        with pytest.raises(InputError, match=said):
            Session("words", text)


def test_share_copies_a_code_that_open_code_plays_and_whose_progress_is_kept():
    sender = Player.playing("words", "errand").keys("escape").click("Share")
    assert (sender.clipboard, bool(Session("words", sender.click("With its solution").clipboard).level.solutions)) == (
        CODE,
        True,
    )
    friend = Player(start.launcher()).click("Open code").types(CODE[:-5]).keys("enter")
    assert friend.reads("cut short")
    friend.answers(CODE[-5:]).keys("right").shell.quit()
    again = Player(start.launcher())
    again.shell.typing.paste(CODE)
    assert (again.session.tick, Player.playing("words", "good-morning").session.tick) == (1, 0)
