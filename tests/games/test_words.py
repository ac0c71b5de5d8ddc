from dataclasses import replace

import pytest

from player import Player
from puzzles import level, puzzle
from terminal import report
from tilewright import Session
from tilewright.app import start
from tilewright.components import FACINGS
from tilewright.testing import picture
from tilewright_games.words import WORDS
from tilewright_games.words.look import WordsLook


@pytest.mark.parametrize(
    ("before", "rules", "script", "after"),
    [
        ("lele rock .", "", "right", ". lele+rock ."),
        ("lele rock .", "rock is stop", "right", "lele rock ."),
        ("lele rock IS .", "rock is push and stop", "right", ". lele rock IS"),
        ("lele rock rock", "rock is push", "right", "lele rock rock"),
        ("lele rock+# .", "rock is push, wall is stop", "right", "lele rock+# ."),
        ("lele lele . .", "lele is push", "right", ". lele lele ."),
        ("lele lele .", "lele is stop", "right", ". lele lele"),
        ("lele pig .", "pig is move", "wait*2", "lele pig ."),
        ("lele . pig@< .", "pig is move", "wait", "lele pig . ."),
        ("lele . .", "lele is move", "right", ". . lele"),
        ("rock rock lele .", "rock is pull", "right", ". rock rock lele"),
        ("lele rock .", "rock is pull", "right", "lele rock ."),
        ("lele belt@v / . .", "belt is shift", "right", ". belt / . lele"),
        ("lele belt belt .", "belt is shift", "right", ". belt belt+lele ."),
        ("lele belt .", "belt is shift, lele is float", "right", ". belt+lele ."),
        ("lele rock water+key", "rock is push, water is sink", "right", ". lele ."),
        ("lele water", "water is sink", "wait", "lele water"),
        ("lele box", "box is weak", "right", ". lele"),
        ("lele lava", "lava is hot, lele is melt", "right", ". lava"),
        ("lele lava", "lava is hot and melt", "wait", "lele ."),
        ("lele skull", "skull is defeat", "right", ". skull"),
        ("lele skull", "skull is kill and weak", "right", ". lele"),
        ("lele skull", "skull is kill and float", "right", ". lele+skull"),
        ("lele skull", "skull is kill and float, lele is float", "right", ". skull"),
        ("lele key door", "key is push and open, door is stop and shut", "right", ". lele ."),
        ("lele rock door", "rock is push, door is stop and shut", "right", "lele rock door"),
        ("lele key door", "key is push and open and float, door is stop and shut", "right", "lele key door"),
        ("lele rock box", "rock is box, box is rock", "wait", "lele box rock"),
        ("lele rock", "rock is box, box is key", "wait", "lele box"),
        ("lele rock", "rock is box and key", "wait", "lele box+key"),
        ("lele rock", "rock is box and rock", "wait", "lele rock"),
        ("lele rock", "rock is box, rock is not box", "wait", "lele rock"),
        ("lele rock", "rock is text", "wait", "lele ROCK"),
        ("lele IS", "text is rock", "wait", "lele rock"),
        ("lele box", "box is weak and has key", "right", ". key+lele"),
        ("lele . .", "lele make grass", "right wait right", ". grass grass+lele"),
        ("lele ROCK . IS BOX / rock . . . .", "", "right", ". lele ROCK IS BOX / box . . . ."),
    ],
)
def test_what_each_word_does(before, rules, script, after):
    assert picture(puzzle(before, f"lele is you,{rules}", script)) == after


@pytest.mark.parametrize(
    ("board", "rules", "status"),
    [
        ("lele flag", "lele is you, flag is win", "won"),
        ("lele .", "lele is you and win", "won"),
        ("lele flag", "lele is you, flag is win and float", "playing"),
        ("lele flag", "lele is you, flag is win and kill", "lost"),
        ("lele .", "lele is you and kill", "lost"),
        ("lele skull pig", "lele is you, skull is kill, pig is move", "playing"),
        ("lele+rock flag / FLAG IS WIN+water", "lele is you, water is sink", "playing"),
        ("lele box spot", "lele is you, box is push and cargo, spot is goal", "won"),
        ("lele box spot spot", "lele is you, box is push and cargo, spot is goal", "playing"),
        ("lele box .", "lele is you, box is push and cargo, spot is goal", "playing"),
    ],
)
def test_how_a_turn_ends(board, rules, status):
    assert puzzle(board, rules, "right").status == status


def test_push_limit_is_the_longest_row_and_moves_and_pushes_are_counted():
    session = puzzle("lele . box . box .", "lele is you, box is push", "right*4 wait", settings={"push_limit": 1})
    assert (picture(session), session.report()["stats"]) == (". . lele box box .", {"moves": 2, "pushes": 1})


