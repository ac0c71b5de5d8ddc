"""The manual's plug-in, which knows only public names, gets the engine's services."""

import json
import re
from dataclasses import dataclass, replace
from pathlib import Path

import pytest
from PIL import Image

from player import Player
from tilewright import Game, InputError, Plugin, Session, needs_settings, settle, when
from tilewright.app import start
from tilewright.app.sharing.bundles import level_code
from tilewright.events import Moved
from tilewright.session.catalog import register_game
from tilewright.session.setup import Setup
from tilewright.systems import merge, read_input, slide
from tilewright.testing import check_game

PAGE = Path(__file__).parents[3] / "docs" / "plugins.md"


@pytest.fixture(scope="module")
def example():
    names = {"__name__": __name__}
    exec("\n".join(re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.DOTALL)), names)
    return names


@pytest.fixture
def breeze(example, monkeypatch):
    monkeypatch.setattr("tilewright.session.catalog._in_process", {})
    register_game(example["BREEZE"])
    return example["BREEZE"]


def level(**keys):
    return {"game": "breeze", "plugins": {"wind": keys}, "legend": {"f": "feather"}, "map": ["f......"]}


def feather_x(session):
    return session.report()["things"][0]["x"]


def test_a_save_and_a_code_keep_a_plug_ins_keys(breeze, tmp_path):
    session = Session(breeze, level(strength=3))
    session.play("puff")
    session.save(tmp_path / "save.json")
    loaded, shared = Session.load(tmp_path / "save.json"), Session(breeze, level_code(session.setup))
    loaded.play("puff")
    shared.play("puff")
    assert (feather_x(loaded), feather_x(shared)) == (6, 3)
    check_game(breeze, level(strength=3))


def test_the_hash_covers_a_plug_ins_keys(breeze):
    usual, spelt_out, strong = (Session(breeze, level(**keys)).hash for keys in ({}, {"strength": 1}, {"strength": 2}))
    assert usual == spelt_out != strong


@pytest.mark.parametrize(
    ("plugins", "message"),
    [
        ({"wind": {"strength": 10}}, "plugins: wind: .*strength"),
        ({"wind": {"strenght": 1}}, 'plugins: wind: .*did you mean "strength"'),
        ({"wnid": {}}, 'breeze has no "wnid"; did you mean "wind"'),
    ],
)
def test_a_wrong_key_is_named(breeze, plugins, message):
    with pytest.raises(InputError, match=message):
        Session(breeze, level() | {"plugins": plugins})


def test_a_plug_in_draws_its_things_in_play_and_in_the_editor(breeze, example, tmp_path, monkeypatch):
    drawn = []
    monkeypatch.setattr(example["FeatherArt"], "draw_thing", lambda self, canvas, box, thing: drawn.append(thing.name))
    Player(start.player(Setup.of(breeze, level()))).frames(30).draw()
    assert "feather" in drawn
    drawn.clear()
    (tmp_path / "calm.json").write_text(json.dumps(level() | {"map": ["..."]}))
    Player(start.editor(tmp_path / "calm.json")).frames(30).draw()
    assert "feather" in drawn, "the palette offers it"


def test_a_picture_that_a_key_names_travels_in_a_code(breeze, tmp_path):
    @dataclass(frozen=True)
    class Keys:
        flag: str = ""

    class Banner(Plugin):
        name, level_keys, picture_keys = "banner", Keys, ("flag",)

    game = replace(breeze, name="parade", plugins=[Banner], systems=[])
    register_game(game)
    Image.new("RGB", (3, 2), "red").save(tmp_path / "flag.png")
    document = {"game": "parade", "plugins": {"banner": {"flag": "flag.png"}}, "map": ["."]}
    (tmp_path / "one.json").write_text(json.dumps(document))
    code = level_code(Setup.of(game, tmp_path / "one.json"))
    (tmp_path / "flag.png").unlink()
    assert Image.open(Setup.of(game, code).plugins[0].picture("flag")).size == (3, 2)


def test_a_game_that_lacks_a_setting_of_a_shipped_system_is_refused_when_it_is_made():
    with pytest.raises(ValueError, match=r"the system (slide|merge) reads"):
        Game(name="bare", actions=("left",), systems=[read_input, slide, merge])


@pytest.mark.parametrize("wrapped", [lambda system: system, settle, lambda system: when(Moved, system)])
def test_an_authors_system_can_declare_its_settings(wrapped):
    @needs_settings("wind")
    def blow(world):
        pass

    @dataclass(frozen=True)
    class Settings:
        wind: int = 1

    with pytest.raises(ValueError, match='the system blow reads "wind"'):
        Game(name="calm", actions=("puff",), systems=[wrapped(blow)])
    assert Game(name="windy", actions=("puff",), systems=[wrapped(blow)], settings=Settings).settings is Settings
