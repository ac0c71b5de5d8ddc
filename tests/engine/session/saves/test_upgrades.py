"""A player saves with one version of a game, and loads with the next."""

import json
import sys
import types

import pytest

from player import Player
from tilewright import InputError, Session, TilewrightError
from tilewright.core.state import KINDS
from tilewright.session.playback import Playback
from tilewright.testing import check_game

FIRST = """
from dataclasses import dataclass
import msgspec
from tilewright import *
from tilewright.components import *
from tilewright.crowds import Crowd, column

@dataclass(frozen=True)
class Settings:
    pay: int = 1
    travels: bool = False

class Hero(Component):
    hp: int
    gold: int = 0
    armour: int = 5

class Buff(Component):
    turns: int = 3

class Weather(Component):
    wind: int = 2

class Sparks(Crowd):
    heat: object = column(int)

def start(world):
    world.spawn(GridPos(2, 2), Thing("hero"), Hero(10, 0, 5), Buff(2))
    world.set(Sparks())
    world[Sparks].add(x=[0, 1], heat=[0, 7])

def work(world):
    for thing, hero in world.each(Hero):
        world.put(thing, msgspec.structs.replace(hero, gold=hero.gold + world.settings.pay))
    world.set(Score(world[Score].points + world[Weather].wind))
    if "leave" in world.input.pressed and world.settings.travels:
        world.travel("away" if world.map == "main" else "main")

UPGRADES = []
GAME = Game(name="quest", actions=("work", "leave"), settings=Settings, size=lambda *_: (3, 3), start=[start],
            systems=[work], upgrades=UPGRADES)
"""
TWO_MAPS = {"game": "quest", "settings": {"travels": True}, "maps": {"away": {"map": ["..."]}}}
RENAME = """
def rename(name, fields):
    if name == "quest.Hero":
        fields["coins"] = fields.pop("gold")
    return fields
UPGRADES = [rename]
"""


@pytest.fixture
def version(monkeypatch):
    """Loads the game's source with these replacements, as a new process would."""

    def load(*changes):
        source = FIRST
        for old, new in changes:
            assert old in source
            source = source.replace(old, new)
        for name in [name for name in KINDS if name.startswith("quest.")]:
            del KINDS[name]
        module = types.ModuleType("quest")
        monkeypatch.setitem(sys.modules, "quest", module)
        exec(source, vars(module))
        return module

    return load


@pytest.fixture
def save(version, tmp_path):
    session = Session(version().GAME)
    session.play("work*3")
    session.save(tmp_path / "save.json")
    return tmp_path / "save.json"


def hero(session, module):
    ((_, found),) = session.world.each(module.Hero)
    return found


def test_a_changed_default_changes_no_saved_value_now_or_after_undo(version, save):
    new = version(
        ("armour: int = 5", "armour: int = 1"), ("wind: int = 2", "wind: int = 9"), ("pay: int = 1", "pay: int = 4")
    )
    session = Session.load(save, new.GAME)
    assert (hero(session, new).armour, session.world[new.Weather].wind, session.world.settings.pay) == (5, 2, 1)
    session.save(save)
    session = Session.load(save, new.GAME)
    session.play("undo*3 work")
    assert (hero(session, new), session.score) == (new.Hero(10, 1, 5), 2)


def test_a_restart_begins_with_todays_defaults_and_size(version, save):
    new = version(("pay: int = 1", "pay: int = 4"), ("(3, 3)", "(5, 4)"))
    session = Session.load(save, new.GAME)
    session.play("restart")
    assert session.hash == Session(new.GAME).hash


@pytest.mark.parametrize("size", ["(5, 4)", "(2, 2)"])
def test_an_added_field_and_a_resized_board_need_no_code(version, save, size):
    new = version(("armour: int = 5", "armour: int = 5\n    mana: int = 8"), ("(3, 3)", size))
    session = Session.load(save, new.GAME)
    assert (hero(session, new), session.world.width, session.world.height) == (new.Hero(10, 3, 5, 8), 3, 3)


