import importlib
import inspect
import json
import re
import shlex
from pathlib import Path

import pytest
from PIL import Image, ImageChops, ImageStat

from terminal import needs_opengl, needs_pettingzoo, python, report, tilewright
from tilewright import Component, Session, components, systems
from tilewright.core.settings import fields_of
from tilewright.session.catalog import find_game, game_names, level_paths
from tilewright_tools import schemas, word_reference
from tilewright_tools.art.recipe_pictures import follow
from tilewright_tools.checker import check_paths

MODULES = ["", ".components", ".events", ".systems", ".view", ".words", ".testing", ".gym", ".grid", ".crowds"]
ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"```{language}\n(.*?)```", page.read_text("utf-8"), re.DOTALL)


def named_in(page):
    return {word for code in re.findall("`([^`\n]+)`", page.read_text("utf-8")) for word in re.findall(r"[\w-]+", code)}


def with_its_needs(page):
    uses_pettingzoo = "parallel_env" in "".join(blocks(page, "python"))
    return pytest.param(page, id=page.name, marks=[needs_pettingzoo] if uses_pettingzoo else [])


@pytest.mark.parametrize("page", [with_its_needs(page) for page in PAGES if blocks(page, "python")])
def test_the_python_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    result = python("-c", "\n".join(blocks(page, "python")))
    assert result.returncode == 0, result.stderr


def test_the_word_reference_is_made_from_the_pack():
    assert (ROOT / "docs" / "word-reference.md").read_text("utf-8") == word_reference.page()


@pytest.mark.slow
def test_every_name_in_the_reference_has_a_description(tmp_path):
    pytest.importorskip("mkdocs", reason='needs the extra "docs"')
    built = python("-m", "mkdocs", "build", "--strict", "-f", ROOT / "mkdocs.yml", "-d", tmp_path)
    assert built.returncode == 0, built.stderr
    html = "".join(page.read_text("utf-8") for page in (tmp_path / "reference").glob("*.html"))
    described = set(re.findall(r'<h\d id="(tilewright[\w.]+)"', html))
    for module in MODULES:
        for name in importlib.import_module(f"tilewright{module}").__all__:
            assert f"tilewright{module}.{name}" in described  # mkdocstrings leaves out what has no docstring
    assert "tilewright.components.GridPos.x" in described


@needs_opengl
def test_the_key_names_are_those_that_the_window_gives():
    section = (ROOT / "docs" / "looks.md").read_text("utf-8").partition("## Key names")[2]
    listed = set(re.findall(r"`([a-z0-9_]+)`", section))
    check = "assert all(Keyboard().name(symbol_of(name)) == name for name in sys.argv[1:])"
    quiet = "import sys, pyglet; pyglet.options.headless, pyglet.options.shadow_window = True, False"
    result = python("-c", f"{quiet}\nfrom tilewright.backend.desktop.keyboard import *\n{check}", *listed)
    assert (len(listed) > 40, result.stderr) == (True, "")


def test_the_schemas_are_made_from_the_types_and_tell_good_from_bad():
    from jsonschema import Draft202012Validator

    made = schemas.schemas()
    assert {path.name: path.read_text("utf-8") for path in (ROOT / "docs" / "schemas").iterdir()} == made
    level, pack, story = (Draft202012Validator(json.loads(text)) for text in made.values())
    pack.validate(json.loads((ROOT / "engine/tilewright/plugins/words/language/standard.json").read_text("utf-8")))
    story.validate(json.loads(find_game("pig").story.read_text("utf-8")))
    for path in ROOT.glob("levels/*/*.json"):
        level.validate(json.loads(path.read_text("utf-8")))
    for bad in ({"mpa": []}, {"settings": {"width": 99}}, {"settings": {"widht": 5}}, {"legend": {"a": 1}}):
        assert not level.is_valid({"game": "2048", **bad})
    reaction = {"on": "tick", "do": [{"effect": "score", "amuont": 1}]}
    assert not pack.is_valid({"words": {"x": {"kind": "property", "reactions": [reaction]}}})


def test_the_example_levels_are_won_by_their_solutions():
    levels = [json.loads(text) for page in PAGES for text in blocks(page, "json") if '"solutions": [' in text]
    assert levels
    for level in levels:
        session = Session(level["game"], level)
        session.play(level["solutions"][0])
        assert session.status == "won"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target in re.findall(r"\]\(([^):#]+)[)#]", page.read_text("utf-8")):
        assert (page.parent / target).exists()


@pytest.mark.parametrize("module", MODULES)
def test_the_manual_names_all_that_is_exported(module):
    exported = set(importlib.import_module(f"tilewright{module}").__all__)
    pages = [page for page in PAGES if page.parent.name != "reference"]
    assert exported - {name for page in pages for name in named_in(page)} == set()


def test_each_system_has_a_page_that_the_api_page_links_to():
    api = (ROOT / "docs" / "api.md").read_text("utf-8")
    for name in systems.__all__:
        one = getattr(systems, name)
        parameters = inspect.signature(one).parameters if inspect.isfunction(one) else {}
        if [*parameters] == ["world"] and inspect.signature(one).return_annotation is None:
            assert re.search(rf"\]\(systems/.*`{name}`", api), name


@needs_opengl
@pytest.mark.slow
def test_the_tutorial_works_as_it_is_written(tmp_path, monkeypatch):
    page = ROOT / "docs" / "tutorial.md"
    monkeypatch.chdir(tmp_path)
    steps = blocks(page, "python")
    for done in range(1, len(steps) + 1):
        Path("snake.py").write_text("\n\n".join(steps[:done]))
        assert report("run", "snake.py", "--input", "wait*40", "--screenshot", "snake.png")["things"]
    Path("test_snake.py").write_text(*blocks(page, 'python title="test_snake.py"'))
    assert "3 passed" in python("-m", "pytest").stdout
    for line in blocks(page, "sh")[-1].splitlines():
        assert tilewright(*shlex.split(line)[1:]).returncode == 0
    assert Image.open("snake.gif").n_frames > 10


@needs_opengl
@pytest.mark.slow
def test_the_recipes_work_as_they_are_written_and_give_their_pictures(tmp_path, capfd):
    follow(ROOT / "docs" / "recipes.md", tmp_path)
    assert capfd.readouterr().err == ""
    for kept in (ROOT / "docs" / "pictures" / "recipes").iterdir():
        difference = ImageChops.difference(*(Image.open(path).convert("L") for path in (kept, tmp_path / kept.name)))
        assert ImageStat.Stat(difference).mean[0] < 1, kept.name


@pytest.mark.parametrize("name", game_names())
def test_a_games_page_names_its_settings_and_actions(name):
    game = find_game(name)
    assert level_paths(game)
    assert {*fields_of(game.settings), *game.actions} - named_in(ROOT / "docs" / f"{name}.md") == set()


def test_the_page_of_components_has_a_row_for_each():
    rows = re.findall(r"^\| \[`(\w+)`\]\(([^)]+)\)", (ROOT / "docs" / "components.md").read_text("utf-8"), re.MULTILINE)
    public = {name: getattr(module, name) for module in (components, systems) for name in module.__all__}
    kinds = {name: one for name, one in public.items() if inspect.isclass(one) and issubclass(one, Component)}
    assert dict(rows) == {name: f"../engine/{kind.__module__.replace('.', '/')}.py" for name, kind in kinds.items()}


def test_the_walkthroughs_level_is_won_by_its_solution_and_gets_no_note():
    (verdict,) = check_paths([ROOT / "docs" / "examples" / "the-gap.tmx"])
    assert (verdict.solutions, verdict.problems, verdict.notes) == (1, [], [])
