import pytest
from PIL import Image

from player import Player
from tilewright.app import incoming


@pytest.fixture
def photos(tmp_path, monkeypatch):
    folder = tmp_path / "photos" / "cats"
    folder.mkdir(parents=True)
    for name, color in (("1.jpg", "red"), ("2.png", "blue"), ("10.png", "lime")):
        Image.new("RGB", (60, 40), color).save(folder / name)
    monkeypatch.setattr("platformdirs.user_pictures_path", lambda: folder.parent)
    return folder


def colors(player):
    """By value, the strongest channel of the picture that it has."""
    pictures = player.screen.look._theme.pictures
    return {value: "rgb"[picture.filling(1, 1)[0, 0, :3].argmax()] for value, picture in pictures.items()}


def test_the_custom_panel_sets_the_size_the_odds_and_cascade_and_remembers_them():
    player = (
        Player.playing()
        .keys("escape")
        .click("Custom game")
        .keys("right down left down right right down enter")
        .click("Play")
    )
    settings = player.session.world.settings
    assert (settings.width, settings.height, settings.four_chance, settings.cascade) == (5, 3, 0.2, True)
    assert Player.playing().keys("escape").click("Custom game").reads("Odds of a 4 20%")


def test_a_picture_is_chosen_in_the_window_and_stays_when_its_file_has_gone(photos):
    player = Player.playing().keys("enter left up escape")
    before = player.session.hash
    player.click("Your pictures").keys("down down enter").click("cats/", "2.png")
    assert (colors(player), player.session.hash) == ({8: "b"}, before)
    (photos / "2.png").unlink()
    assert colors(Player.playing(level="5x5")) == {8: "b"}
    assert "theme" not in str(player.session.as_replay().setup)
    assert colors(player.click("Remove them all", "Cancel")) == {8: "b"}
    assert colors(player.click("Remove them all", "Remove")) == {}


def test_a_dropped_folder_fills_the_tiles_in_order(photos):
    player = Player.playing().keys("escape").click("Your pictures")
    incoming.open_dropped(player.shell, photos)
    assert colors(player) == {2: "r", 4: "b", 8: "g"}
    assert len(colors(Player.playing(level="pictures"))) > 3  # a level's own theme stands


def test_a_file_that_is_no_picture_is_named_and_nothing_changes(photos):
    (photos / "3.png").write_text("not a picture")
    player = Player.playing().keys("escape").click("Your pictures")
    incoming.open_dropped(player.shell, photos)
    assert ("3.png" in player.shell.notices.waiting[-1], colors(player)) == (True, {})
