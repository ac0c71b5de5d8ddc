import json

import pytest
from PIL import Image

from boards import level, session
from player import Player
from tilewright import InputError, Root
from tilewright.plugins.board_look.motion import POP_SECONDS, SLIDE_SECONDS, Motion
from tilewright.view import Color, Frame
from tilewright_games.twenty48.look import merge_sound, score_colors
from tilewright_games.twenty48.theme import load_theme


@pytest.mark.parametrize(
    ("score", "rgb"),
    [
        (10, (205, 201, 201)),
        (11, (255, 0, 0)),
        (1_000, (255, 200, 0)),
        (10_000, (255, 215, 0)),
        (100_000, (0, 255, 0)),
        (10**6, (64, 224, 208)),
        (10**7, (0, 0, 255)),
        (10**7 + 1, (160, 32, 240)),
    ],
)
def test_the_scores_colour_follows_its_size_and_stays_readable(score, rgb):
    color, backing = score_colors(score)
    assert tuple(round(255 * channel) for channel in color[:3]) == rgb
    assert color.contrast(backing) > 4


def sprites_after(text, script, seconds, calm=False, **settings):
    game = session(text, **settings)
    motion = Motion(game.world)
    for step in script.split():
        game.play(step)
        motion.follow(game.world, Frame(now=0))
    return sorted(motion.sprites(Frame(now=seconds, calm=calm)), key=lambda sprite: sprite.x)


def test_tiles_slide_then_pop_on_merge_and_grow_on_spawn():
    stayed, sliding = sprites_after("8 . . 8", "left", SLIDE_SECONDS / 2, spawn=1)
    assert (stayed.x, stayed.name, sliding.name) == (0, "tile:8", "tile:8")
    assert 0 < sliding.x < 3
    merged, new = sprites_after("8 . . 8", "left", SLIDE_SECONDS + POP_SECONDS / 4, spawn=1)
    assert merged.name == "tile:16"
    assert new.zoom < 1 < merged.zoom


def test_in_a_cascade_every_tile_slides_to_where_its_chain_ends():
    sprites = sprites_after("8 4 2 2", "left", SLIDE_SECONDS * 0.99, cascade=True)
    assert [round(sprite.x) for sprite in sprites] == [0, 0, 0, 0]


def test_undo_slides_a_tile_back():
    (sprite,) = sprites_after(". . 8", "left undo", SLIDE_SECONDS / 4)
    assert 0 < sprite.x < 2


def test_reduced_motion_shows_the_result_at_once():
    assert [sprite[:4] for sprite in sprites_after("8 . . 8", "left", 0, calm=True)] == [(0, 0, "tile:16", 1)]


def test_a_merge_sounds_and_a_move_that_changes_nothing_does_not():
    player = Player.playing(level=level("8 8 .")).keys("enter")
    player.sounds.clear()
    assert player.keys("up").sounds == []
    assert merge_sound(16) in [sound for sound, _ in player.keys("left").sounds]


def test_a_long_number_fits_its_tile():
    player = Player.playing(level=level("123456789012345 2 2 2")).keys("enter")
    long, short = (next(box for text, box in player.texts() if text == n) for n in ("123456789012345", "2"))
    pitch = player.point("2")[0] - (long[0] + long[2] / 2)
    assert long[2] < pitch / 3 * 0.85
    assert long[3] < short[3]


def test_a_theme_changes_what_it_names_and_keeps_the_rest(tmp_path):
    Image.new("RGB", (8, 8), "red").save(tmp_path / "cat.png")
    theme = {"background": "black", "gap": 0, "tiles": {"2": {"fill": "#ff0000", "image": "cat.png"}}}
    (tmp_path / "my.theme.json").write_text(json.dumps(theme))
    mine, classic = load_theme("my.theme.json", Root(tmp_path)), load_theme("classic", Root())
    assert (mine.palette.background, mine.gap, mine.cell) == (Color(0, 0, 0), 0, classic.cell)
    assert mine.style(2) == classic.style(2)._replace(fill=Color(1, 0, 0))
    assert list(mine.pictures) == [2]
    assert classic.style(2048).glow
    assert not classic.style(1024).glow


@pytest.mark.parametrize(
    ("names", "values"),
    [
        (["IMG_9.JPG", "IMG_10.png", "8.png"], [2, 4, 8]),
        (["4.png", "2.png", "64.png"], [4, 2, 64]),
        (["1.png", "2.png", "3.png"], [2, 4, 8]),
    ],
)
def test_a_folder_of_pictures_is_a_theme(tmp_path, names, values):
    (tmp_path / "notes.txt").write_text("not a picture")
    for index, name in enumerate(names):
        Image.new("L", (30, 20), 100 * index).save(tmp_path / name)
    pictures = load_theme(str(tmp_path), Root()).pictures
    assert [round(pictures[value].filling(4, 4)[1, 1, 0] / 100) for value in values] == [0, 1, 2]


@pytest.mark.parametrize(
    ("theme", "message"),
    [
        ({"board": "blurple"}, 'board: "blurple" is not a colour'),
        ({"tiles": {"two": {}}}, '"two" is not a tile\'s value'),
        ({"tiles": {"2": {"image": "gone.png"}}}, "gone.png: cannot be read"),
        ({"tiles": {"2": {"image": "t.json"}}}, "t.json: is not a picture"),
        ({"pictures": "."}, "holds no pictures"),
        ({"backgrund": "red"}, 'did you mean "background"'),
    ],
)
def test_a_bad_theme_names_its_fault(tmp_path, theme, message):
    (tmp_path / "t.json").write_text(json.dumps(theme))
    with pytest.raises(InputError) as caught:
        load_theme("t.json", Root(tmp_path))
    assert message in str(caught.value)


def test_the_pictures_level_has_an_image_for_every_tile_up_to_the_final_win():
    assert sorted(load_theme("garden", Root()).pictures) == [2**power for power in range(1, 15)]
