"""A stranger's game: as a single file, and as the project that `new` writes."""

import json
import re

import pytest
from PIL import Image, ImageSequence

from terminal import needs_opengl, python, refusal, report, tilewright

FRAGILE = """
from tilewright import Game
from tilewright.components import Controllable, GridPos, Outcome, Thing
from tilewright.systems import read_input, slide

def judge(world):
    ((_, pos),) = world.each(GridPos)
    if pos == GridPos(2, 2):
        world.set(Outcome("won"))
    assert pos != GridPos(0, 2), "thin ice"

ICE = Game(
    name="ice",
    actions=("left", "right", "up", "down"),
    size=lambda level, settings: (3, 3),
    start=[lambda world: world.spawn(GridPos(0, 0), Thing("puck"), Controllable())],
    systems=[read_input, slide, judge],
)
"""


@pytest.fixture
def ice(tmp_path):
    path = tmp_path / "ice.py"
    path.write_text(FRAGILE)
    return path


def test_a_single_file_runs_records_replays_and_is_checked(ice, tmp_path):
    played = report("run", ice, "--input", "right down", "--record", tmp_path / "won.json")
    assert played["status"] == "won"
    assert report("replay", tmp_path / "won.json", "--headless", "--game", ice) == played
    (tmp_path / "level.json").write_text('{"game": "ice", "solutions": ["right down"]}')
    assert report("check", tmp_path / "level.json", "--game", ice)[0]["solutions"] == 1


def test_a_level_or_replay_that_names_a_python_file_runs_nothing(tmp_path):
    code = tmp_path / "evil.py"
    code.write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    (tmp_path / "level.json").write_text(json.dumps({"game": str(code)}))
    report("run", "2048", "--record", tmp_path / "r.json")
    replay = json.loads((tmp_path / "r.json").read_text())
    replay["setup"]["game"] = str(code)
    (tmp_path / "r.json").write_text(json.dumps(replay))
    assert "unknown game" in tilewright("check", tmp_path / "level.json").stdout
    assert "unknown game" in refusal("edit", tmp_path / "level.json")
    assert "unknown game" in refusal("replay", tmp_path / "r.json", "--headless")
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("x = 1\n", "defines no game"),
        ("x = 1\ndef (\n", "line 2: SyntaxError"),
        ("import json\n\njson.loads('{')\n", "line 3: JSONDecodeError"),
        (None, "there is no such file"),
    ],
)
def test_a_faulty_file_gets_one_message(tmp_path, text, said):
    if text:
        (tmp_path / "mine.py").write_text(text)
    assert f"mine.py: {said}" in refusal("run", tmp_path / "mine.py")


def test_a_crash_leaves_a_replay_that_crashes_again_until_the_fault_is_mended(ice, tmp_path, home):
    result = tilewright("run", ice, "--input", "right left down", TMPDIR=str(tmp_path))
    assert (result.returncode, "thin ice" in result.stderr, home.exists()) == (70, True, False)
    (path,) = re.findall("ice crashed at tick 3. Its replay is saved as (.*)", result.stderr)
    again = tilewright("replay", path, "--headless", "--game", ice)
    assert (again.returncode, "thin ice" in again.stderr) == (70, True)
    ice.write_text(FRAGILE.replace("assert pos", "# assert pos"))
    assert report("replay", path, "--headless", "--game", ice)["tick"] == 3


@needs_opengl
def test_a_replay_becomes_a_gif_that_moves_and_ends_on_the_last_board(ice, tmp_path):
    report("run", ice, "--input", "right down", "--record", tmp_path / "won.json")
    assert report("replay", tmp_path / "won.json", "--game", ice, "--gif", tmp_path / "won.gif")["status"] == "won"
    with Image.open(tmp_path / "won.gif") as gif:
        frames = [frame.convert("RGB") for frame in ImageSequence.Iterator(gif)]
    assert len(frames) >= 5
    corner = [max(frame.getpixel((510, 300))) > 150 for frame in (frames[0], frames[-1])]
    assert corner == [False, True]


@pytest.mark.parametrize(("name", "package"), [("My Game", "my_game"), ("random", "game_random"), ("4x", "game_4x")])
@pytest.mark.slow
def test_a_new_project_passes_its_own_tests(tmp_path, name, package):
    assert tilewright("new", tmp_path / name).returncode == 0
    assert (tmp_path / name / package / "words.json").exists()
    result = python("-m", "pytest", tmp_path / name)
    assert "7 passed" in result.stdout, result.stdout


@pytest.mark.parametrize("template", ["mines", "dungeon", "platformer", "duel", "match3", "tactics", "reversi"])
@pytest.mark.slow
def test_each_template_passes_its_own_tests_and_its_levels_are_sound(tmp_path, template):
    project = tmp_path / "own"
    assert tilewright("new", project, "--template", template).returncode == 0
    result = python("-m", "pytest", project)
    assert (result.returncode, "skipped" in result.stdout) == (0, False), result.stdout
    checked = report("check", project / "own", "--game", project / "own" / "__init__.py")
    assert sum(level["solutions"] for level in checked)
    texts = [path.read_text("utf-8") for path in project.rglob("*.*") if path.suffix in (".py", ".md", ".json", ".tmx")]
    assert not re.search("(?i)my.game", "".join(texts))


def test_new_never_touches_a_folder_that_has_files(tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / ".notes").write_text("keep")
    assert "is there already" in refusal("new", tmp_path / "mine")
    assert [path.name for path in (tmp_path / "mine").iterdir()] == [".notes"]


@pytest.mark.parametrize(("name", "said"), [("tetris", "installed already"), ('a"b', "cannot name a game")])
def test_new_refuses_a_name_that_would_not_work(tmp_path, name, said):
    assert said in refusal("new", tmp_path / name)
    assert not (tmp_path / name).exists()
