import copy
import json
from dataclasses import replace

import pytest

from player import Player
from terminal import report
from tilewright import Component, InputError, Session, World
from tilewright.app.start import editor
from tilewright.components import Thing
from tilewright.testing import check_game, picture
from tilewright_tools.solving import solve_within
from toys import CELLAR, HOUSE, ROOMS, TOUR, Bag


def played(script, level=HOUSE):
    session = Session(ROOMS, level)
    session.play(script)
    return session


def bag(session):
    world = session.world
    return [world.name(world.resolve(ref)) for _, held in world.each(Bag) for ref in held.items]


def test_a_ref_follows_its_thing_and_is_none_once_that_is_gone():
    world = World(1, 1)
    one, other = world.spawn(Thing("a")), world.spawn(Thing("b"))
    ref = world.ref(other)
    assert (world.ref(other), world.resolve(ref), world.ref(one) != ref) == (ref, other, True)
    world.destroy(other)
    world.ref(world.spawn(Thing("c")))
    assert world.resolve(ref) is None


def test_a_ref_hashes_alike_however_it_came_about():
    assert played("right*2 down").hash == played("right*2 down undo undo right down").hash


class Target(Component):
    thing: int


def test_check_game_catches_a_stored_id():
    game = replace(ROOMS, start=[lambda world: world.set(Target(world.named("hero")[0]))])
    with pytest.raises(AssertionError, match=r"world\.ref"):
        check_game(game, HOUSE, seeds=[0], ticks=5)


def test_each_map_has_its_own_size_and_things_and_is_kept_as_it_stands():
    session = played("right*2")
    assert (session.report()["map"], picture(session)) == ("cellar", "hero # / gem # / door #")
    session.play("down*2")
    assert (session.report()["map"], picture(session), bag(session)) == ("main", "hero altar door rock", ["gem"])
    assert played(TOUR).status == "won"


def test_undo_goes_back_through_a_door():
    session = played("right*2 down*2 undo")
    assert (session.world.map, session.world.height, bag(session)) == ("cellar", 3, ["gem"])
    session.play("undo*3")
    assert session.hash == played("").hash


def test_a_save_and_a_copy_hold_every_map_and_need_no_file(tmp_path):
    (tmp_path / "cellar.json").write_text(json.dumps(CELLAR))
    (tmp_path / "house.json").write_text(json.dumps(HOUSE | {"maps": {"cellar": "cellar.json"}}))
    session = played("right*2 down", tmp_path / "house.json")
    session.save(tmp_path / "save.json")
    (tmp_path / "cellar.json").unlink()
    for other in (Session.load(tmp_path / "save.json", ROOMS), copy.deepcopy(session)):
        other.play("down right")
        assert (other.status, other.hash) == ("won", played(TOUR).hash)
        other.play("undo*5")
        assert other.hash == played("").hash


def test_a_tiled_map_names_further_maps_and_may_be_one(tmp_path):
    (tmp_path / "cellar.tmx").write_text(
        """<map orientation="orthogonal" width="1" height="3" tilewidth="8" tileheight="8"><objectgroup>
        <object type="gem" x="4" y="12"/><object type="door" x="4" y="20"/></objectgroup></map>"""
    )
    (tmp_path / "house.tmx").write_text(
        """<map orientation="orthogonal" width="3" height="1" tilewidth="8" tileheight="8">
        <properties><property name="maps" value='{"cellar": "cellar.tmx"}'/></properties><objectgroup>
        <object type="hero" x="4" y="4"/><object type="altar" x="12" y="4"/>
        <object type="door" x="20" y="4"><properties><property name="to" value="cellar"/></properties></object>
        </objectgroup></map>"""
    )
    assert played(TOUR, tmp_path / "house.tmx").status == "won"


def test_the_solver_and_random_play_go_through_doors():
    assert played(solve_within(played(""), 20)[0].script).status == "won"
    check_game(ROOMS, HOUSE, seeds=[0], ticks=150)


def test_the_window_follows_to_the_other_map_and_back():
    player = Player.playing(ROOMS, HOUSE)
    assert (player.keys("right right").reads("gem"), player.reads("altar")) == (True, False)
    assert (player.keys("u").reads("gem"), player.reads("altar")) == (False, True)


@pytest.mark.parametrize(
    ("maps", "said"),
    [
        ({"cellar": "nowhere.json"}, "nowhere.json: cannot be read"),
        ({"cellar": {"map": ["q"]}}, 'map "cellar".*row 1, column 1'),
        ({"cellar": {"map": [["ghost"]]}}, 'map "cellar".*no thing "ghost"'),
        ({"cellar": {"map": []}}, "has no rows"),
        ({"main": CELLAR}, "the level's own map"),
    ],
)
def test_a_fault_in_a_further_map_is_found_at_the_start(maps, said):
    with pytest.raises(InputError, match=said):
        Session(ROOMS, HOUSE | {"maps": maps})


def test_a_journey_to_no_map_names_those_that_there_are():
    with pytest.raises(InputError, match=r'no map "cellar".*celar'):
        played("right*2", HOUSE | {"maps": {"celar": CELLAR}})


def test_the_editor_keeps_a_levels_further_maps(tmp_path):
    level = {"game": "words", "map": [["rock", None]], "maps": {"cave": {"map": [["flag"]]}, "far": "far.json"}}
    (tmp_path / "far.json").write_text('{"map": [["wall"]]}')
    path = tmp_path / "a.json"
    path.write_text(json.dumps(level))
    Player(editor(path)).keys("right space s").frames(2)
    saved = json.loads(path.read_text())
    assert (saved["maps"], saved["map"] != level["map"]) == (level["maps"], True)
    assert [one["ok"] for one in report("check", tmp_path)] == [True]
