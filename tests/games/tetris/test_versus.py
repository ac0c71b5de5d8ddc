import copy
import pickle

import pytest

from player import Player
from tilewright import InputError, Session
from tilewright.components import GridPos
from tilewright.session.playback import Playback
from tilewright.testing import check_game
from tilewright_games.tetris.garbage import attack_of, receive
from tilewright_games.tetris.scoring import Scored
from tilewright_games.tetris.state import Garbage, Supply
from tilewright_games.tetris.versus import rival_of

FOUR = "cw right*20 hard"


def match(script="", **settings):
    level = {"game": "tetris", "legend": {"#": "block"}, "map": ["#.........", *["#########."] * 4]}
    session = Session("tetris", level, settings={"rival": "player", "queue": "I", "gravity": False, **settings})
    session.play(script)
    return session


def blocks(world):
    return {(pos.x, pos.y) for pos in (world.get(thing, GridPos) for thing in world.named("block"))}


@pytest.mark.parametrize(
    ("lines", "spin", "back_to_back", "combo", "perfect", "rows"),
    [
        *((lines, "", False, 0, False, rows) for lines, rows in ((1, 0), (2, 1), (3, 2), (4, 4))),
        *((lines, "full", False, 0, False, 2 * lines) for lines in (1, 2, 3)),
        (1, "mini", False, 0, False, 0),
        (4, "", True, 0, False, 5),
        (1, "", False, 3, False, 2),
        (1, "", False, 30, False, 5),
        (4, "", False, 0, True, 14),
    ],
)
def test_what_a_clear_sends(lines, spin, back_to_back, combo, perfect, rows):
    assert attack_of(Scored(1, lines, spin, back_to_back, combo, perfect)) == rows


def test_garbage_waits_and_then_rises_under_the_stack_with_one_gap():
    session = match(FOUR)
    rival = rival_of(session.world)
    assert (session.report()["stats"]["rival_coming"], len(blocks(rival))) == (4, 37)
    session.play("2:hard")
    gaps = {(x, y) for x in range(10) for y in range(16, 20)} - blocks(rival)
    assert (len(gaps), len({x for x, _ in gaps}), (0, 11) in blocks(rival)) == (4, 1, True)


def test_a_clear_cancels_what_is_coming_before_it_sends():
    session = match()
    receive(session.world, 3)
    session.play(FOUR)
    assert (session.world[Garbage].coming, len(rival_of(session.world)[Garbage].coming)) == ((), 1)


def test_both_get_the_same_pieces_whatever_garbage_comes():
    session = match(FOUR + " wait*20 2:hard " + "hard+2:hard " * 2, height=40)
    assert session.world[Supply].coming == rival_of(session.world)[Supply].coming


@pytest.mark.parametrize(("script", "winner"), [("hard ", 2), ("2:hard ", 1), ("hard+2:hard ", None)])
def test_the_last_to_fill_up_wins(script, winner):
    report = match(script * 30).report()
    assert (report["status"], report["winner"]) == ("won", winner)


def test_only_a_level_for_two_has_a_second_player():
    with pytest.raises(InputError, match="no player 2"):
        Session("tetris", "versus-easy").play("2:left")


def test_a_match_is_saved_copied_undone_and_replayed(tmp_path):
    session = Session("tetris", "versus-hard", seed=2, settings={"undo_limit": 5})
    session.play("wait*200 hard")
    dealt = session.hash
    session.play("wait*100 hard undo")
    assert session.hash == dealt
    session.save(tmp_path / "save.json")
    twins = [session, Session.load(tmp_path / "save.json"), copy.deepcopy(session), pickle.loads(pickle.dumps(session))]
    for one in twins:
        one.play("wait*200 left hard wait*50")
    assert len({one.hash for one in twins}) == 1
    session.record(tmp_path / "replay.json")
    playback = Playback(tmp_path / "replay.json")
    playback.run()
    assert playback.diverged_at is None


def test_a_match_of_two_is_deterministic():
    check_game("tetris", "versus", seeds=[1], ticks=300)


@pytest.mark.long
def test_each_bot_is_faster_and_sends_more_than_the_last():
    results = []
    for name in ("easy", "normal", "hard"):
        session = Session("tetris", f"versus-{name}", seed=1, settings={"gravity": False})
        session.play("wait*3600")
        results.append([session.report()["stats"][f"rival_{what}"] for what in ("pieces", "sent")])
        assert session.status == "playing"
    assert all(list(figures) == sorted(set(figures)) for figures in zip(*results, strict=True))


def test_two_share_the_keyboard_and_neither_can_jump_the_countdown():
    player = Player.playing("tetris", "versus").keys("enter space").frames(60)
    assert player.session.tick == 0
    player.frames(40).keys("a right q period").frames(2)
    assert player.session.script.split()[-2:] == ["left+2:right", "ccw+2:ccw"]
    while player.session.status == "playing":
        player.keys("enter").frames(1)
    assert player.keys("enter enter").reads("Player 1 wins!")