@pytest.mark.parametrize(
    ("change", "named"),
    [
        (("gold", "coins"), r'"quest.Hero": it has no field "gold"'),
        (("hp: int", "hp: str"), r'"quest.Hero": field "hp"'),
        (("hp: int", "hp: int\n    name: str"), r'"quest.Hero": .*name'),
        (("Buff", "Bonus"), r'"quest.Buff": the game has no such component'),
        (("wind", "gale"), r'"quest.Weather": it has no field "wind"'),
        (("heat", "warmth"), r'"quest.Sparks": it has no field "heat"'),
    ],
)
def test_what_needs_an_upgrade_is_named(version, save, change, named):
    with pytest.raises(InputError, match=rf"save\.json: component {named}.*Game\.upgrades"):
        Session.load(save, version(change).GAME)


def test_an_upgrade_runs_once_on_every_component_the_undo_history_included(version, save):
    new = version(("gold", "coins"), ("UPGRADES = []", RENAME))
    Session.load(save, new.GAME).save(save)
    session = Session.load(save, new.GAME)
    assert hero(session, new).coins == 3
    session.play("undo*2")
    assert hero(session, new).coins == 1


def test_only_the_later_upgrades_run_and_in_order(version, save):
    def upgrades(*sums):
        functions = (f'lambda name, f: f | {{"hp": {text}}} if name == "quest.Hero" else f' for text in sums)
        return version(("UPGRADES = []", f"UPGRADES = [{', '.join(functions)}]"))

    Session.load(save, upgrades("f['hp'] + 1").GAME).save(save)
    new = upgrades("f['hp'] + 1", "f['hp'] * 2", "f['hp'] + f['armour']")
    assert hero(Session.load(save, new.GAME), new).hp == (10 + 1) * 2 + 5
    with pytest.raises(InputError, match="saved by a later version of quest"):
        Session.load(save, version().GAME)


def test_an_upgrade_may_drop_a_component_or_rename_a_crowds_column(version, save):
    upgrade = """
def tidy(name, fields):
    if name == "quest.Sparks":
        fields["warmth"] = fields.pop("heat")
    return None if name == "quest.Buff" else fields
UPGRADES = [tidy]
"""
    new = version(("Buff", "Bonus"), ("heat", "warmth"), ("UPGRADES = []", upgrade))
    world = Session.load(save, new.GAME).world
    assert (world.each(new.Bonus), world[new.Sparks].warmth.tolist()) == ([], [0, 7])


def test_the_things_on_a_map_that_was_left_are_upgraded_too(version, tmp_path):
    session = Session(version().GAME, TWO_MAPS)
    session.play("work leave")
    session.save(tmp_path / "save.json")
    new = version(("gold", "coins"), ("armour: int = 5", "armour: int = 1"), ("UPGRADES = []", RENAME))
    session = Session.load(tmp_path / "save.json", new.GAME)
    session.play("leave")
    assert hero(session, new) == new.Hero(10, 2, 5)


def test_an_upgrade_that_fails_is_named(version, save):
    with pytest.raises(InputError, match=r"component .*: upgrade 1 failed with KeyError: 'silver'"):
        Session.load(save, version(("UPGRADES = []", "UPGRADES = [lambda name, fields: fields['silver']]")).GAME)


def test_a_players_save_is_left_alone_until_the_upgrade_comes(version, home):
    player = Player.playing(version().GAME)
    player.screen.tap("work")
    player.shell.quit()
    (path,) = home.glob("saves/quest/*")
    before = path.read_bytes()
    player = Player.playing(version(("gold", "coins")).GAME)
    assert player.reads('"gold"')
    assert not player.reads("damaged")
    player.shell.quit()
    assert path.read_bytes() == before
    new = version(("gold", "coins"), ("UPGRADES = []", RENAME))
    assert hero(Player.playing(new.GAME).session, new).coins == 1


def test_check_game_tries_a_folder_of_old_saves(version, save):
    with pytest.raises(AssertionError, match=r'save\.json: .*no field "gold"'):
        check_game(version(("gold", "coins")).GAME, seeds=[], saves=save.parent)
    check_game(version(("gold", "coins"), ("UPGRADES = []", RENAME)).GAME, seeds=[], saves=save.parent)
    with pytest.raises(AssertionError, match="holds no save of quest"):
        check_game(version().GAME, seeds=[], saves=save.parent / "elsewhere")


