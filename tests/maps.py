"""Small Tiled maps, written into a folder beside a tileset of four coloured tiles."""

import os
import shutil
import subprocess

import numpy as np
import pytest
from PIL import Image

needs_tiled = pytest.mark.skipif(not shutil.which("tmxrasterizer"), reason="needs Tiled's tmxrasterizer")

COLORS = [(255, 0, 0), (0, 255, 0), (0, 0, 255), (255, 255, 0)]
TILESET = """<tileset name="set" tilewidth="8" tileheight="8" tilecount="4" columns="4">
 <image source="set.png" width="32" height="8"/>
 <tile id="0" type="lele"/>
 <tile id="1" class="Flag"><properties><property name="facing" value="up"/></properties></tile>
</tileset>"""


def layer(data, attributes="", encoding='encoding="csv"', size=(3, 1)):
    return f'<layer name="a" width="{size[0]}" height="{size[1]}" {attributes}><data {encoding}>{data}</data></layer>'


def tmx(folder, body="", size=(3, 1), attributes="", **properties):
    sheet = Image.new("RGB", (32, 8))
    for index, color in enumerate(COLORS):
        sheet.paste(color, (8 * index, 0, 8 * index + 8, 8))
    sheet.save(folder / "set.png")
    (folder / "set.tsx").write_text(TILESET)
    listed = "".join(
        f'<property name="{name}">{value}</property>' for name, value in {"game": "words", **properties}.items()
    )
    (folder / "map.tmx").write_text(
        f'<map orientation="orthogonal" width="{size[0]}" height="{size[1]}" {attributes} '
        'tilewidth="8" tileheight="8">\n'
        f'<properties>{listed}</properties>\n<tileset firstgid="1" source="set.tsx"/>\n{body}</map>',
        encoding="utf-8",
    )
    return folder / "map.tmx"


def tiled_tool(*command):
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "HOME": os.environ["TILEWRIGHT_HOME"]}
    subprocess.run(list(map(str, command)), env=environment, check=True, capture_output=True, timeout=60)


def share_differing(ours, theirs):
    assert ours.size == theirs.size
    a, b = (
        np.asarray(Image.alpha_composite(Image.new("RGBA", one.size, (90, 20, 120, 255)), one.convert("RGBA"))).astype(
            int
        )
        for one in (ours, theirs)
    )
    return (abs(a - b).max(axis=2) > 4).mean()
