import json
import time
import warnings
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
import soundfile
from PIL import ExifTags, Image, ImageFont

from player import Player
from terminal import needs_opengl, python
from tilewright import InputError, Session
from tilewright.app import start
from tilewright.components import Sight
from tilewright.events import Destroyed, Travelled
from tilewright.session.setup import Setup
from tilewright.systems import demolish
from tilewright.view import SHATTER, BoardLook, Sample, Sheet, Tone
from tilewright_tools.stills import screenshot
from toys import HOUSE, LAMPS, ROOMS

RED, GREEN, BLUE, WHITE = (255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 255)


def dressed(game=ROOMS, **attributes):
    return replace(game, look=type("MyLook", (BoardLook,), attributes))


def shown(game, level=HOUSE, script=""):
    session = Session(game, level)
    session.play(script)
    return screenshot(session)


def where(image, color):
    return np.argwhere((image == color).all(axis=2))


def colors(animation):
    return [tuple(image[0, 0, :3]) for image in animation.loaded()[0]]


@pytest.fixture
def sheet(tmp_path):
    """Three frames of 2 x 2: red with a white right half, green, and blue."""
    Image.fromarray(np.array([[RED, WHITE, GREEN, GREEN, BLUE, BLUE]] * 2, np.uint8)).save(tmp_path / "sheet.png")
    return tmp_path / "sheet.png"


@pytest.fixture
def beep(tmp_path):
    soundfile.write(tmp_path / "beep.wav", np.sin(np.arange(4410) / 9) / 2, 44_100)
    return tmp_path / "beep.wav"


@needs_opengl
def test_pixel_art_is_crisp_and_flips_and_tints(sheet):
    frames = Sheet(sheet, 2).frames(0)
    plain, turned = (shown(dressed(art={"rock": art})) for art in (frames, frames.flipped().tinted("#ffff00")))
    (top, left), (bottom, right) = where(plain, RED).min(axis=0), where(plain, RED).max(axis=0)
    side = bottom + 1 - top
    assert right + 1 - left == side // 2
    assert {*map(tuple, plain[top : top + side, left : left + side].reshape(-1, 3))} == {RED, WHITE}
    assert (tuple(turned[top, left]), tuple(turned[top, left + side - 1])) == ((255, 255, 0), RED)


def test_frames_play_at_their_rate(sheet):
    player = Player.playing(dressed(art={"rock": Sheet(sheet, 2).frames(1, 2, fps=2)}), HOUSE)
    first, same, second, again = (bytes(player.frames(count).draw().data) for count in (1, 20, 20, 30))
    assert first == same == again != second


@pytest.mark.parametrize("as_hash", [False, True])
def test_an_aseprite_sheet_gives_tags_directions_and_durations(sheet, as_hash):
    cels = [{"frame": {"x": 2 * at, "y": 0, "w": 2, "h": 2}, "duration": 100 * (at + 1)} for at in range(3)]
    tags = [{"name": way, "from": 0, "to": 2, "direction": way} for way in ("reverse", "pingpong")]
    frames = {f"hero {at}.aseprite": cel for at, cel in enumerate(cels)} if as_hash else cels
    meta = {"image": "C:\\art\\sheet.png", "frameTags": tags}
    path = sheet.with_suffix(".json")
    path.write_text(json.dumps({"frames": frames, "meta": meta}))
    assert colors(Sheet(path).tag("pingpong")) == [RED, GREEN, BLUE, GREEN]
    assert Sheet(path).tag("reverse").loaded()[1] == pytest.approx([0.3, 0.5, 0.6])
    with pytest.raises(InputError, match=r'sheet\.json: has no tag "revers".*reverse'):
        Sheet(path).tag("revers").loaded()


@pytest.mark.parametrize("suffix", ["wav", "ogg", "mp3", "flac"])
def test_each_kind_of_sound_file_is_decoded(tmp_path, suffix):
    path = tmp_path / f"a.{suffix}"
    soundfile.write(path, np.sin(np.arange(44_100)[:, None] / [9, 5]) / 2, 22_050)
    samples, channels, rate = Sample(path).loaded().decoded()
    assert (channels, rate, len(samples)) == (2, 22_050, pytest.approx(4 * 44_100, rel=0.05))
    assert np.frombuffer(samples, "<i2").max() == pytest.approx(16_384, rel=0.15)