@pytest.mark.parametrize(
    "changes",
    [
        [("+ world[Weather].wind", "+ 2 * world[Weather].wind")],
        [("(3, 3)", "(4, 4)")],
        [('"work"', '"toil"')],
        [("gold", "coins"), ("UPGRADES = []", RENAME)],
    ],
)
def test_after_a_patch_the_replay_plays_what_the_player_saw(version, save, changes):
    game = version(*changes).GAME
    session, action = Session.load(save, game), game.actions[0]
    session.play(f"{action}*2 undo*4 {action}")
    session.record(save.with_name("replay.json"))
    playback = Playback(save.with_name("replay.json"), game)
    playback.run()
    assert (playback.diverged_at, playback.session.report()) == (None, session.report())
    while playback.seek(0):
        pass
    assert playback.session.tick == playback.first_tick


def test_with_the_same_rules_a_resumed_games_replay_begins_at_the_start(version, save):
    Session.load(save, version().GAME).record(save.with_name("replay.json"))
    file = json.loads(save.with_name("replay.json").read_text())
    assert (file["inputs"], "start" in file) == ("work*3", False)


@pytest.mark.parametrize("value", ["5 / 2", '"5"', "None", 'float("nan")', "object()"])
def test_a_value_that_could_not_be_loaded_is_named_and_never_written(version, save, value):
    before = save.read_bytes()
    game = version(("hero.gold + world.settings.pay", value)).GAME
    session = Session(game)
    session.play("work")
    with pytest.raises(TilewrightError, match=r"Hero\.gold holds"):
        session.save(save)
    assert save.read_bytes() == before
    with pytest.raises((AssertionError, TilewrightError), match=r"Hero\.gold holds"):
        check_game(game)


def test_in_a_window_such_a_value_is_a_notice_and_the_last_good_save_stays(version, home):
    new = version(("hero.gold + world.settings.pay", "hero.gold + (0.5 if hero.gold else 1)"))
    player = Player.playing(new.GAME)
    for _ in range(2):
        player.screen.tap("work")
        player.frames(40)
    assert player.reads("Hero.gold holds 1.5")
    player.shell.quit()
    assert hero(Player.playing(new.GAME).session, new).gold == 1


def test_a_whole_number_with_a_point_is_no_wrong_value(version, save):
    new = version(("hero.gold + world.settings.pay", "4 / 2"))
    session = Session(new.GAME)
    session.play("work")
    session.save(save)
    assert Session.load(save, new.GAME).hash == session.hash


def test_check_game_finds_a_list_that_is_changed_in_place(version):
    changes = ("turns: int = 3", "turns: list[int]"), ("Buff(2)", "Buff([])")
    growing = ("    world.set(Score", "    for _, buff in world.each(Buff): buff.turns.append(1)\n    world.set(Score")
    with pytest.raises(AssertionError, match="Buff was changed in place"):
        check_game(version(*changes, growing).GAME)


@pytest.mark.parametrize(
    ("mistake", "said"),
    [
        ("world.get(1, Health)", r'thing 1 \("hero"\) has no Health'),
        ("world.place(99)", "no thing 99"),
        ("world[Hero]", "the board has no Hero"),
        ("world.spawn(GridPos(0, 0), Buff)", r"Buff is a class.*Buff\(\.\.\.\)"),
    ],
)
def test_a_systems_mistake_names_the_component(version, mistake, said):
    session = Session(version(("    world.set(Score", f"    {mistake}\n    world.set(Score")).GAME)
    with pytest.raises(TilewrightError, match=said):
        session.play("work")


def test_a_crowds_column_with_a_zero_in_it_is_saved_and_hashed(version, save):
    old = version()
    session = Session.load(save, old.GAME)
    assert session.world[old.Sparks].heat.tolist() == [0, 7]
    before = session.hash
    session.world[old.Sparks].heat[1] = 8
    assert session.hash != before
