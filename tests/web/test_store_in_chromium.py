import json
import os
import zipfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from player import Player
from puzzles import level
from terminal import tilewright
from tilewright import Session
from tilewright.app import incoming, start
from tilewright.testing import picture
from visitor import needs_browser

pytestmark = [needs_browser, pytest.mark.slow]

EARLIER = json.loads((Path(__file__).parents[1] / "released" / "2f93c3a" / "browser.json").read_text("utf-8"))
BLOCKED = 'IDBFactory.prototype.open = () => { throw new DOMException("denied", "SecurityError"); };'
NEW_LEVEL = "some/games/#words/~mine"
WOULD_ASK = "!dispatchEvent(new Event('beforeunload', { cancelable: true }))"


def photo(path, megabytes):
    side = int((megabytes * 1e6 / 3) ** 0.5)
    Image.frombytes("RGB", (side, side), os.urandom(3 * side * side)).save(path)
    return path


def collection(path, titles, ballast=0):
    with zipfile.ZipFile(path, "w") as archive:
        archive.writestr("collection.json", json.dumps({"name": "caves", "game": "words"}))
        archive.writestr("notes.txt", os.urandom(ballast))
        for name, text in titles.items():
            archive.writestr(f"{name}.json", json.dumps(level(text, "lele is you, flag is win")))
    return path


def in_a_new_level(visitor):
    return visitor.keys("n").until_at("words/~edit/my-level").frames(2)


def test_an_update_that_does_not_fit_leaves_the_old_version_whole(visit, tmp_path):
    visitor = visit(None, script="delete Navigator.prototype.serviceWorker;").go("some/games/").limit_room(1e6)
    visitor.give(collection(tmp_path / "1.zip", {"a": "lele flag", "b": "lele flag"})).until_stored("caves/b.json")
    before = visitor.stored
    visitor.give(collection(tmp_path / "2.zip", {"a": "lele . flag", "c": "lele flag"}, ballast=5_000_000))
    assert visitor.until_said("Nothing was changed. This browser's storage is full").stored == before
    for _ in ("now", "after a reload"):
        assert visitor.open("words/caves/a").report["things"][1] == {"name": "flag", "x": 1, "y": 0}
        assert visitor.open("words/caves/b").report["status"] == "playing"
        visitor.go()


def test_a_large_photo_is_kept_and_deleting_its_level_frees_the_room(visit, tmp_path):
    visitor = in_a_new_level(visit(NEW_LEVEL)).give(photo(tmp_path / "cat.png", 6)).until_stored("cat.png")
    visitor.keys("Space s Escape").until_at("words/~mine").go()
    assert visitor.keys("p").report["things"][0]["name"] == "cat"
    visitor.page.go_back()
    visitor.until_at("words/~mine").keys("Delete ArrowDown Enter")
    visitor.until(lambda: sum(visitor.stored.values()) < 100)


def test_a_photo_that_does_not_fit_is_refused_and_the_level_is_still_saved(visit, tmp_path):
    visitor = visit(None, script="delete Navigator.prototype.serviceWorker;").go(NEW_LEVEL).limit_room(1e6)
    in_a_new_level(visitor).give(photo(tmp_path / "cat.png", 6)).until_said("storage is full")
    visitor.keys("Space s Escape").until_at("words/~mine").go()
    assert [thing["name"] for thing in visitor.keys("p").report["things"]] == ["lele"]


def test_two_tabs_that_edit_one_level_both_keep_their_work(visit):
    first = in_a_new_level(visit(NEW_LEVEL))
    second = first.second_tab("some/games/#words/~edit/my-level")
    first.keys("Space").frames(40)
    second.keys("ArrowRight Space").frames(40)
    first.until(lambda: sum(".unsaved" in name for name in first.stored) == 2)
    assert first.page.evaluate(WOULD_ASK)
    first.keys("s").until(lambda: not first.page.evaluate(WOULD_ASK))
    second.page.wait_for_timeout(300)
    second.keys("s").until_stored("my-level-edited.json")
    places = [first.open(f"words/~mine/{name}").report["things"][0]["x"] for name in ("my-level", "my-level-edited")]
    assert places == [0, 1]


