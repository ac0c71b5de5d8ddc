import json
import os
import sys
import tomllib
from types import SimpleNamespace

import pytest

from maps import layer, tmx
from terminal import needs_opengl, refusal, report
from tilewright import Session
from tilewright_tools import engine_source, scaffold


@needs_opengl
@pytest.mark.parametrize(
    "command",
    [
        "run words m.json --record m.json",
        "run words m.json --record sub/../m.json",
        "run words m.json --screenshot m.json",
        "run words --words p.json --record p.json",
        "run words --input-file s.txt --record s.txt",
        "run words map.tmx --record set.tsx",
        "run words map.tmx --screenshot set.png",
        "run words map.tmx --record set.png",
        "run g.py --record g.py",
        "play words m.json --record m.json",
        "render m.json -o m.json",
        "render map.tmx -o set.png",
        "replay r.json --gif r.json",
    ],
)
def test_no_output_replaces_an_input(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    tmx(tmp_path, layer("1,0,2"))
    (tmp_path / "sub").mkdir()
    game = "from dataclasses import replace\nfrom tilewright_games.words import WORDS\nGAME = replace(WORDS)"
    files = {"m.json": '{"game": "words", "map": [["rock"]]}', "p.json": '{"words": {}}', "s.txt": "up", "g.py": game}
    for name, text in files.items():
        (tmp_path / name).write_text(text)
    Session("2048").record("r.json")
    target = tmp_path / command.split()[-1]
    before = target.read_bytes()
    assert "is an input of this command" in refusal(*command.split())
    assert target.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_file_name_that_is_not_utf_8_can_be_recorded(tmp_path):
    level = tmp_path / os.fsdecode(b"caf\xe9.json")
    level.write_text(json.dumps({"game": "2048"}))
    replay = level.with_suffix(".replay")
    played = report("run", "2048", level, "--input", "left", "--record", replay)
    assert report("replay", replay, "--headless") == played


@pytest.mark.parametrize(("system", "line"), [("win32", 'cd "my game"'), ("darwin", "cd 'my game'")])
def test_a_folder_is_quoted_as_the_systems_shell_wants_it(monkeypatch, system, line):
    monkeypatch.setattr(scaffold.sys, "platform", system)
    assert f"cd {scaffold._quoted('my game')}" == line


@needs_opengl
@pytest.mark.parametrize(
    "command",
    [
        "run 2048 --record other.json",
        "run 2048 --record save.json",
        "run 2048 --screenshot map.tmx",
        "render map.tmx -o other.json",
    ],
)
def test_nor_does_it_replace_an_unrelated_level_or_a_save(tmp_path, monkeypatch, command):
    monkeypatch.chdir(tmp_path)
    tmx(tmp_path, layer("1,0,2"))
    (tmp_path / "other.json").write_text('// unfinished\n{"game": "words", "map": [', "utf-16")
    Session("2048").save("save.json")
    target = tmp_path / command.split()[-1]
    before = target.read_bytes()
    assert "is left as it is" in refusal(*command.split())
    assert target.read_bytes() == before


def test_a_replay_replaces_an_earlier_replay(tmp_path):
    Session("tetris").record(path := tmp_path / "r.json")
    played = report("run", "2048", "--input", "left", "--record", path)
    assert report("replay", path, "--headless") == played


def test_a_new_project_names_the_place_that_this_engine_came_from(tmp_path, monkeypatch):
    def dependencies(name):
        scaffold.write_project(tmp_path / name, "mines")
        return tomllib.loads((tmp_path / name / "pyproject.toml").read_text("utf-8"))["project"]["dependencies"]

    assert dependencies("here")[0].startswith("tilewright @ file:")
    noted = {"url": "https://example.org/engine.git", "vcs_info": {"vcs": "git", "commit_id": "abc"}}
    monkeypatch.setattr(engine_source, "_checkout", lambda: None)
    monkeypatch.setattr(engine_source, "_installed", lambda: SimpleNamespace(read_text=lambda _: json.dumps(noted)))
    assert dependencies("there") == ["tilewright @ git+https://example.org/engine.git@abc"]
