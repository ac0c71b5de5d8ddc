import json
import os
import sys

import pytest

from maps import layer, tmx
from terminal import needs_opengl, refusal, report
from tilewright import Session
from tilewright_tools import scaffold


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
    before = (target := tmp_path / command.split()[-1]).read_bytes()
    assert "is an input of this command" in refusal(*command.split())
    assert target.read_bytes() == before


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux allows such a name")
def test_a_file_name_that_is_not_utf_8_can_be_recorded(tmp_path):
    (level := tmp_path / os.fsdecode(b"caf\xe9.json")).write_text(json.dumps({"game": "2048"}))
    played = report("run", "2048", level, "--input", "left", "--record", replay := level.with_suffix(".replay"))
    assert report("replay", replay, "--headless") == played


@pytest.mark.parametrize(("system", "line"), [("win32", 'cd "my game"'), ("darwin", "cd 'my game'")])
def test_a_folder_is_quoted_as_the_systems_shell_wants_it(monkeypatch, system, line):
    monkeypatch.setattr(scaffold.sys, "platform", system)
    assert f"cd {scaffold._quoted('my game')}" == line