def test_sound_and_music_files_obey_the_options(beep):
    player, music = Player.playing(dressed(tune=Sample(beep), sounds={Travelled: Sample(beep)}), HOUSE), []
    player.shell.host.play_music = lambda tune, volume: music.append(tune and tune.path)
    player.keys("right right").frames(2).shell.choose(music=False)  # music waits for the second frame
    player.frames(1).shell.choose(music=True, mute=True)
    player.keys("down down").frames(1)
    assert ([sound.path for sound, _ in player.sounds], music) == ([beep], [(), beep, (), ()])


def test_a_font_file_sets_the_looks_text(tmp_path):
    font = tmp_path / "own.ttf"
    font.write_bytes(ImageFont.load_default(12).font_bytes)
    usual, own = (dict(Player.playing(game, HOUSE).texts()) for game in (ROOMS, dressed(font=font)))
    assert (own["Rooms"] != usual["Rooms"], own["Undo"]) == (True, usual["Undo"])


@needs_opengl
def test_files_are_found_beside_the_game_from_any_folder(sheet, beep, tmp_path):
    (tmp_path / "mine.py").write_text("""
from pathlib import Path
from tilewright import Game
from tilewright.components import GridPos, Thing
from tilewright.view import BoardLook, Sample, Sheet

class Mine(BoardLook):
    art, tune = {"a": Sheet("sheet.png", 2).frames(1), "b": Path("sheet.png")}, Sample("beep.wav")

def fill(world):
    world.spawn(GridPos(0, 0), Thing("a")), world.spawn(GridPos(1, 0), Thing("b"))

GAME = Game(name="mine", actions=("go",), size=lambda *_: (2, 1), start=[fill], systems=[], look=Mine)
""")
    result = python("-m", "tilewright", "run", tmp_path / "mine.py", "--screenshot", tmp_path / "out.png")
    assert (result.returncode, result.stderr) == (0, "")
    image = np.asarray(Image.open(tmp_path / "out.png"))
    assert len(where(image, GREEN)) > 5000 > len(where(image, BLUE)) > 500


def test_watch_reloads_a_picture_and_the_game_goes_on(sheet):
    frames = Sheet(sheet, 2).frames(1)
    setup = Setup.of(dressed(art={"rock": frames}), HOUSE)
    player = Player(start.player(setup, reload=lambda: setup)).keys("right").frames(20)

    def until(check):
        deadline = time.monotonic() + 20
        while not check():
            assert time.monotonic() < deadline
            player.frames(20)

    sheet.write_text("half saved")
    until(lambda: player.reads("is not a picture"))
    assert colors(frames) == [GREEN]
    Image.new("RGB", (6, 2), BLUE).save(sheet)
    until(lambda: colors(frames) == [BLUE])
    assert (player.session.script, player.reads("is not a picture")) == ("right", False)


@pytest.mark.parametrize(
    ("attributes", "said"),
    [
        ({"art": {"a": "a.png"}}, r'MyLook.art: "a": .*write Path\("a.png"\)'),
        ({"art": {"a": "#12"}}, "is not a colour"),
        ({"art": {"a": Path("gone.png")}}, "gone.png: cannot be read"),
        ({"art": {"a": Sheet("gone.png", 2)}}, "choose from it"),
        ({"font": Path(__file__)}, "is not a font"),
        ({"icon": Path(__file__)}, "is not a picture"),
        ({"pointer": {"middle": "light"}}, 'no button "middle"'),
        ({"pointer": {"drag": "light"}}, "not among the game's between_cells"),
        ({"follow": "lamp", "view": 20}, "such as"),
    ],
)
def test_a_look_that_cannot_be_shown_is_refused_with_the_cause(attributes, said):
    with pytest.raises(InputError, match=said):
        Player.playing(dressed(LAMPS, **attributes))


def test_a_frame_that_the_sheet_lacks_is_named(sheet):
    with pytest.raises(InputError, match="has no frame 3; its frames go from 0 to 2"):
        Player.playing(dressed(art={"a": Sheet(sheet, 2).frames(3)}), HOUSE)


