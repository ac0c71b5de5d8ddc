import json
from datetime import date

import pytest
from PIL import Image

from designer import Designer
from player import Player
from puzzles import level
from tilewright import InputError, Session
from tilewright.app import incoming, routes, start
from tilewright.app.addresses import trail
from tilewright.app.sharing.bundles import level_code
from tilewright.app.shell import Shell
from tilewright.session.catalog import find_game

CORRIDOR = level("lele . . flag", "lele is you, flag is win")


def at(address, only_game=None):
    shell = Shell()
    shell.only_game = only_game
    routes.go_to(shell, address)
    return Designer(shell=shell)


def reloaded(player):
    address = trail(player.shell)[-1]
    player.shell.quit()
    again = at(address, player.shell.only_game).frames(1)
    assert trail(again.shell)[-1] == address
    return again


def write(path, document):
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps(document))
    return path


def custom_2048(home):
    return at("2048/classic").keys("escape").click("Custom game").keys("right").click("Play").keys("left up right")


def hard_tetris(home):
    return at("tetris/marathon").click("Difficulty", "Hard (level 10)", "Start").keys("space").frames(5)


def tetris_with_other_handling(home):
    player = at("tetris/marathon").click("Handling").keys("right").click("Done")
    return player.click("Start").keys("space").frames(5)


def daily_puzzle(home):
    write(home / "puzzles" / "words" / "daily" / f"{date.today()}.json", CORRIDOR)
    return at("words/~levels").keys("t").frames(1).keys("right")


def own_level(home):
    write(home / "levels" / "words" / "My Level!.json", CORRIDOR)
    return at("~mine").keys("p right")


def level_from_a_code(home):
    return at(level_code(Session("words", CORRIDOR).setup)).keys("right")


def save_of_an_unlisted_level(home):
    session = Session("words", write(home.parent / "far" / "away.json", CORRIDOR))
    session.play("right")
    session.save(home.parent / "save.json")
    player = at("")
    incoming.open_file(player.shell, home.parent / "save.json")
    return player


@pytest.mark.parametrize(
    "begin",
    [
        custom_2048,
        hard_tetris,
        tetris_with_other_handling,
        daily_puzzle,
        own_level,
        level_from_a_code,
        save_of_an_unlisted_level,
    ],
)
def test_the_address_leads_back_to_the_game_on_screen(home, begin):
    player = begin(home)
    played = player.session.report()
    assert played["tick"] > 0
    assert reloaded(player).session.report() == played


@pytest.mark.parametrize("only", [False, True])
@pytest.mark.parametrize("address", ["pig", "pig/~levels", "pig/~mine", "pig/~replays"])
def test_so_it_does_to_every_other_screen(address, only):
    player = at(address, find_game("pig") if only else None)
    assert (trail(player.shell)[-1], player.stack[:]) == (address, reloaded(player).stack)


def test_going_back_closes_one_screen_and_asks_about_unsaved_work():
    player = at("words/~mine").keys("n space t")
    steps = trail(player.shell)
    assert steps == ["", "words/~levels", "words/~mine", "words/~edit/my-level", "words/~edit/my-level!"]
    routes.go_to(player.shell, steps[-2])
    routes.go_to(player.shell, steps[-3])
    assert (trail(player.shell), player.reads("Save your changes?")) == (steps[:-1], True)
    assert trail(player.click("Save and leave").shell) == steps[:-2]


@pytest.mark.parametrize(
    ("address", "said"),
    [
        ("2048/classic?width=99", "width"),
        ("2048/classic?widht=5", 'did you mean "width"'),
        ("words/~mine/../../../options", "You have no level"),
        ("words/~daily/../x", "is not a day"),
        ("words/~saved/0", "not under way"),
        ("words/~nothing", "has no screen"),
    ],
)
def test_a_wrong_address_is_refused_and_the_screen_stays(address, said):
    player = at("words/too-hot")
    with pytest.raises(InputError, match=said):
        routes.go_to(player.shell, address)
    assert trail(player.shell) == ["words/too-hot"]


def test_a_link_cannot_point_a_setting_at_the_players_files(tmp_path):
    Image.new("RGB", (4, 4)).save(tmp_path / "2.png")
    player = at(f"2048/classic?theme={tmp_path.as_posix()}")
    assert (player.stack, "points outside" in player.shell.notices.waiting[0]) == ([], True)


def test_a_game_with_other_settings_has_a_row_of_its_own_after_its_level(home):
    played = custom_2048(home)
    played.shell.quit()
    player = at("2048/~levels")
    assert [(row.label, row.caption, row.note) for row in player.shell.top.rows[:2]] == [
        ("Classic", "", ""),
        ("Classic", "Width 5", "In play"),
    ]
    assert player.keys("down enter").session.world.width == 5
    hard_tetris(home).shell.quit()
    assert at("tetris/~levels").reads("Hard (level 10)")


def test_on_a_map_of_levels_it_has_a_trail_of_its_own():
    Player.playing("words", "too-hot", push_limit=1).keys("right").shell.quit()
    player = Player(start.launcher())
    levels = player.shell.top.open_levels(find_game("words"))
    assert player.keys("left").reads("With other settings")
    assert (levels.rows[levels.focus].about, player.keys("enter").session.tick) == ("Push limit 1", 1)
