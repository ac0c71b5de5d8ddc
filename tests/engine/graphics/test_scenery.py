import json
from pathlib import Path

import pytest
from PIL import Image

from maps import COLORS, layer, needs_tiled, share_differing, tiled_tool, tmx
from player import Player
from puzzles import CORPUS, level, needs_corpus
from terminal import needs_opengl, python, refusal, report, tilewright
from tilewright.app import start
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import build_frame
from tilewright.graphics.paint.quads import FLOATS_A_QUAD
from tilewright.graphics.scenery import Scenery
from tilewright.levels.tiled.reader import read_map
from tilewright.session.catalog import find_game, game_names
from tilewright.session.setup import Setup
from tilewright.view import Rect

RENDER_ALL = """
import sys
from pathlib import Path
from tilewright.levels.tiled.reader import read_map
from tilewright.graphics.paint.pictures import write_png
from tilewright_tools.stills import map_picture
for number, path in enumerate(sys.argv[2:]):
    write_png(map_picture(read_map(Path(path))), Path(sys.argv[1], f"{number}.png"))
"""


def rendered(folder, paths):
    result = python("-c", RENDER_ALL, folder, *paths)
    assert result.returncode == 0, result.stderr
    return [Image.open(folder / f"{number}.png") for number in range(len(paths))]


@needs_corpus
@needs_opengl
def test_every_corpus_map_is_drawn_as_tiled_draws_it(tmp_path):
    paths = [path for path in (CORPUS / "tiled").rglob("*.tm[xj]") if path.with_suffix(".expected.png").exists()]
    assert len(paths) > 25
    for path, ours in zip(paths, rendered(tmp_path, paths), strict=True):
        assert share_differing(ours, Image.open(path.with_suffix(".expected.png"))) <= 0.005, path.name


@needs_tiled
@needs_opengl
def test_tiled_opens_each_games_tileset_and_draws_repeats_and_wide_maps_alike(tmp_path):
    body = '<imagelayer repeatx="1" repeaty="1" offsetx="-3" opacity="0.5"><image source="set.png"/></imagelayer>'
    wide = tmx(tmp_path, body + layer(",".join("1203" * 150), size=(300, 2)), (300, 2))
    paths = [wide, *(find_game(name).levels / "tiled" / "start.tmx" for name in game_names())]
    for path, ours in zip(paths, rendered(tmp_path, paths), strict=True):
        tiled_tool("tmxrasterizer", "--no-smoothing", path, tmp_path / "theirs.png")
        assert share_differing(ours, Image.open(tmp_path / "theirs.png")) == 0, path


@pytest.mark.parametrize("name", game_names())
def test_a_games_tileset_has_all_of_its_palette(name):
    ((_, tileset),) = read_map(find_game(name).levels / "tiled" / "start.tmx").tilesets
    assert sorted(tile.kind for tile in tileset.tiles.values() if tile.kind) == sorted(Setup.of(name).palette)


@pytest.mark.parametrize("name", game_names())
def test_a_tile_keeps_its_number_for_the_maps_that_use_it(name):
    released = json.loads((Path(__file__).parents[2] / "released" / "format-1" / "tile-numbers.json").read_text())[name]
    ((_, tileset),) = read_map(find_game(name).levels / "tiled" / "start.tmx").tilesets
    assert [tileset.tiles[number].kind for number in range(len(released))] == released


@pytest.mark.parametrize("zoom", [0.37, 1, 1.25, 2.913, 7.01])
def test_no_zoom_opens_a_crack_between_tiles(tmp_path, zoom):
    scenery = Scenery(read_map(tmx(tmp_path, layer(",".join("3" * 40), size=(40, 1)), (40, 1))), things=True)
    box = Rect(3.3, 0.6, 320 * zoom, 8 * zoom)
    quads = build_frame(lambda canvas: scenery.draw(canvas, scenery.extent(), box), 3000, 100, Atlas()).quads
    lefts, widths = quads[::FLOATS_A_QUAD], quads[2::FLOATS_A_QUAD]
    assert len(lefts) == 40
    assert [left + width for left, width in zip(lefts, widths, strict=True)][:-1] == lefts[1:]


def test_an_animated_tile_follows_its_frames(tmp_path):
    frames = '<frame tileid="2" duration="100"/><frame tileid="3" duration="300"/>'
    path = tmx(tmp_path, layer("3,0,0"))
    (tmp_path / "set.tsx").write_text(
        (tmp_path / "set.tsx")
        .read_text()
        .replace("</tileset>", f'<tile id="2"><animation>{frames}</animation></tile></tileset>')
    )
    scenery = Scenery(read_map(path), things=True)

    def color_at(seconds):
        atlas = Atlas()
        build_frame(lambda canvas: scenery.draw(canvas, scenery.extent(), canvas.area, seconds), 24, 8, atlas)
        return tuple(atlas.uploads[0][1][0, 0, :3])

    assert [color_at(seconds) for seconds in (0, 0.1, 0.39, 0.41)] == [COLORS[2], COLORS[3], COLORS[3], COLORS[2]]


@needs_opengl
def test_in_a_game_scenery_is_drawn_and_things_are_the_games_own(tmp_path):
    report("run", "words", tmx(tmp_path, layer("1,3,0")), "--screenshot", tmp_path / "a.png")
    counts = {color: count for count, color in Image.open(tmp_path / "a.png").getcolors(2**24)}
    assert (counts[COLORS[2]], COLORS[0] in counts) == (305 * 305, False)  # three cells fill the window


@needs_opengl
def test_render_takes_a_json_level_and_names_a_bad_picture(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(level("lele . flag")))
    assert tilewright("render", tmp_path / "a.json", "-o", tmp_path / "a.png").returncode == 0
    assert Image.open(tmp_path / "a.png").size == (224, 96)
    path = tmx(tmp_path, layer("1,3,0"))
    (tmp_path / "set.png").write_text("no picture")
    assert "set.png: is not a picture" in refusal("render", path, "-o", tmp_path / "b.png")


def test_watch_reloads_on_save_and_shows_an_error_over_the_last_good_state(tmp_path, home):
    path = tmx(tmp_path, layer("1,0,2"), rules="lele is you")
    player = (
        Player(start.player(Setup.of("words", path), reload=lambda: Setup.of("words", path))).keys("right").frames(30)
    )
    assert player.session.tick == 1
    tileset = (tmp_path / "set.tsx").read_text()
    (tmp_path / "set.tsx").write_text(tileset.replace("Flag", "flga"))
    assert player.reads('unknown noun "flga"')
    assert player.frames(900).reads('unknown noun "flga"')
    assert player.keys("left").session.tick == 2
    (tmp_path / "set.tsx").write_text(tileset.replace("Flag", "key"))
    assert not player.frames(30).reads("flga")
    assert (player.session.tick, len(player.session.world.named("key")), home.exists()) == (0, 1, False)
