import json

import pytest

from player import Player
from terminal import refusal, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.components import Body, Controllable
from tilewright.core.script import inputs
from tilewright.graphics.paint.atlas import Atlas
from tilewright.levels.story import read_story
from tilewright.session.catalog import find_game, level_paths
from tilewright.systems import properties
from tilewright.view import Camera, Canvas, Frame, Rect
from tilewright_games.pig.look import notices
from tilewright_games.pig.look.map_view import map_view

PIG = find_game("pig")


def start_menu():
    return Player(start.start_menu(PIG))


def win(player):
    for given in inputs(player.session.parse(player.session.level.solutions[-1])):
        player.screen._tick(given)
    return player.frames(60)


def test_every_level_of_the_story_has_a_scene_before_and_after_and_nine_more_follow():
    scenes = read_story(PIG.story).scenes
    assert list(scenes) == list(level_paths(PIG))[:-9]
    assert all(one.before and one.after for one in scenes.values())


def test_go_back_to_home_quits():
    assert start_menu().keys("left z").frames(90).stack == []


def test_find_his_pig_starts_the_story_and_a_key_finishes_a_line_before_it_goes_on():
    player = start_menu().keys("z").frames(75)

    def screen():
        return " ".join(line for line, _ in player.texts())

    assert "counted again" not in screen()
    player.keys("space")
    assert "counted again" in screen()
    assert player.keys("space").reads("Hat. Bucket.")
    assert player.keys("escape").session.level.name == "brave-new-world"


def test_progress_survives_a_restart_and_opens_one_more_level():
    player = win(start_menu().keys("z").frames(90).keys("escape"))
    assert player.click("Continue").reads("There you are!")
    player.shell.quit()

    player = start_menu().keys("z").frames(90)
    assert player.click("Long Ranger Never").reads("not got that far")
    assert player.click("Kung-fu Frog").keys("escape").session.level.name == "kung-fu-frog"


def test_a_stall_of_two_seconds_changes_nothing_but_the_picture():
    player = Player.playing("pig", seed=0)
    for key in ("right", "space"):
        player.shell.key_down(key)
    player.frames(5).shell.update(2)
    assert player.session.tick < 15
    steady = Session("pig")
    steady.play(player.frames(30).session.script)
    assert steady.hash == player.session.hash


def test_the_first_level_teaches_the_keys_as_they_are_bound():
    player = Player.playing("pig")
    assert player.reads("Hold Space to jump higher")
    player.shell.using_pad = True
    assert player.reads("Hold A to jump higher")


@pytest.mark.parametrize("size", [(960, 600), (400, 900)])
def test_the_camera_keeps_every_you_in_view(size):
    session, canvas = Session("pig", "master-maskr"), Canvas(*size, Atlas())

    def heroes():
        return [(body.x, body.y) for _, body, _ in session.world.each(Body, Controllable)]

    camera = Camera(Rect(0, 0, session.world.width, session.world.height), heroes(), margin=(6, 3.5), sky=1.5)
    for given in inputs(session.parse(session.level.solutions[0])):
        session.step(given)
        now = session.tick / 60
        camera.follow(now, heroes())
        seen = camera.view(canvas, Rect(0, 0, *size), Frame(now=now)).cells
        assert all(seen.holds(x + 0.5, y + 0.5) for x, y in heroes() if y < session.world.height - 1)


def test_a_sentence_is_heard_and_listed_as_it_forms():
    player = start_menu()
    assert player.reads("LELE IS YOU")
    player.keys("z").frames(25)
    assert len({sound for sound, _ in player.sounds}) >= 3
    assert "FIND HIS PIG LELE IS YOU" in " ".join(line for line, _ in player.texts())


def test_check_names_a_speaker_who_is_not_in_the_cast(tmp_path):
    story = {"cast": {"lele": "Lele"}, "scenes": {"one": {"before": [{"who": "lelle", "says": "Hello."}]}}}
    path = tmp_path / "my.story.json"
    path.write_text(json.dumps(story))
    result = tilewright("check", path)
    assert result.returncode == 1
    assert '"lelle" is not in the cast; did you mean "lele"' in result.stdout


def test_the_solver_says_that_it_is_for_turns():
    assert "real time" in refusal("solve", "pig", "boss")


@pytest.mark.parametrize("choose", [lambda player: player.keys("enter"), lambda player: player.click("Start")])
def test_start_takes_enter_or_a_click(choose):
    assert choose(start_menu()).keys("escape").session.level.name == "brave-new-world"