def test_a_picture_and_a_level_from_one_tab_show_in_another(visit, tmp_path):
    Image.new("RGB", (90, 60), "#00ff00").save(tmp_path / "cat.jpg")
    first = visit("some/games/#2048/pillar")
    second = first.second_tab(NEW_LEVEL)
    first.keys("Escape ArrowUp Enter ArrowDown ArrowDown Enter").give(tmp_path / "cat.jpg").until_stored("2048/2.png")
    in_a_new_level(first.open("words/~mine")).page.wait_for_timeout(500)
    second.keys("Enter").until_at("words/~edit/my-level")
    seen = np.array(second.open("2048/3x3").keys("Enter ArrowLeft ArrowUp ArrowRight").frames(30).picture(), int)
    assert (seen[..., 1] - seen[..., 0] > 200).sum() > 5000
    assert not [line for line in second.said if line.startswith("tilewright")]


def test_each_export_has_its_own_store_and_keeps_it_under_a_new_path(visit, host):
    for folder in ("upload-1", "upload-2"):
        assert tilewright("export", "words", "--web", host[0] / folder).returncode == 0
    assert tilewright("export", "words", "--web", host[0] / "rival", "--id", "</script>rival").returncode == 0
    visitor = visit("upload-1/#words/too-hot").keys("ArrowRight").frames(40).until_stored("saves/words")
    ticks = [visitor.go(f"{path}/#words/too-hot").report["tick"] for path in ("some/games", "rival", "upload-2")]
    assert ticks == [0, 0, 1]


def test_what_the_last_release_stored_is_taken_over_and_left_in_place(visit, host):
    visitor = visit(None)
    visitor.page.goto(f"{host[1]}some/games/licences.txt")
    visitor.page.evaluate("entries => Object.assign(localStorage, entries)", EARLIER["local_storage"])
    visitor.go("some/games/")
    assert {place: visitor.open(place).report["hash"] for place in EARLIER["hashes"]} == EARLIER["hashes"]
    assert (np.array(visitor.open("2048/classic").keys("Enter").frames(30).picture()) == (0, 255, 0)).all(axis=2).any()
    assert visitor.open("2048/~mine/my-level").report["things"][0]["name"] == "wall"
    assert visitor.page.evaluate("({ ...localStorage })") == EARLIER["local_storage"]
    assert not [line for line in visitor.said if line.startswith("tilewright")]


def test_with_a_blocked_store_the_player_is_told_first_and_can_take_the_progress_along(visit, tmp_path):
    visitor = visit("some/games/#words/too-hot", script=BLOCKED)
    assert "will not keep your progress" in visitor.page.inner_text("#strip")
    assert not visitor.page.evaluate(WOULD_ASK)
    assert visitor.keys("ArrowRight").page.evaluate(WOULD_ASK)
    file = visitor.download(
        "Escape ArrowUp Enter " + "ArrowUp " * 4 + "Enter ArrowDown ArrowDown Enter", tmp_path / "all.zip"
    )

    incoming.open_dropped(start.launcher(), file)
    assert Player.playing("words", "too-hot").session.hash == visitor.report["hash"]
    elsewhere = visit().give(file).until_stored("saves/words")
    assert elsewhere.open("words/too-hot").report == visitor.report


def test_a_level_goes_out_as_a_whole_map_for_tiled_and_comes_back(visit, tmp_path):
    (tmp_path / "moat.json").write_text(json.dumps(level("lele water flag", "lele is you, flag is win")))
    visitor = visit().give(tmp_path / "moat.json").until_at("words/~mine/moat")
    things = visitor.report["things"]
    file = visitor.open("words/~edit/moat").download("l ArrowUp ArrowUp Enter", tmp_path / "moat.zip")
    zipfile.ZipFile(file).extractall(tmp_path / "out")
    assert picture(Session("words", tmp_path / "out" / "moat.tmx")) == "lele water flag"
    assert tilewright("check", tmp_path / "out" / "moat.tmx").returncode == 0
    assert visit().give(file).until_at("words/~mine/moat").report["things"] == things


def test_a_reload_comes_back_to_a_custom_game_and_back_goes_one_screen(visit):
    visitor = visit().keys(
        "Enter Escape ArrowDown ArrowDown Enter ArrowRight ArrowUp ArrowUp ArrowUp Enter ArrowLeft ArrowUp"
    )
    played = visitor.frames(40).until_at("2048/classic?width=5").until_stored("saves/2048").report
    assert visitor.go().report == played
    for place in ("2048/~levels", ""):
        visitor.page.go_back()
        assert visitor.until_at(place).report is None
    visitor.page.go_forward()
    assert visitor.until_at("2048/~levels").keys("ArrowDown Enter").report == played
    visitor.keys("Escape ArrowUp ArrowUp ArrowUp Enter Escape").until_at("").page.go_back()
    assert visitor.page.url == "about:blank"
