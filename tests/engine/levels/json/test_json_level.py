import codecs
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tilewright import InputError, Session, TilewrightError
from tilewright.core.files import text
from tilewright.levels.json.level import level_from, level_text
from tilewright.testing import picture

LEVEL = """{
  "game": "2048",
  "title": "Café // not a comment,]",
  "settings": {"spawn": 0},
  "legend": {"#": "wall", "é": "tile:8"},
  "map": ["é.#", " é"]
}"""


def load(tmp_path, data):
    (tmp_path / "cave.json").write_bytes(data if isinstance(data, bytes) else data.encode())
    return Session("2048", tmp_path / "cave.json")


@pytest.mark.parametrize(
    "data",
    [
        LEVEL,
        codecs.BOM_UTF8 + LEVEL.encode(),
        *(LEVEL.encode(name) for name in ("utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        LEVEL.replace("\n", "\r\n"),
        LEVEL.replace("{\n", '{ // a "note"\r /* and\n another */'),
        LEVEL.replace('" é"]', '" é",], // done\n'),
        LEVEL.replace('"map"', '"Map"').replace("spawn", "SPAWN").replace("wall", "Wall"),
        LEVEL.replace('"2048"', "2048").replace(": 0", ": 0.0"),
        LEVEL.replace('" é"', '" e\u0301"'),
        LEVEL.replace('"é.#"', '[{"name": "tile:8", "note": 1}, null, ["wall"]]'),
        LEVEL.replace("{\n", '{"$schema": "level.json", "format": 1.0, "seed": 3.0, "about": null,'),
    ],
)
def test_a_level_opens_however_it_was_saved(tmp_path, data):
    session = load(tmp_path, data)
    assert (picture(session.world), session.level.title) == ("8 . # / . 8 .", "Café // not a comment,]")


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("", "the file is empty"),
        (b"\x89PNG\x81\x8d", "save it as UTF-8"),
        (LEVEL.replace("0},", "0}"), "line 5, column 3: not valid JSON: expecting ','"),
        (LEVEL.replace('" é"', '" q"'), 'row 2, column 2: "q" is not in the legend'),
        (LEVEL.replace('"legend"', '"map": [], "legend"'), 'line 6: the key "map" is given twice'),
        (LEVEL.replace('"legend"', '"MAP": [], "legend"'), '"map" is given twice'),
        (LEVEL.replace("legend", "legnd"), 'unknown key "legnd"; did you mean "legend"?'),
        (LEVEL.replace('"game": "2048",', ""), 'the key "game" is missing'),
        (LEVEL.replace('"#":', '"##":'), "a legend's key is one character"),
        (LEVEL.replace('"#":', '".":'), "always an empty cell"),
        (LEVEL.replace('"wall"', "7"), "7 names no thing"),
        (LEVEL.replace('" é"', "3"), "map[1]: expected str | array, got int"),
        (LEVEL.replace(": 0", ': "none"'), 'setting "spawn": "none" is not a whole number'),
        (LEVEL.replace(": 0", ": NaN"), "settings.spawn: NaN is not a value"),
        (LEVEL.replace(": 0", ": " + "9" * 5000), "too many digits"),
        (LEVEL.replace("Café", "\\ud800"), "title: "),
        (LEVEL.replace("{\n", '{"format": 2, "new": 1,'), "is in format 2"),
        (LEVEL.replace("{\n", '{"rules": ["wall is stop"],'), "not played with rule words"),
        (LEVEL.replace('" é"', '"' + "." * 5000 + '"'), "past the limit of 4096"),
        (LEVEL.replace('"wall"', json.dumps(["wall"] * 65)), "row 1, column 3: takes the map past the limit of 64"),
        (LEVEL.replace('" é"', ",".join([f'"{"#" * 2000}"'] * 2000)), "past the limit of 1,048,576 things"),
        ("[" * 100_000, "nested deeper than the limit"),
        ('"' + '\\"' * 200_000, "not valid JSON"),
    ],
    ids=lambda value: str(value)[:30].encode("ascii", "replace").decode(),
)
def test_a_bad_level_names_the_file_the_place_and_the_cause(tmp_path, data, message):
    with pytest.raises(InputError) as caught:
        load(tmp_path, data)
    assert str(caught.value).startswith(f"{tmp_path / 'cave.json'}: ")
    assert message in str(caught.value)


def test_a_file_past_the_size_limit_is_refused(tmp_path, monkeypatch):
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 50)
    with pytest.raises(InputError, match="larger than the limit"):
        load(tmp_path, LEVEL)


def test_a_written_level_keeps_a_key_of_any_length():
    document = {"format": 1, "game": "words", "words": {'"' * 32: {"kind": "noun", "about": "x" * 99}}}
    assert json.loads(level_text(document)) == document


def test_a_cell_may_hold_several_things_with_properties_of_their_own():
    document = {"game": "x", "legend": {"f": ["grass", {"name": "Rock", "facing": "up"}]}, "map": [".f"]}
    things = level_from(document, name="a", source="a").map
    assert [(x, y, p.name, p.properties) for x, y, p in things] == [
        (1, 0, "grass", {}),
        (1, 0, "rock", {"facing": "up"}),
    ]


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.sampled_from(["", "é", "wall", "tile:2", "name"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(["é", "name", "goal"]), inner),
    max_leaves=6,
)


@pytest.mark.parametrize("key", ["format", "game", "seed", "settings", "legend", "map", "words", "solutions"])
@given(value=JSON)
def test_any_value_under_any_key_gives_a_level_or_a_clear_error(key, value):
    try:
        outcome = Session("2048", json.loads(LEVEL) | {key: value}).status
    except TilewrightError as error:
        outcome = str(error).partition(": ")[0]
    assert outcome in ("playing", "lost", "level")
