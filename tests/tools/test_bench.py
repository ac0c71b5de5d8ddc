"""That each scene runs and is reported. How fast it is, no test says."""

import json

import pytest

from puzzles import CORPUS, needs_corpus
from terminal import needs_opengl, refusal, report
from tilewright_tools.benchmarks import first_frame, table, tile_maps
from tilewright_tools.benchmarks.probe import UnmeasurableError, probe


@needs_corpus
def test_the_rows_have_the_keys_that_scripts_rely_on(tmp_path):
    levels = json.loads((CORPUS / "keke" / "levels.json").read_text("utf-8"))["levels"][:2]
    (tmp_path / "two.json").write_text(json.dumps({"levels": levels}))
    (row,) = report("bench", "--scene", "solver", "--levels", tmp_path / "two.json")
    assert row.keys() >= {"scene", "peer", "ours", "theirs", "unit", "target", "met"}
    assert (row["ours"], row["met"]) == (100, True)


def test_a_missing_peer_is_named_and_skipped(monkeypatch):
    monkeypatch.setattr(table, "find_spec", lambda name: None)
    told = []
    assert table.measure(["bodies", "tetris"], (), told.append) == []
    assert "bodies: skipped: Arcade is not installed" in told[1]
    assert "tetris: skipped: tetris-gymnasium is not installed" in told[3]


def test_a_missed_target_stays_in_the_table():
    rows = [table.at_most(0.2, "slow", "peer", 3, 10, "ms"), table.at_least(2, "fast", "peer", 5000, 100, "a second")]
    cells = [[cell.strip() for cell in line.split("|")] for line in table.as_markdown(rows).splitlines()[2:]]
    assert [(row[3], row[6], row[8]) for row in cells] == [("3", "0.3", "no"), ("5,000", "50", "yes")]


def test_an_unknown_scene_is_refused():
    assert 'did you mean "sprites"' in refusal("bench", "--scene", "sprite")


def test_a_scene_that_fails_says_why():
    with pytest.raises(UnmeasurableError, match="unknown game"):
        probe("frames:ours", "chess")


@needs_opengl
@pytest.mark.parametrize(
    "scene",
    [
        ("sprites:ours", 9),
        ("bodies:ours", 9),
        ("stepping:tetris", 99),
        ("stepping:words", 99),
        ("bullets:ours", 99),
        ("peers.on_pyglet:sprites", 9),
        ("frames:ours", "tetris", 9),
        ("hour:ours", 0.01, 0.02),
    ],
    ids=lambda scene: scene[0],
)
@pytest.mark.slow
def test_our_side_of_a_scene_gives_figures(scene):
    assert min(probe(*scene).values()) > 0


@needs_opengl
def test_the_map_scenes_and_the_first_frame_give_figures(tmp_path):
    path = tile_maps.write_map(tmp_path, 40)
    assert probe("tile_maps:load", path, path)["ms"] > 0
    assert first_frame.launch(first_frame.OURS)["ms"] > 0
