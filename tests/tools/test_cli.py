import json
import sys
from pathlib import Path

import pytest
from PIL import Image

from boards import level
from terminal import needs_opengl, python, refusal, report, tilewright
from tilewright import Session

LEVELS = Path(__file__).parents[2] / "levels"
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="only Linux can be without a display")


def test_run_prints_the_sessions_report_and_writes_nothing_to_the_home(home):
    session = Session("2048", "classic", 7, {"width": 5, "cascade": True})
    session.play("left up undo")
    flags = ["--seed", 7, "--set", "width=5", "--set", "Cascade=yes", "--input", "left up undo"]
    assert report("run", "2048", "classic", *flags) == session.report()
    assert set(session.report()) == {"status", "tick", "score", "hash", "rules", "things", "stats"}
    assert not home.exists()


def test_run_imports_nothing_that_draws():
    imports = python("-X", "importtime", "-m", "tilewright", "run", "2048").stderr
    packages = {line.rpartition("|")[2].strip().partition(".")[0] for line in imports.splitlines()}
    assert "esper" in packages
    assert not packages & {"pyglet", "PIL", "numpy"}


def test_run_takes_a_file_a_solution_and_a_tick_limit(tmp_path):
    (tmp_path / "moves.txt").write_text("left\r\nup*9", encoding="utf-16")
    assert report("run", "2048", "--input-file", tmp_path / "moves.txt", "--max-ticks", 4)["tick"] == 4
    assert report("run", "2048", "pillar", "--solution")["status"] == "won"
    assert "The pillar: won" in tilewright("run", "2048", "pillar", "--solution", 1).stdout


def test_list_version_and_help():
    assert report("list")["2048"][0] == "classic"
    assert tilewright("--version").stdout.startswith("tilewright 0.")
    assert all(command in tilewright("--help").stdout for command in ("list", "play", "run", "replay", "check"))


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("rnu", "No such command"),
        ("run", "Missing argument"),
        ("run 2048 --seed x", "--seed"),
        ("run 2048 --set width", "KEY=VALUE"),
        ("run 2048 --set width=wide", 'setting "width": "wide" is not a whole number'),
        ("run 2048 --set four_chance=nan", "four_chance"),
        ("run 2048 --input jump", 'unknown action "jump"'),
        ("run 2048 --input left --solution", "only one of"),
        ("run 2048 pillar --solution 2", "has no solution 2"),
        ("run words --words gone.json", "gone.json"),
        ("play 2048 --record .", "it is a folder"),
        ("play 2048 --set theme=gone", '"gone" is not a theme file'),
        ("replay gone.json", "gone.json"),
        ("check gone", "gone: there is no such file"),
    ],
)
def test_bad_usage_gets_one_message_and_status_2(arguments, message):
    assert message in refusal(*arguments.split())


@on_linux
@pytest.mark.parametrize("arguments", [(), ("play", "2048")])
def test_with_no_display_one_message_points_to_run(arguments, home):
    assert "no display" in refusal(*arguments)
    assert "tilewright run" in refusal(*arguments, DISPLAY=":9731")
    assert not home.exists()


def test_a_diverged_replay_exits_with_1_and_names_the_tick(tmp_path):
    path = tmp_path / "replay.json"
    assert report("run", "2048", "--input", "left up down", "--record", path) == report("replay", path, "--headless")
    path.write_text(path.read_text().replace("left up", "left right"))
    result = tilewright("replay", path, "--headless", "--json")
    assert (result.returncode, json.loads(result.stdout)["diverged_at"]) == (1, 2)
    assert "at tick 2" in result.stderr


@pytest.mark.long
@pytest.mark.slow
def test_every_shipped_level_passes_check_and_its_solutions_win():
    verdicts = {Path(verdict["path"]): verdict for verdict in report("check", LEVELS)}
    for path in LEVELS.glob("*/*.json"):
        assert verdicts[path]["solutions"] == len(json.loads(path.read_text("utf-8")).get("solutions", []))


def test_check_goes_through_every_file_and_every_solution(tmp_path):
    files = {
        "a.json": level("4 . 4", goal=8) | {"solutions": ["up", "left", "jump"]},
        "b.json": {"words": {"ghost": {"kind": "noun"}}},
        "c.json": {"game": "2049"},
        "d.json": {"game": "2048", "settings": {"theme": "gone"}},
    }
    for name, content in files.items():
        (tmp_path / name).write_text(json.dumps(content))
    result = tilewright("check", tmp_path, "--json")
    verdicts = json.loads(result.stdout)
    assert result.returncode == 1
    assert [(v["ok"], v["solutions"], len(v["problems"])) for v in verdicts] == [
        (False, 1, 2),
        (True, 0, 0),
        (False, 0, 1),
        (False, 0, 1),
    ]
    assert all(problem.startswith(v["path"]) for v in verdicts for problem in v["problems"])


def test_a_levels_text_cannot_steer_the_terminal(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps({"game": "2048", "title": "\x1b]0;x\x07 世界"}))
    output = tilewright("run", "2048", tmp_path / "a.json", PYTHONIOENCODING="cp1252").stdout
    assert output.startswith("\\x1b]0;x\\x07 \\u4e16\\u754c: playing")


@needs_opengl
def test_a_screenshot_needs_no_display_and_no_system_font(tmp_path):
    (tmp_path / "a.json").write_text(json.dumps(level("32 32 / . .")))
    (tmp_path / "fonts.conf").write_text("<fontconfig/>")
    flags = ["--input", "left", "--screenshot", tmp_path / "a.png"]
    report("run", "2048", tmp_path / "a.json", *flags, FONTCONFIG_FILE=str(tmp_path / "fonts.conf"))
    counts = {color: count for count, color in Image.open(tmp_path / "a.png").getcolors(2**24)}
    assert counts[246, 94, 59] > 20_000, "the 64 tile"
    assert counts[255, 255, 255] > 1_000, "its number"


def test_another_packages_game_is_found_and_a_broken_one_spoils_nothing(tmp_path):
    (tmp_path / "mine.py").write_text("from runner import runner\nGAME = runner()")
    info = tmp_path / "mine-1.dist-info"
    info.mkdir()
    (info / "METADATA").write_text("Name: mine\nVersion: 1")
    (info / "entry_points.txt").write_text("[tilewright.games]\nrunner = mine:GAME\nbroken = gone:GAME")
    found = {"PYTHONPATH": f"{tmp_path}{';' if sys.platform == 'win32' else ':'}{LEVELS.parent / 'tests'}"}
    assert report("run", "runner", "--input", "right*4", **found)["stats"]["x"] == 2
    assert {"2048", "runner"} <= set(report("list", **found))
    assert "gone:GAME cannot be loaded" in refusal("run", "broken", **found)
