import pytest

from player import Player
from tilewright import Session
from tilewright.app import incoming, start
from tilewright.app.library.opening import open_code
from tilewright.app.troubles import in_own_language
from tilewright.graphics.languages.translation import choose_language
from tilewright.graphics.paint.fonts import can_write
from tilewright.graphics.ui.drawing import INERT


def test_one_enter_leads_to_the_first_move_of_2048_and_its_menu_is_short():
    player = Player(start.launcher()).keys("enter left")
    assert (player.session.script, len(player.keys("escape").shell.top.items)) == ("left", 7)
    assert player.click("How to play").reads("Equal tiles merge")


def test_esc_after_a_win_goes_to_the_levels_and_the_record_is_in_moves():
    player = Player.playing("words", "good-morning").keys("right " * 8).frames(60)
    assert player.keys("escape").stack[-1] == "LevelMap"
    assert Player.playing("words", "good-morning").keys("escape").click("Records").reads("8 moves Good morning")


@pytest.mark.parametrize("name", ["good-morning", "the-ford", "relay", "corner-shop"])
def test_a_words_board_does_not_jump_sideways_when_it_is_won(name):
    player = Player.playing("words", name)
    before = player.draw().board[0].cx
    player.session.play(player.session.level.solutions[0])
    player.frames(60).draw()
    assert (player.stack[-1], player.draw().board[0].cx) == ("Solved!", pytest.approx(before, abs=8))


def test_desktop_tetris_has_no_buttons_for_thumbs():
    meanings = {meaning for _, meaning in Player.playing("tetris").keys("enter").draw().hotspots}
    assert meanings - {INERT} == {"bot", "mute", "pause"}


def test_a_puzzle_is_offered_no_other_size():
    player = Player.playing("tetris", "t-spin-double").click("Difficulty", "Custom")
    assert (player.reads("Starting level"), player.reads("Width")) == (True, False)


@pytest.mark.skipif(not can_write("中"), reason="needs a font for Chinese")
def test_the_errors_that_players_meet_are_in_their_language(tmp_path):
    player = Player(start.launcher())
    choose_language("zh")
    Session("2048").save(tmp_path / "whole.json")
    whole = (tmp_path / "whole.json").read_text()
    contents = {"a.json": "", "b.json": "{}", "c.json": whole[:99], "d.json": whole.replace("2048", "4"), "e.zip": "x"}
    for name, content in contents.items():
        (tmp_path / name).write_text(content)
    acts = [lambda name=name: incoming.open_file(player.shell, tmp_path / name) for name in (*contents, "gone.json")]
    for act in (*acts, *(lambda code=code: open_code(player.shell.top, code) for code in ("hello", "tw1.abc"))):
        player.shell.attempt(act)
        message = player.shell.notices.waiting[-1]
        assert in_own_language(message) != message