def test_undo_has_no_limit_and_a_save_goes_on_with_its_rules(tmp_path):
    session = puzzle("LELE IS YOU / lele . rock / . . .", "rock on lele is box, box is rock")
    start = session.hash
    session.play("right*2 left*2 " * 100 + "right*2")
    session.save(tmp_path / "save.json")
    loaded = Session.load(tmp_path / "save.json")
    for one in (session, loaded):
        one.play("wait left")
    assert loaded.report() == session.report()
    loaded.play("undo*500")
    assert loaded.hash == start


def test_processes_with_different_hash_seeds_agree():
    runs = [report("run", "words", "quarry", "--solution", PYTHONHASHSEED=seed) for seed in "12"]
    assert runs[0] == runs[1]


def hinted(player):
    player.keys("h")
    while player.stack[-1] == "hint":  # the level's own come first
        player.keys("h")
    while player.screen.frame.hint == "?":
        player.frames(1)
    return player.screen.frame.hint


@pytest.mark.parametrize("detour", ["", "down down left"])
def test_following_the_hints_wins_on_the_stored_way_and_off_it(detour):
    player = Player.playing("words", "say-the-word").keys(detour)
    for _ in range(80):
        if player.session.status == "playing":
            player.keys(hinted(player).replace("wait", "space"))
    assert player.session.status == "won"


def test_a_hint_says_when_the_position_can_no_longer_be_won():
    player = Player.playing("words", "delivery")
    stuck = Player.playing("words", level("lele box . / . . spot", "lele is you, box is push and cargo, spot is goal"))
    assert (bool(hinted(player)), hinted(stuck)) == (True, "")
    assert stuck.reads("can no longer be won")


def test_the_rules_in_force_are_on_screen_and_a_new_noun_shows_its_name():
    player = Player.playing("words", level("ghost GHOST", "ghost is you", words={"ghost": {"kind": "noun"}}))
    assert player.reads("ghost")
    assert player.reads("GHOST IS YOU")


def test_a_held_key_walks_on_and_stops_when_focus_is_lost():
    player = Player.playing("words", level("lele" + " ." * 30, "lele is you"))
    player.shell.key_down("right")
    player.frames(60).shell.interrupt()
    moves = player.session.tick
    assert 5 <= moves == player.frames(60).session.tick


def test_a_large_board_is_seen_through_a_window_that_follows_the_player():
    player = Player.playing("words", level("lele" + " ." * 98 + " WIN", "lele is you"))
    assert not player.reads("WIN")
    assert player.keys("right " * 90).reads("WIN")


def test_a_runaway_move_is_a_notice_in_the_window():
    player = Player.playing("words", level("lele rock", "lele is you, rock is box and key, box and key is rock"))
    assert player.keys("space " * 20).reads("limit of 64 things")


def test_the_map_shows_what_is_won_and_moves_on_to_the_next():
    player = Player(start.launcher()).click("Words")
    assert player.reads("First words 0 / 7")
    player.keys("enter " + "right " * 8).click("Levels")
    assert player.reads("First words 1 / 7")
    assert player.keys("down enter").session.level.name == "the-ford"


def test_an_overridden_draw_thing_draws_the_board_too():
    drawn = []

    class Mine(WordsLook):
        def draw_thing(self, canvas, box, thing):
            drawn.append((thing.name, thing.facing))

    Player.playing(replace(WORDS, look=Mine), level("lele@< ROCK")).draw()
    assert drawn == [("lele", FACINGS["left"]), ("word:rock", FACINGS["right"])]


def test_pointing_at_a_block_or_at_a_listed_word_says_what_it_does():
    player = Player.playing("words", level("SINK", "lele is pull"))
    assert not player.reads("Goes down with")
    player.shell.pointer_moved(*player.point("PULL"))
    assert player.reads("follows what moves away")
    player.shell.pointer_moved(400, 360)
    assert player.reads("Goes down with whatever shares its cell.")


def test_a_player_with_no_pointer_holds_a_key_for_the_glossary():
    player = Player.playing("words", "tow-rope")
    player.shell.key_down("pad:rightshoulder")
    assert player.reads("follows what moves away")
    player.shell.key_up("pad:rightshoulder")
    assert not player.reads("follows what moves away")


@pytest.mark.parametrize("size", [(960, 720), (1920, 1080), (700, 1000)])
@pytest.mark.parametrize("name", ["too-hot", "good-morning"])
def test_the_board_fills_the_window(name, size):
    player = Player.playing("words", name)
    player.size, boxes = size, []
    player.screen.look.draw_scenery = lambda canvas, box, *_: boxes.append(
        (box.w / canvas.area.w, box.h / canvas.area.h)
    )
    player.draw()
    assert boxes[0][0] > 0.9 or boxes[0][1] > 0.7
