import pytest

from player import Player
from tilewright import Session, Ticks, Turns
from tilewright.testing import check_game
from toys import showdown


@pytest.mark.parametrize("clock", [Ticks(), Turns()])
@pytest.mark.parametrize("keys", ["space enter", "enter space", "pad2:a pad:a"])
def test_presses_in_one_frame_share_a_tick_so_that_nobody_is_first(clock, keys):
    player = Player.playing(showdown(clock)).keys(keys).frames(1).keys(keys).frames(1)
    report = player.session.report()
    assert (report["scores"], report["winner"], report["tick"]) == ([2, 2, 0, 0], None, 2)
    assert player.reads("A draw")


def test_each_of_four_has_keys_and_a_pad():
    player = Player.playing(showdown())
    assert player.keys("space enter o num_0").frames(1).session.script == "fire+2:fire+3:fire+4:fire"
    assert player.keys("pad4:a").frames(1).session.report()["winner"] == 4
    assert player.reads("Player 4 wins!")


def test_a_further_player_rebinds_a_key_and_it_is_kept():
    player = Player.playing(showdown()).keys("escape").click("Options", "Keys for Showdown", "P2 fire").keys("p")
    player.shell.quit()
    assert Player.playing(showdown()).keys("enter p").frames(1).session.script == "2:fire"


def test_any_pad_plays_a_game_of_one():
    assert Player.playing("words").keys("pad3:right").session.script == "right"


def test_a_further_players_hold_goes_on_without_a_new_press():
    session = Session(showdown())
    session.play("left+2:fire*5 ~2:fire")
    assert (session.scores, session.world.input_of(2).held, session.world.input.held) == ([0, 1, 0, 0], ("fire",), ())
    session.play("undo")
    assert session.hash == Session(showdown()).hash


def test_several_players_are_saved_and_replayed():
    check_game(showdown(), seeds=[0], ticks=100)
