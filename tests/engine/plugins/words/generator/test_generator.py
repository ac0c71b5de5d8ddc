import datetime
import json

import pytest

from player import Player
from terminal import refusal, report, tilewright
from tilewright import Session
from tilewright.app import start
from tilewright.session.catalog import find_game
from tilewright_tools import generating
from tilewright_tools.checker import check_paths
from tilewright_tools.solving import solve_within

WORDS = find_game("words")
PACK = {
    "words": {
        "midas": {
            "kind": "property",
            "reactions": [
                {"on": "touch", "other": "skull", "do": [{"effect": "become", "target": "other", "noun": "key"}]}
            ],
        }
    }
}


def test_a_seed_gives_this_level_on_every_system(tmp_path):
    (path,), _ = generating.write_levels(WORDS, ["float"], 1, 2, [], tmp_path)
    assert Session("words", path).level.solutions == (
        "left up left*2 down right*2 down right up*2 right*2 down*2 right*3 down",
    )


@pytest.mark.slow
def test_a_seed_gives_the_same_sound_levels_in_any_process_and_on_any_number_of_cores(tmp_path, monkeypatch):
    result = tilewright(
        "generate", "words", "--needs", "sink", "--count", 2, "--seed", 3, "-o", tmp_path / "a", PYTHONHASHSEED="1"
    )
    monkeypatch.setattr(generating, "cores", lambda: 1)
    paths, _ = generating.write_levels(WORDS, ["sink"], 2, 3, [], tmp_path / "b")
    assert [path.read_bytes() for path in paths] == [(tmp_path / "a" / path.name).read_bytes() for path in paths], (
        result.stderr
    )
    assert [(one.ok, one.solutions, one.proved) for one in check_paths(paths, prove=60)] == [(True, 1, ["sink"])] * 2
    assert len({str(json.loads(path.read_text())["map"]) for path in paths}) == 2
    assert len(solve_within(Session("words", paths[0]), 60, shortest=True)[0].steps) >= 15


@pytest.mark.slow
def test_a_modders_word_gives_a_level_that_needs_no_pack_beside_it(tmp_path):
    pack = tmp_path / "pack.json"
    pack.write_text(json.dumps(PACK))
    assert tilewright("generate", "words", "--needs", "midas", "--words", pack, "-o", tmp_path / "out").returncode == 0
    assert [one["proved"] for one in report("check", tmp_path / "out", "--prove", "--seconds", 60)] == [["midas"]]


@pytest.mark.slow
def test_it_fails_clearly_and_writes_nothing(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.plugins.words.generator.search.MOST_STATES", 2000)
    paths, problem = generating.write_levels(WORDS, ["red"], 1, 0, [], tmp_path / "out")
    assert (paths, problem.startswith("no level was found that cannot be won without red")) == ([], True)
    assert 'unknown word "snik"' in refusal("generate", "words", "--needs", "push", "snik", "-o", tmp_path / "out")
    assert "rule words and turns" in refusal("generate", "pig", "--needs", "push", "-o", tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.fixture
def _a_day(monkeypatch):
    class Fixed(datetime.date):
        today = classmethod(lambda cls: cls(2027, 1, 1))

    monkeypatch.setattr("tilewright.app.library.level_list.date", Fixed)


@pytest.mark.usefixtures("_a_day")
@pytest.mark.long
@pytest.mark.slow
def test_the_puzzle_of_the_day_is_made_once_and_its_win_is_kept():
    player = Player(start.launcher()).click("Words", "Today's puzzle")
    while player.stack[-1] == "Today's puzzle":
        player.frames(1)
    player.session.play(player.session.level.solutions[0])
    player.screen.playthrough.ticked()
    player.shell.quit()
    assert report("progress")["words"]["2027-01-01"]["won"]
    again = Player(start.launcher()).click("Words", "Today's puzzle").frames(1).session.level
    assert (again.title, again.about) == ("Daily puzzle", "2027-01-01")
