import random
import re
import shutil
import subprocess
from itertools import product
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from terminal import needs_opengl
from tilewright.levels.tiled.reader import read_map
from tilewright_tools import stills

CORPUS = Path(__file__).parents[4] / "shared" / "corpus" / "tiled"
needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")
needs_corpus = pytest.mark.skipif(not CORPUS.is_dir(), reason="needs ../shared")
STAGGERS = [f'staggeraxis="{axis}" staggerindex="{index}"' for axis in "xy" for index in ("odd", "even")]
SHAPES = [
    'orientation="isometric" tilewidth="32" tileheight="16"',
    'orientation="isometric" tilewidth="30" tileheight="22" renderorder="left-up"',
    *(f'orientation="staggered" tilewidth="32" tileheight="16" {stagger}' for stagger in STAGGERS),
    *(f'orientation="hexagonal" tilewidth="28" tileheight="24" hexsidelength="12" {one}' for one in STAGGERS),
    *(f'orientation="hexagonal" tilewidth="29" tileheight="25" hexsidelength="11" {one}' for one in STAGGERS[2:]),
]


def share_differing(path, folder):
    """We draw no marker for a point, so Tiled gets a copy with none."""
    text = re.sub(r"<object [^>]*>\s*<point/>\s*</object>", "", path.read_text("utf-8"))
    (folder / "plain.tmx").write_text(text.replace('source="', f'source="{path.parent}/'), "utf-8")
    command = ["tmxrasterizer", "-platform", "offscreen", "--no-smoothing", folder / "plain.tmx", folder / "theirs.png"]
    subprocess.run(command, check=True, capture_output=True)
    pictures = Image.fromarray(stills.map_picture(read_map(path))), Image.open(folder / "theirs.png").convert("RGBA")
    assert pictures[0].size == pictures[1].size
    ours, theirs = (np.array(Image.alpha_composite(Image.new("RGBA", one.size, "pink"), one), int) for one in pictures)
    return (abs(ours - theirs) > 4).any(axis=2).mean()


def random_map(folder, shape, infinite):
    """Its tiles are taller than its cells, so that the drawing order shows."""
    dice = random.Random(1)
    Image.frombytes("RGB", (4, 1), dice.randbytes(12)).resize((128, 40), Image.NEAREST).save(folder / "tiles.png")

    def cells(count):
        return ",".join(str(dice.randrange(5)) for _ in range(count))

    chunks = "".join(
        f'<chunk x="{x}" y="{y}" width="16" height="16">{cells(256)}</chunk>' for x, y in ((-16, 0), (0, 16))
    )
    (folder / "map.tmx").write_text(
        f"""<map version="1.8" {shape} width="7" height="4" infinite="{int(infinite)}">
        <tileset firstgid="1" name="t" tilewidth="32" tileheight="40"><image source="tiles.png"/></tileset>
        <layer name="a" width="7" height="4"><data encoding="csv">{chunks if infinite else cells(28)}</data></layer>
        <objectgroup name="b" offsetx="5" offsety="-8"><object id="1" gid="2" x="64" y="48" width="32" height="40"/>
        </objectgroup></map>"""
    )
    return folder / "map.tmx"


@needs_opengl
@needs_tiled
@pytest.mark.slow
@pytest.mark.parametrize(("shape", "infinite"), [*product(SHAPES, [False]), *product(SHAPES[2:], [True])])
def test_each_orientation_is_drawn_as_tiled_draws_it(tmp_path, shape, infinite):
    assert share_differing(random_map(tmp_path, shape, infinite), tmp_path) < 0.005


@needs_opengl
def test_an_infinite_isometric_map_is_drawn_whole(tmp_path):
    """tmxrasterizer 1.8 cuts such a map, so it is no measure here."""
    picture = Image.fromarray(stills.map_picture(read_map(random_map(tmp_path, SHAPES[0], infinite=True))))
    left, _, right, _ = picture.getbbox()
    assert 0 < left < right < picture.width


@needs_opengl
@needs_tiled
@needs_corpus
@pytest.mark.slow
@pytest.mark.parametrize("name", ["hex_rotation", "isometric_objects", "hexagonal-mini", "isometric_*water"])
def test_outside_maps_of_other_orientations_are_drawn_as_tiled_draws_them(tmp_path, name):
    paths = list(CORPUS.rglob(f"{name}.tmx"))
    assert paths
    assert max(share_differing(path, tmp_path) for path in paths) < 0.005
