from dataclasses import replace

import pytest

from player import Player
from tilewright import Game, InputError, Session
from tilewright.components import GridPos, Outcome, Terrain, Thing
from tilewright.core.errors import InputWarning
from tilewright.events import Travelled
from tilewright.gym import GameEnv
from tilewright.testing import check_game, picture
from tilewright_tools.solving import solve_within


def depth(world):
    return 0 if world.map == "main" else int(world.map)


def climb(world):
    (hero,), here, pressed = world.named("hero"), world.map, world.input.pressed
    if "down" in pressed or "leap" in pressed:
        world.travel(str(depth(world) + 1), [hero], to=(0, 0), size=(3, 2))
    elif "up" in pressed and depth(world):
        world.travel(str(depth(world) - 1) if depth(world) > 1 else "main", [hero], to=(0, 0), size=(3, 2))
    if "leap" in pressed:
        world.drop_map(here)
    if "mark" in pressed:
        world.spawn(GridPos(*world.input.cell), Thing("mark"))


def dig(world):
    if depth(world) and world.seen(Travelled)[0].is_first_visit:
        world.spawn(Terrain.of(3, 2, {(1 + world.random.below(2), 0): "wall"}))
    if depth(world) == 3000:
        world.set(Outcome("won"))


PIT = Game(
    name="pit",
    actions=("down", "up", "leap", "mark"),
    on_cell=("mark",),
    terrain=("wall",),
    size=lambda level, settings: (1, 1),
    start=[lambda world: world.spawn(GridPos(0, 0), Thing("hero"))],
    systems=[climb],
    arrive=[dig],
)


def test_a_made_map_is_filled_once_kept_when_left_and_undone():
    session = Session(PIT)
    session.play("down mark@2,1")
    first = picture(session)
    session.play("down up")
    assert (picture(session), session.report()["map"], first.endswith(". . mark")) == (first, "1", True)
    session.play("undo*4")
    assert (session.hash, session.world.width) == (Session(PIT).hash, 1)


def test_dropped_maps_take_no_room():
    dropping, keeping = Session(PIT), Session(PIT)
    dropping.play("leap*50")
    keeping.play("down*50")
    assert (dropping.world.population, keeping.world.population) == (3, 53)


def test_a_cell_off_a_made_map_and_a_wrong_size_are_refused():
    with pytest.raises(InputError, match="from 0,0 to 2,1"):
        Session(PIT).play("down mark@3,0")
    with pytest.raises(InputError, match="each from 1 to 4096"):
        Session(PIT).world.travel("vast", size=(5000, 1))
    with pytest.raises(InputError, match="or give a size"):
        Session(PIT).world.travel("nowhere")


def test_saves_replays_the_window_and_the_solver_follow_made_maps():
    check_game(PIT, seeds=[1], ticks=80)
    assert Player.playing(PIT).keys("down").click_cell(2, 1).session.script == "down mark@2,1"
    shallow = replace(PIT, arrive=[dig, lambda world: world.set(Outcome("won" if depth(world) == 3 else "playing"))])
    assert solve_within(Session(shallow), 10, shortest=True)[0].script.count("mark") == 0


def test_an_agent_sees_all_of_a_made_map_if_the_game_says_how_large_it_gets():
    env = GameEnv(replace(PIT, largest_map=(3, 2)))
    env.reset(seed=0)
    assert env.step(0)[0]["board"][env.planes.index("wall")].sum() == 1
    env = GameEnv(PIT)
    env.reset(seed=0)
    with pytest.warns(InputWarning, match="largest_map"):
        assert env.step(0)[0] in env.observation_space
