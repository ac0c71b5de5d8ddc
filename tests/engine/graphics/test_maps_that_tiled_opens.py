import base64
import json

import numpy as np
import pytest
from PIL import Image

from maps import COLORS, layer, tmx
from terminal import needs_opengl, refusal, report, tilewright
from tilewright import Session


def rendered(path, folder):
    result = tilewright("render", path, "-o", folder / "out.png")
    assert result.returncode == 0, result.stderr
    return Image.open(folder / "out.png"), result.stderr


@needs_opengl
def test_a_stale_tile_is_a_warning_that_names_its_cell_and_fails_check(tmp_path):
    path = tmx(tmp_path, layer("1,0,9") + '<tileset firstgid="20" source="gone.tsx"/>')
    warnings = rendered(path, tmp_path)[1]
    assert ("row 1, column 3: uses tile 8" in warnings, '"gone.tsx" is missing' in warnings) == (True, True)
    assert tilewright("check", path).returncode == 1
    assert report("check", tmx(tmp_path, layer("1,0,2") + '<tileset firstgid="20" source="gone.tsx"/>'))[0]["ok"]


@needs_opengl
def test_an_embedded_picture_keeps_its_aspect_an_object_its_opacity_and_a_blend_mode_warns(tmp_path):
    Image.new("RGB", (4, 16), "blue").save(tmp_path / "tall.png")
    data = base64.b64encode((tmp_path / "tall.png").read_bytes()).decode()
    body = f"""<tileset firstgid="9" tilewidth="4" tileheight="16" tilerendersize="grid" fillmode="preserve-aspect-fit">
    <tile id="0"><image format="png"><data encoding="base64">{data}</data></image></tile></tileset>
    <objectgroup><object gid="1" x="16" y="8" width="8" height="8" opacity="0.5"/></objectgroup>"""
    picture, warnings = rendered(tmx(tmp_path, body + layer("9,0,0", 'mode="multiply"')), tmp_path)
    assert np.asarray(picture)[4, :8, 3].tolist() == [0, 0, 0, 255, 255, 0, 0, 0]
    assert picture.getpixel((20, 4)) == pytest.approx((*COLORS[0], 128), abs=1)
    assert 'the blend mode "multiply" is drawn as normal' in warnings


def test_a_list_property_is_read_in_both_formats(tmp_path):
    rules, path = ["lele is you", "flag is win"], tmx(tmp_path, layer("1,0,2"), rules="ITEMS")
    items = "".join(f'<item value="{rule}"/>' for rule in rules)
    path.write_text(path.read_text().replace('"rules">ITEMS', f'"rules" type="list">{items}'))
    listed = {"name": "rules", "type": "list", "value": [{"type": "string", "value": rule} for rule in rules]}
    sizes = dict.fromkeys(("width", "height", "tilewidth", "tileheight"), 8)
    (tmp_path / "m.tmj").write_text(json.dumps({"orientation": "orthogonal", "properties": [listed], **sizes}))
    assert [list(Session("words", one).level.rules) for one in (path, tmp_path / "m.tmj")] == [rules, rules]


@pytest.mark.parametrize(
    ("name", "content", "tool"),
    [
        ("world.ldtk", b'{"jsonVersion": "1.5.3", "levels": []}', "LDtk"),
        ("hero.json", b'{"frames": [], "meta": {}}', "Aseprite"),
        ("hero.aseprite", b"\x80\0\0\0\xe0\xa5\x01\0" + bytes(120), "Aseprite"),
    ],
    ids=["ldtk", "sheet", "aseprite"],
)
def test_another_tools_file_is_named_as_what_it_is(tmp_path, name, content, tool):
    path = tmp_path / name
    path.write_bytes(content)
    assert all(
        tool in refusal(*command) for command in (("run", "words", path), ("import", path, "-o", tmp_path / "o"))
    )
