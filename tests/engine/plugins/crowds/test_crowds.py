import copy
import pickle
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

from terminal import needs_opengl
from tilewright import Game, Session, Ticks, World
from tilewright.components import Thing
from tilewright.crowds import Column, Crowd, column, directions, uniform
from tilewright.gym import GameEnv
from tilewright.systems import box_of
from tilewright.testing import board, check_game, level
from tilewright.view import BoardLook, Sheet
from tilewright_tools.stills import screenshot


class Sparks(Crowd):
    age: Column = column(int)


def spray(world):
    sparks = world[Sparks]
    if "fire" in world.input.held:
        dx, dy = directions(uniform(world, 50))
        sparks.add(x=1, y=1, dx=6 * dx, dy=6 * dy)
    sparks.move()
    sparks.age += 1
    sparks.remove(sparks.outside(world) | sparks.in_terrain(world))


SPRAY = Game(
    name="spray",
    actions=("fire",),
    clock=Ticks(),
    terrain=["wall"],
    things={"rock": lambda placed: [Thing("rock")]},
    start=[lambda world: world.set(Sparks())],
    systems=[spray],
)
ROOM = ". . . # / . . rock # / . rock . ."


def test_members_are_added_changed_and_removed_in_bulk_and_columns_keep_their_types():
    crowd = Sparks()
    crowd.add(x=[1, 2, 3], dx=60, age=7)
    crowd.add(y=5)
    crowd.move()
    crowd.y = crowd.x / 2.0
    crowd.remove(crowd.x == 3)
    crowd.remove([])
    assert (crowd.x.tolist(), crowd.y.tolist(), crowd.age.tolist()) == ([2, 4, 0], [1, 2, 0], [7, 7, 0])
    assert (crowd.y.dtype, crowd.age.dtype, len(crowd)) == (np.float32, np.int32, 3)
    with pytest.raises(TypeError, match="no column 'agee'"):
        crowd.add(agee=1)
    with pytest.raises(ValueError, match="broadcast"):
        crowd.x = [1, 2]


@given(st.lists(st.tuples(st.integers(-24, 72), st.integers(-24, 56)), max_size=40), st.sampled_from([0, 0.25]))
def test_bulk_collisions_agree_with_one_at_a_time(sixteenths, radius):
    world, points = board(SPRAY, ROOM), [(x / 16 + 0.5, y / 16 + 0.5) for x, y in sixteenths]
    crowd = world[Sparks]
    crowd.add(x=[x - 0.5 for x, _ in points], y=[y - 0.5 for _, y in points])
    cells, rocks = [(int(x // 1), int(y // 1)) for x, y in points], world.named("rock")
    assert crowd.outside(world).tolist() == [not world.inside(*cell) for cell in cells]
    assert crowd.in_terrain(world).tolist() == [bool(world.terrain_at(*cell)) for cell in cells]

    def first_hit(x, y):
        boxes = ((rock, box_of(world, rock)) for rock in rocks if world.inside(x // 1, y // 1))
        return next(
            (rock for rock, (a, b, c, d) in boxes if a - radius <= x < c + radius and b - radius <= y < d + radius),
            None,
        )

    found = {int(member): rock for rock, members in crowd.hits(world, rocks, radius).items() for member in members}
    assert [found.get(at) for at in range(len(points))] == [first_hit(*point) for point in points]


def test_directions_and_random_numbers_are_right():
    turns = np.linspace(-2, 2, 999)
    assert np.allclose(directions(turns), (np.cos(2 * np.pi * turns), np.sin(2 * np.pi * turns)), atol=1e-6)
    world = World(1, 1)
    first, second = uniform(world, 10_000, 2, 4), uniform(world, 10_000, 2, 4)
    assert abs(np.histogram(first, 10, (2, 4))[0] - 1000).max() < 130
    assert abs(np.corrcoef(first, second)[0, 1]) < 0.05


def test_a_crowd_is_undone_saved_copied_and_hashed(tmp_path):
    session = Session(SPRAY, level(SPRAY, ROOM))
    session.play("fire*3 wait")
    before, twin = session.hash, copy.deepcopy(session)
    session.play("fire*2 wait*5")
    session.save(tmp_path / "save.json")
    loaded = Session.load(tmp_path / "save.json", SPRAY)
    assert (len(loaded.world[Sparks]) > 100, loaded.hash, twin.hash) == (True, session.hash, before)
    assert pickle.loads(pickle.dumps(loaded.world[Sparks])) == session.world[Sparks]
    loaded.play("undo")
    assert loaded.hash == before != session.hash
    loaded.world[Sparks].age[-1] += 1
    assert loaded.hash != before
    check_game(SPRAY, level(SPRAY, ROOM), seeds=[0], ticks=120)


def test_an_agent_sees_where_a_crowd_is():
    env = GameEnv(SPRAY, level(SPRAY, ROOM), version=1)
    env.reset(seed=0)
    assert np.argwhere(env.step(0)[0]["board"][env.planes.index("crowd")]).tolist() == [[1, 1]]


@needs_opengl
def test_a_crowd_is_drawn_as_things_are_each_in_its_frame_and_cut_to_the_board(tmp_path):
    Image.fromarray(np.array([[(255, 0, 0), (0, 255, 0)]], np.uint8)).save(tmp_path / "sheet.png")
    frames = Sheet(tmp_path / "sheet.png", 1).frames
    look = type("Mine", (BoardLook,), {"art": {"rock": frames(1)}, "crowds": {Sparks: (frames(), 1)}})
    with_rocks, with_crowd = (
        Session(replace(SPRAY, look=look), level(SPRAY, text)) for text in (ROOM, ROOM.replace("rock", "."))
    )
    with_crowd.world[Sparks].add(x=[2, 1, -1], y=[1, 2, 1], frame=[1, 3, 0])
    assert np.array_equal(screenshot(with_rocks), screenshot(with_crowd))
