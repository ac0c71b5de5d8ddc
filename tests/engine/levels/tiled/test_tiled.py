import base64
import json
import re
import tracemalloc
import zlib

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from maps import layer, tmx
from puzzles import CORPUS, needs_corpus
from tilewright import InputError, Session, TilewrightError
from tilewright.components import Facing
from tilewright.levels.formats import read_level
from tilewright.levels.tiled.cells import zstd
from tilewright.levels.tiled.model import FLIP_D, FLIP_H, FLIP_V, ID_MASK
from tilewright.levels.tiled.reader import read_map
from tilewright.session.playback import Playback
from tilewright.testing import picture

RULES = "lele is you\nflag is win"


def packed(data, how):
    squeezed = zlib.compress(data) if how == "zlib" else zstd.compress(data)
    return base64.b64encode(squeezed).decode(), f'encoding="base64" compression="{how}"'


@needs_corpus
def test_every_corpus_map_holds_what_tiled_says():
    paths = sorted((CORPUS / "tiled").rglob("*.tm[xj]"))
    assert len(paths) > 30
    for path in paths:
        if "orthogonal" not in path.read_text("utf-8"):
            assert read_map(path).grid_of_things.name != "square"
            continue
        tiled, expected = read_map(path), json.loads(path.with_suffix(".expected.json").read_text("utf-8"))
        for ours, theirs in zip(tiled.layers, expected["layers"], strict=True):
            cells = []
            for left, top, chunk in ours.chunks:
                for y, x in np.argwhere(chunk).tolist():
                    number = int(chunk[y, x])
                    flips = "".join(
                        name for name, bit in zip("HVD", (FLIP_H, FLIP_V, FLIP_D), strict=True) if number & bit
                    )
                    tile = tiled.tiles[number & ID_MASK]
                    cells.append([left + x, top + y, tile.tileset.name, tile.id, flips])
            listed = theirs.get("cells", [])
            if not isinstance(listed, str):  # a large layer has only a digest
                assert sorted(cells) == sorted(listed), path.name
            objects = {one.part.whole("id"): [one.kind, one.x, one.y, one.properties] for one in ours.objects}
            wanted = {
                one["id"]: [one[key] for key in ("class", "x", "y", "properties")] for one in theirs.get("objects", [])
            }
            assert objects == wanted, path.name


def test_classes_are_things_the_rest_is_scenery_and_properties_are_the_level(tmp_path):
    path = tmx(
        tmp_path,
        layer("3,3,3") + layer("1,0,2"),
        rules=RULES,
        solutions="right*2\nwait right*2",
        Push_Limit=1,
        seed=7,
        todo="more",
    )
    session = Session("words", path)
    assert (picture(session), session.world.settings.push_limit, session.setup.seed) == ("lele . flag", 1, 7)
    assert session.world.get(session.world.named("flag")[0], Facing) == Facing(0, -1)
    session.play(session.level.solutions[1])
    session.record(tmp_path / "replay.json")
    path.unlink()
    playback = Playback(tmp_path / "replay.json")
    playback.run()
    assert (playback.session.status, playback.diverged_at) == ("won", None)


@pytest.mark.parametrize(
    ("thing", "expected"),
    [
        ('gid="1" x="8" y="8" width="8" height="8"', ". lele ."),
        ('gid="3" type="rock" x="15" y="9"', ". . rock"),
        ('gid="1" x="16" y="0" width="8" height="8" rotation="180"', ". lele ."),
        ('class="word:is" x="3" y="3"', "IS . ."),
        ('type="wall" x="7" y="0" width="17" height="8"', ". # #"),
        ('gid="3" x="0" y="8"', ". . ."),
    ],
)
def test_an_object_stands_in_the_cell_under_its_middle(tmp_path, thing, expected):
    assert picture(Session("words", tmx(tmp_path, f"<objectgroup><object {thing}/></objectgroup>"))) == expected


def test_an_infinite_map_reaches_as_far_as_its_things(tmp_path):
    body = (
        layer('<chunk x="-16" y="32" width="3" height="1">0,1,2</chunk>')
        + '<objectgroup><object type="key" x="-100" y="260"/></objectgroup>'
    )
    assert picture(Session("words", tmx(tmp_path, body, attributes='infinite="1"'))) == "lele flag key"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_an_old_map_with_a_doctype_and_windows_habits_loads(tmp_path, encoding):
    path = tmx(tmp_path, layer('<tile gid="1"/><tile/><tile gid="2"/>', encoding=""))
    head = f'<?xml version="1.0" encoding="UTF-8"?>\n<!DOCTYPE map SYSTEM "{tmp_path}/absent.dtd">\n'
    path.write_text(head + path.read_text().replace("set.tsx", ".\\set.tsx"), encoding=encoding, newline="\r\n")
    assert picture(Session("words", path)) == "lele . flag"


def test_a_map_of_1024_by_1024_loads(tmp_path):
    cells = np.full((1024, 1024), 3, "<u4")
    cells[1000, 1001] = 1
    data, encoding = packed(cells.tobytes(), "zlib")
    session = Session(
        "words", tmx(tmp_path, layer(data, encoding=encoding, size=(1024, 1024)), (1024, 1024), rules=RULES)
    )
    session.play("right")
    assert session.report()["things"] == [{"name": "lele", "x": 1002, "y": 1000}]