@pytest.mark.parametrize(
    ("attributes", "said"),
    [
        ({"tune": "song.ogg"}, r'MyLook.tune: for a file, write Sample\("song.ogg"\)'),
        ({"tune": Tone(60, 1)}, "give a Sample, or a tuple"),
        ({"tune": Sample(__file__)}, "save it as WAV"),
        ({"keys": {"up": ("Shift",)}}, 'no key "Shift".*lshift'),
        ({"keys": {"up": "space"}}, "as a tuple"),
        ({"keys": {"jump": ("x",)}}, 'no action "jump"'),
        ({"follow": "her0"}, 'no thing "her0".*hero'),
    ],
)
def test_a_lesser_mistake_is_a_warning_and_all_else_still_sounds(attributes, said):
    with pytest.warns(UserWarning, match=said):
        player = Player.playing(dressed(sounds={Travelled: (Tone(60, 1),)}, **attributes), HOUSE)
    with warnings.catch_warnings(action="ignore"):
        assert player.keys("right right").frames(2).sounds


@needs_opengl
@pytest.mark.parametrize(("script", "column"), [("", 0), ("right*20", 3), ("right*39", 6)])
def test_the_view_follows_a_thing_and_stops_at_the_maps_edges(sheet, script, column):
    frames = Sheet(sheet, 2).frames
    game = dressed(follow="hero", view=(7, 3), art={"hero": frames(1), ".": frames(2)})
    image = shown(game, {"game": "rooms", "map": [["hero", *[None] * 39]]}, script)
    hero, board = where(image, GREEN)[:, 1], np.concatenate([where(image, GREEN), where(image, BLUE)])[:, 1]
    cell = np.ptp(hero) + 1
    assert ((np.ptp(board) + 1) / cell, (hero.min() - board.min()) / cell) == (7, column)


@needs_opengl
def test_what_is_unseen_is_hidden_and_remembered_ground_is_dim(sheet):
    frames, sight = Sheet(sheet, 2).frames, Sight(frozenset({(0, 0)}), frozenset({(1, 0), (3, 0)}))
    game = dressed(replace(ROOMS, start=[lambda world: world.set(sight)]), art={"rock": frames(1), "wall": frames(2)})
    image = shown(game, {"game": "rooms", "map": [["wall", "wall", "wall", "rock"]]})
    dim = (image[..., 2] > 100) & (image[..., 2] < 140) & (image[..., 0] < 30)
    assert (dim.sum(), (image[..., 1].astype(int) - image[..., 0] > 60).sum()) == (len(where(image, BLUE)), 0)
    assert dim.any()


@pytest.mark.parametrize("effect", [{"shakes": {Destroyed: 0.3}}, {"bursts": {Destroyed: (SHATTER, "red")}}])
@pytest.mark.parametrize("calm", [False, True])
def test_an_event_starts_an_effect_that_ends_and_spares_reduced_motion(effect, calm):
    def pictures(**attributes):
        game = replace(ROOMS, systems=[lambda world: demolish(world, world.named("rock")[0])])
        player = Player.playing(dressed(game, **attributes), HOUSE, seed=len(attributes))
        player.shell.choose(reduced_motion=calm)
        return [
            (one.quads[::20], one.batches) for one in (player.keys("up").frames(5).draw(), player.frames(90).draw())
        ]

    (early, late), (plain_early, plain_late) = pictures(**effect), pictures()
    assert (early == plain_early, late == plain_late) == (calm, True)


def test_a_jpeg_is_turned_as_its_camera_says(tmp_path):
    photo = Image.new("RGB", (32, 16), "red")
    photo.paste("blue", (16, 0, 32, 16))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = 6  # a quarter turn clockwise
    photo.save(tmp_path / "a.jpg", exif=exif)
    (image,), _ = Sheet(tmp_path / "a.jpg").frames().loaded()
    assert (image.shape[:2], image[0, 0, :3].argmax(), image[-1, 0, :3].argmax()) == ((32, 16), 0, 2)


@pytest.mark.parametrize(("suffix", "sides"), [("wav", "LRCCLR"), ("flac", "LRLR"), ("ogg", "LCRLRC")])
def test_every_channel_of_a_surround_sound_is_heard_on_its_side(tmp_path, suffix, sides):
    for channel, side in enumerate(sides):
        waves = np.zeros((8000, len(sides)))
        waves[:, channel] = np.sin(np.arange(8000) / 40) / 2
        path = tmp_path / f"{channel}.{suffix}"
        soundfile.write(path, waves, 44_100)
        samples, channels, _ = Sample(path).loaded().decoded()
        heard = (np.frombuffer(samples, "<i2").reshape(-1, channels).max(axis=0) > 5000).tolist()
        assert heard == [side in "LC", side in "RC"], channel