@pytest.mark.parametrize("first", ["", "escape"])
def test_levels_opens_the_list_from_the_title_and_from_its_menu(first):
    player = start_menu().keys(first).click("Levels")
    assert player.stack[-1] == "LevelList"


def small(*rows, rules=""):
    return Player.playing(
        "pig",
        {
            "game": "pig",
            "rules": rules.split(","),
            "map": [[None if name == "." else name for name in row.split()] for row in rows],
        },
    )


@pytest.mark.parametrize(
    ("rows", "rules", "key", "cause"),
    [
        (
            ["lele . . . nail", "ground " * 5],
            "lele is you,nail is kill",
            "right",
            "LELE touched NAIL. (NAIL IS KILL)",
        ),
        (["lele . . . water", "ground " * 5], "lele is you,water is sink", "right", "(WATER IS SINK)"),
        (["lele . . .", "ground ground . ."], "lele is you", "right", "LELE fell off the world."),
        (
            [". word:lele .", "lele word:is .", "ground word:you ground"],
            "rock is push",
            "z",
            "LELE IS YOU was broken.",
        ),
    ],
)
def test_a_death_names_its_cause_and_play_goes_on_with_no_dialog(rows, rules, key, cause):
    player = small(*rows, rules=rules).frames(5)
    player.shell.key_down(key)
    while player.session.status == "playing":
        assert player.frames(1).session.tick < 200
    player.shell.key_up(key)
    assert (player.frames(30).stack, player.session.status) == (["game"], "playing")
    assert player.reads(cause)


def test_the_map_stops_play():
    player = Player.playing("pig").frames(5).keys("tab")
    tick = player.session.tick
    assert player.keys("right").frames(50).session.tick == tick
    assert player.keys("tab").frames(3).session.tick == tick + 3


@pytest.mark.parametrize("size", [(960, 720), (480, 360)])
def test_no_sign_is_cut_by_the_windows_edge_and_no_word_is_too_small(size, monkeypatch):
    player = Player.playing("pig", "master-maskr")
    player.size, signs, real = size, [], Canvas.stencil

    def stencil(canvas, draw, x, y, *arguments, zoom=1):
        if draw is notices._draw_sign:
            box = notices._layout(canvas, arguments[0], dict(arguments[1]))[1]
            signs.append(x - box.w * zoom / 2 >= 0 and x + box.w * zoom / 2 <= canvas.area.w)
        real(canvas, draw, x, y, *arguments, zoom=zoom)

    monkeypatch.setattr(Canvas, "stencil", stencil)
    for tick, given in enumerate(inputs(player.session.parse(player.session.level.solutions[0]))):
        player.screen._tick(given)
        player.screen._now += 1 / 60
        if tick % 60 == 0:
            player.draw()
    assert len(signs) > 20
    assert all(signs)
    assert max(box[3] for text, box in player.texts() if text == "FLOAT") >= 14


def test_the_first_level_ends_with_the_pig_on_its_cliff():
    assert win(Player.playing("pig")).reads("Not so fast!")


def test_a_death_that_would_repeat_for_ever_shows_the_ending():
    player = small("lele", "nail", "ground", rules="lele is you,nail is kill").frames(120)
    assert player.stack == ["game", "Game over"]


@pytest.mark.parametrize("name", list(level_paths(PIG))[-9:])
@pytest.mark.slow
def test_a_later_level_has_a_checkpoint_on_the_way_and_a_truffle_off_it(name):
    scores = []
    for script in Session(PIG, name).level.solutions:
        session = Session(PIG, name)
        session.play(script)
        ((hero, _),) = session.world.each(Controllable)
        assert (session.status, "saved" in properties(session.world, hero).words) == ("won", True)
        scores.append(session.score)
    assert scores == [0, 1]


def test_each_later_level_has_its_own_sky_and_its_map_shows_all_of_it():
    sessions = [Session(PIG, name) for name in list(level_paths(PIG))[-9:]]
    assert len({session.setup.settings.sky for session in sessions}) == 9
    for world in (session.world for session in sessions):
        seen = map_view(Canvas(360, 640, Atlas()), world, Rect(0, 0, 360, 380), 30, (0, 0)).cells
        assert (seen.w >= world.width, seen.h >= world.height) == (True, True)


def test_a_hint_opens_from_the_menu_of_a_game_with_no_key_for_it():
    assert Player.playing("pig", "key-worker").keys("escape").click("Hint").reads("Whatever opens a door")