@pytest.mark.parametrize(
    ("body", "message"),
    [
        (layer("1,0"), 'line 4: layer "a": its data does not hold the 3 x 1 cells'),
        (layer("1,0,x"), "not a tile's number"),
        (layer("!!", encoding='encoding="base64"'), "its data is damaged"),
        (layer("0", size=(5000, 1)), "the limit of 4096"),
        (layer("1,0,2", 'opacity="nan"'), "is not a number"),
        ('<tileset firstgid="9" source="gone.tsx"/>' + layer("9,0,0"), '"gone.tsx" is missing'),
        ('<tileset firstgid="9" source="//localhost/a.tsx"/>' + layer("9,0,0"), "never fetches anything"),
        ('<imagelayer><image source="gone.png"/></imagelayer>', '"gone.png" is missing'),
        ('<objectgroup><object type="rock" x="99" y="0"/></objectgroup>', "outside the map"),
        ('<objectgroup><object template="loop.tx"/></objectgroup>', 'the template "loop.tx" includes itself'),
        ("<group>" * 99 + "</group>" * 99, "nested deeper than the limit"),
        ("<layer>", "not valid XML: mismatched tag"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_map_names_its_fault(tmp_path, body, message):
    (tmp_path / "loop.tx").write_text('<template><object template="loop.tx"/></template>')
    with pytest.raises(InputError) as caught:
        Session("words", tmx(tmp_path, body))
    assert str(caught.value).startswith(str(tmp_path))
    assert message in str(caught.value)


def test_no_entity_is_expanded(tmp_path):
    path = tmx(tmp_path, title="&a;")
    path.write_text('<!DOCTYPE map [<!ENTITY a "aaaa">]>' + path.read_text())
    with pytest.raises(InputError, match="declares an XML entity"):
        read_level(path)


@pytest.mark.parametrize("how", ["zlib", "zstd"])
def test_compressed_data_cannot_grow_past_its_layer(tmp_path, how):
    data, encoding = packed(bytes(60_000_000), how)
    path = tmx(tmp_path, layer(data, encoding=encoding))
    tracemalloc.start()
    with pytest.raises(InputError, match="more cells than the 3 x 1"):
        read_level(path)
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    assert peak < 5_000_000


TMJ = """{"type": "map", "orientation": "orthogonal", "infinite": false,
"width": 2, "height": 1, "tilewidth": 8, "tileheight": 8,
"properties": [{"name": "game", "type": "string", "value": "words"}, {"name": "seed", "type": "int", "value": 1}],
"tilesets": [{"firstgid": 1, "source": "set.tsx"}, {"firstgid": 9, "tilewidth": 8, "tileheight": 8, "image": "set.png",
  "tiles": [{"id": 0, "type": "rock", "animation": [{"tileid": 1, "duration": 5}]}]}],
"layers": [{"type": "group", "tintcolor": "#ffeedd",
  "layers": [{"type": "tilelayer", "width": 2, "height": 1, "data": [1, 9]}]},
  {"type": "objectgroup", "objects": [{"gid": 2, "x": 0, "y": 8,
  "properties": [{"name": "health", "type": "int", "value": 2}]}]}]}"""
ODD = [
    '""',
    "0",
    "-1",
    "1.5",
    "1e99",
    "4294967296",
    "null",
    "true",
    "[]",
    "{}",
    '"x"',
    '"map"',
    '"group"',
    '"."',
    '"set.png"',
    '"\\u0000"',
    "[[1]]",
    '"9999"',
    '"-7"',
]


@settings(max_examples=400)
@given(st.booleans(), st.lists(st.tuples(st.integers(0, 999), st.sampled_from(ODD)), min_size=1, max_size=2))
def test_a_mutated_map_gives_a_level_or_a_tilewright_error(tmp_path_factory, as_json, changes):
    folder = tmp_path_factory.getbasetemp()
    body = (
        layer("1,3,2", 'offsetx="1" tintcolor="#fff000"')
        + '<objectgroup><object gid="2" type="key" x="1" y="8" width="8" rotation="0"/></objectgroup>'
    )
    text = TMJ if as_json else tmx(folder, body).read_text()
    for at, odd in changes:
        values = list(re.finditer(r'(?<=[=:]) ?("[^"]*"|[\w.]+|\[[\d, ]*\])', text))
        text = text[: (value := values[at % len(values)]).start()] + odd + text[value.end() :]
    tmx(folder).write_text(text)
    try:
        outcome = Session("words", folder / "map.tmx").status
    except TilewrightError as error:
        outcome = "playing" if str(folder) in str(error) else str(error)
    assert outcome == "playing"


def test_a_rectangle_cannot_ask_for_more_things_than_the_limit(tmp_path):
    body = '<objectgroup><object type="wall" x="0" y="0" width="32768" height="32768"/></objectgroup>'
    with pytest.raises(InputError, match="past the limit of 1,048,576 things"):
        read_level(tmx(tmp_path, body, (4096, 4096)))


def test_a_tileset_is_not_taken_for_a_map(tmp_path):
    with pytest.raises(InputError, match="is not a map from Tiled"):
        read_level(tmx(tmp_path).with_name("set.tsx"))
