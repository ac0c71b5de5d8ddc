import json

import pytest

from player import Player
from terminal import refusal, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.components import Body, Controllable
from tilewright.core.script import inputs
from tilewright.levels.story import read_story
from tilewright.session.catalog import find_game, level_paths
from tilewright.view import Camera, Canvas, Frame, Rect
from tilewright.view.paint.atlas import Atlas

PIG = find_game("pig")


def start_menu():
    return Player(start.start_menu(PIG))


def win(player):
    for given in inputs(player.session.parse(player.session.level.solutions[-1])):
        player.screen._tick(given)
    return player.frames(60)


def test_every_level_has_a_scene_before_and_after():
    scenes = read_story(PIG.story).scenes
    assert list(scenes) == list(level_paths(PIG))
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
        camera.follow(now := session.tick / 60, heroes())
        seen = camera.view(canvas, Rect(0, 0, *size), Frame(now=now)).cells
        assert all(seen.holds(x + 0.5, y + 0.5) for x, y in heroes() if y < session.world.height - 1)


def test_a_sentence_is_heard_and_listed_as_it_forms():
    player = start_menu()
    assert player.reads("RULES LELE IS YOU")
    player.keys("z").frames(25)
    assert len({sound for sound, _ in player.sounds}) >= 3
    assert "RULES FIND HIS PIG" in " ".join(line for line, _ in player.texts())


def test_check_names_a_speaker_who_is_not_in_the_cast(tmp_path):
    story = {"cast": {"lele": "Lele"}, "scenes": {"one": {"before": [{"who": "lelle", "says": "Hello."}]}}}
    (path := tmp_path / "my.story.json").write_text(json.dumps(story))
    result = tilewright("check", path)
    assert result.returncode == 1
    assert '"lelle" is not in the cast; did you mean "lele"' in result.stdout


def test_the_solver_says_that_it_is_for_turns():
    assert "real time" in refusal("solve", "pig", "boss")
