"""Sheets as each of Aseprite's export options writes them. Each cel is one pixel's shade of red: 10, 20, 30..."""

import json

import numpy as np
import pytest
from PIL import Image

from tilewright import InputError
from tilewright.core.errors import InputWarning
from tilewright.view import Rect, Sheet

pytestmark = pytest.mark.filterwarnings("error")


def exported(folder, names, tags, **meta):
    strip = [(10 * number, 0, 0, 255) for number in range(1, len(names) + 1)]
    Image.fromarray(np.array([strip], np.uint8)).save(folder / "hero.png")
    cels = (
        f"{json.dumps(name)}: {json.dumps({'frame': {'x': x, 'y': 0, 'w': 1, 'h': 1}})}" for x, name in enumerate(names)
    )
    listed = [dict(zip(("name", "from", "to", "direction", "repeat"), tag, strict=False)) for tag in tags]
    meta = json.dumps({"image": "hero.png", "frameTags": listed, **meta})
    (folder / "hero.json").write_text(f'{{"frames": {{{", ".join(cels)}}}, "meta": {meta}}}')
    return Sheet(folder / "hero.json")


def cels(animation):
    """Counted from 1, with 0 for an empty frame."""
    return [int(image[0, 0, 0]) // 10 for image in animation.loaded()[0]]


def files(*names):
    return [f"{name}.aseprite" for name in names]


@pytest.mark.parametrize(
    ("names", "tags", "shown"),
    [
        (files("a 0", "a 2", "a 3", "a 4"), [("idle", 0, 1), ("walk", 2, 3), ("hit", 4, 4)], [[1, 0], [2, 3], [4]]),
        (files("a 0", "a 2", "a 3", "a 4"), [("idle", 0, 0), ("walk", 1, 2), ("hit", 3, 3)], [[1], [2, 3], [4]]),
        (files("a 1", "a 2"), [("gone", 0, -1), ("walk", 0, 1)], [[0], [1, 2]]),
        (files("a 1", "a 2"), [("idle", 0, 0), ("walk", 1, 2)], [[0], [1, 2]]),
        (["a001", "a002", "a003"], [("idle", 0, 0), ("walk", 1, 2)], [[1], [2, 3]]),
        (["a", "a", "a"], [("idle", 0, 0), ("walk", 1, 2)], [[1], [2, 3]]),
        (
            ["bat-fly 0", "bat-fly 1", "rat-run 0", "rat-run 1"],
            [("bat-fly", 0, 1), ("rat-run", 0, 1)],
            [[1, 2], [3, 4]],
        ),
        (files("bat 0", "bat 1", "rat 0", "rat 1"), [("fly", 0, 0), ("hang", 1, 1), ("run", 0, 1)], [[1], [2], [3, 4]]),
        (files("bat", "rat 0", "rat 1"), [("run", 0, 1)], [[2, 3]]),
        (files("a #all 0", "a #all 1", "a #end 0"), [("all", 0, 1), ("end", 1, 1)], [[1, 2], [3]]),
        (files("a #walk 0", "a #walk 1"), [("walk", 4, 5)], [[1, 2]]),
        (["walk0", "walk1", "walk_up0"], [("walk", 0, 1), ("walk_up", 2, 2)], [[1, 2], [3]]),
    ],
    ids=[
        "ignore empty, tags as they were",
        "ignore empty, tags renumbered",
        "a tag of only empty frames",
        "an empty first frame",
        "names that count from 1",
        "names with no number",
        "sprites whose names have the tag",
        "sprites under their own names",
        "a sprite with no tag",
        "split tags",
        "one tag alone",
        "names by tag",
    ],
)
def test_each_tag_has_the_frames_that_aseprite_shows(tmp_path, names, tags, shown):
    sheet = exported(tmp_path, names, tags)
    assert [cels(sheet.tag(tag[0])) for tag in tags] == shown


def test_a_tag_that_could_be_either_sprites_is_refused_with_the_cause(tmp_path):
    sheet = exported(tmp_path, files("bat 0", "bat 1", "rat 0", "rat 1"), [("idle", 0, 1), ("idle", 0, 1)])
    with pytest.raises(InputError, match='write "bat/idle" or "rat/idle"'):
        sheet.tag("idle").loaded()
    assert cels(sheet.tag("rat/idle")) == [3, 4]
    other = tmp_path / "other"
    other.mkdir()
    with pytest.raises(InputError, match="does not say which has the tag"):
        exported(other, files("bat 0", "bat 1", "rat 0", "rat 1"), [("idle", 0, 1)]).tag("idle").loaded()


def test_where_left_out_frames_leave_a_doubt_it_says_so(tmp_path):
    sheet = exported(tmp_path, files("a 0", "a 2", "a 3", "a 4", "a 5"), [("walk", 2, 3)])
    with pytest.warns(InputWarning, match="Ignore Empty"):
        assert cels(sheet.tag("walk")) == [2, 3]


@pytest.mark.parametrize("layers", [[], [{"name": "body"}, {"name": "hat"}]])
def test_split_layers_are_painted_over_each_other(tmp_path, layers):
    sheet = exported(tmp_path, files("a (body) 0", "a (body) 1", "a (hat) 1"), [("idle", 0, 1)], layers=layers)
    Image.fromarray(np.array([[(200, 0, 0, 255), (200, 0, 0, 255), (0, 0, 200, 128)]], np.uint8)).save(
        tmp_path / "hero.png"
    )
    assert [image[0, 0].tolist() for image in sheet.tag("idle").loaded()[0]] == [[200, 0, 0, 255], [100, 0, 100, 255]]


@pytest.mark.parametrize(
    ("direction", "repeat", "shown"),
    [("forward", "2", [1, 2, 3, 1, 2, 3]), ("reverse", 1, [3, 2, 1]), ("pingpong", "2", [1, 2, 3, 2, 1])],
)
def test_a_tag_with_a_repeat_stops_on_its_last_frame(tmp_path, direction, repeat, shown):
    class Screen:
        def sprite(self, image, *_):
            self.cel = int(image[0, 0, 0]) // 10

    animation = exported(tmp_path, files("a 0", "a 1", "a 2"), [("die", 0, 2, direction, repeat)]).tag("die")
    played = []
    for tenths in range(9):
        screen = Screen()
        animation.draw(screen, Rect(0, 0, 1, 1), tenths / 10 + 0.05)
        played.append(screen.cel)
    assert played == shown + shown[-1:] * (9 - len(shown))


def test_inner_padding_is_no_part_of_a_trimmed_frame(tmp_path):
    picture = np.zeros((6, 5, 4), np.uint8)
    picture[2:4, 2] = 255
    Image.fromarray(picture).save(tmp_path / "hero.png")
    cel = {
        "frame": {"x": 0, "y": 0, "w": 5, "h": 6},
        "spriteSourceSize": {"x": 1, "y": 1, "w": 1, "h": 2},
        "sourceSize": {"w": 3, "h": 3},
    }
    (tmp_path / "hero.json").write_text(json.dumps({"frames": [cel], "meta": {"image": "before-it-was-renamed.png"}}))
    (image,), _ = Sheet(tmp_path / "hero.json").frames().loaded()
    assert (image[:, :, 3] // 255).tolist() == [[0, 0, 0], [0, 1, 0], [0, 1, 0]]


def test_a_plain_sheet_may_have_a_margin_and_spacing(tmp_path):
    picture = np.full((7, 7, 4), 255, np.uint8)
    for number, (y, x) in enumerate([(1, 1), (1, 4), (4, 1), (4, 4)], 1):
        picture[y : y + 2, x : x + 2, 0] = 10 * number
    Image.fromarray(picture).save(tmp_path / "a.png")
    images, _ = Sheet(tmp_path / "a.png", 2, margin=1, spacing=1).frames().loaded()
    assert [image[:, :, 0].tolist() for image in images] == [[[shade] * 2] * 2 for shade in (10, 20, 30, 40)]
