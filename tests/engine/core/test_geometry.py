import json
import math
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from player import Player
from terminal import refusal
from tilewright import Game, InputError, Session, needs_grid, testing
from tilewright.app import start
from tilewright.core.geometry import GRIDS
from tilewright.grid import distances, neighbours, path, steps_between, visible
from tilewright.gym import GameEnv
from tilewright.levels.formats import read_level
from tilewright.levels.tiled.writer import tmx_text
from tilewright.session.catalog import register_game
from toys import LAMPS, named, touch

PLAIN = Game(
    name="plain",
    actions=LAMPS.actions,
    on_cell=LAMPS.on_cell,
    between_cells=LAMPS.between_cells,
    terrain=("wall",),
    things={"lamp": named},
    systems=[touch],
)
CELLS = list(product(range(7), range(6)))
walls = st.sets(st.sampled_from(CELLS), max_size=14)
grids = st.sampled_from([*GRIDS])


def level_on(grid):
    return {"game": "plain", "grid": grid, "map": ["......."] * 6}


def world_on(grid):
    return Session(PLAIN, level_on(grid)).world


def nowhere(x, y):
    return False


@pytest.mark.parametrize(
    ("grid", "beside"),
    [
        ("square", "1,2 3,2 2,1 2,3"),
        ("isometric", "1,2 3,2 2,1 2,3"),
        ("odd-r", "1,2 3,2 1,1 2,1 1,3 2,3"),
        ("even-r", "1,2 3,2 2,1 3,1 2,3 3,3"),
        ("odd-q", "2,1 2,3 1,1 1,2 3,1 3,2"),
        ("even-q", "2,1 2,3 1,2 1,3 3,2 3,3"),
        ("staggered-odd-r", "1,1 2,1 1,3 2,3"),
        ("staggered-even-q", "1,2 1,3 3,2 3,3"),
    ],
)
def test_a_cell_has_the_neighbours_of_its_grid(grid, beside):
    assert {f"{x},{y}" for x, y in neighbours(world_on(grid), (2, 2))} == set(beside.split())


@pytest.mark.parametrize("name", GRIDS)
def test_neighbours_share_a_side_on_screen_and_each_point_is_in_its_own_cell(name):
    grid = GRIDS[name]

    def corners(cell):
        left, top = grid.corner(*cell)
        return {(round(left + x, 6), round(top + y * grid.cell_height, 6)) for x, y in grid.outline}

    for cell in [(2, 2), (3, 3)]:
        assert {other for other in CELLS if len(corners(cell) & corners(other)) == 2} == set(grid.beside(cell))
        x, y = grid.middle(*cell)
        assert {grid.cell_at(x + (a - x) * 0.97, y + (b - y) * 0.97) for a, b in corners(cell)} == {cell}


@pytest.mark.parametrize("grid", GRIDS)
def test_steps_between_cells_are_those_of_a_walk(grid):
    world = world_on(grid)
    walked = distances(world, [(3, 2)], nowhere)
    assert walked == {cell: steps_between(world, (3, 2), cell) for cell in CELLS}


@given(grids, walls, st.lists(st.integers(0, 4), min_size=42, max_size=42), st.integers(0, 9))
def test_costs_and_limits_agree_with_plain_relaxation(grid, walls, prices, limit):
    world, price = world_on(grid), dict(zip(CELLS, prices, strict=True))
    least = {(0, 0): 0}
    for cell in CELLS * len(CELLS):
        for near in neighbours(world, cell) if cell in least else ():
            if near not in walls:
                least[near] = min(least.get(near, math.inf), least[cell] + price[near])
    asked = (lambda *cell: cell in walls), (lambda *cell: price[cell])
    assert distances(world, [(0, 0)], *asked, limit) == {cell: cost for cell, cost in least.items() if cost <= limit}
    way = path(world, (0, 0), (6, 5), *asked)
    if (6, 5) not in walls:
        assert (way and sum(map(price.get, way))) == least.get((6, 5))


def test_a_limit_without_costs_counts_steps_and_a_negative_cost_is_refused():
    assert len(distances(world_on("odd-r"), [(3, 2)], nowhere, limit=1)) == 7
    with pytest.raises(ValueError, match="0 or more"):
        distances(world_on("square"), [(0, 0)], nowhere, lambda x, y: -1)


@given(grids, walls)
def test_sight_is_symmetric_on_every_grid(grid, walls):
    world = world_on(grid)
    seen = {cell: visible(world, cell, 4, lambda *at: at in walls) for cell in CELLS if cell not in walls}
    assert all(cell in seen[other] for cell in seen for other in seen[cell] if other in seen)


def test_on_hexagons_a_wall_is_seen_and_hides_the_cell_behind_it():
    seen = visible(world_on("odd-r"), (3, 2), 2, lambda *cell: cell == (4, 2))
    assert (len(seen), (4, 2) in seen, (5, 2) in seen) == (18, True, False)


def test_the_grid_is_in_the_hash_and_in_saves(tmp_path):
    assert len({Session(PLAIN, level_on(grid)).hash for grid in GRIDS}) == len(GRIDS)
    Session(PLAIN, level_on("even-q")).save(tmp_path / "save.json")
    assert Session.load(tmp_path / "save.json", PLAIN).world.grid.name == "even-q"
    testing.check_game(PLAIN, level_on("even-q"), seeds=[1], ticks=30)


def test_an_agent_can_drag_to_all_six_neighbours():
    assert sum(name.startswith("carry@2,2:") for name in GameEnv(PLAIN, level_on("odd-r")).actions) == 6


@pytest.mark.parametrize(
    ("game", "grid", "said"),
    [
        ("words", "odd-r", "the plug-in words needs a square grid"),
        ("tetris", "isometric", "needs a square grid"),
        ("2048", "hex", 'there is no grid "hex"'),
    ],
)
def test_a_game_that_needs_squares_says_so(tmp_path, game, grid, said):
    (tmp_path / "level.json").write_text(json.dumps({"game": game, "grid": grid, "map": ["...."] * 4}))
    assert said in refusal("run", game, tmp_path / "level.json")


def test_a_system_can_need_hexagons():
    system = needs_grid("odd-r")(lambda world: None)
    with pytest.raises(InputError, match='cannot be played on "square"'):
        Session(Game(name="plain", actions=("go",), systems=[system]), level_on("square"))


@pytest.mark.parametrize("size", [(960, 720), (390, 720)])
@pytest.mark.parametrize("grid", GRIDS)
def test_a_click_lands_in_the_cell_that_is_drawn_there(grid, size):
    player = Player.playing(PLAIN, level_on(grid))
    player.size = size
    player.click_cell(0, 0).click_cell(6, 5).click_cell(3, 1)
    assert player.session.script == "light@0,0 light@6,5 light@3,1"
    x, y = player.middle(3, 1)
    nearest = min(math.dist((x, y), player.middle(*cell)) for cell in GRIDS[grid].beside((3, 1)))
    labels = [box for text, box in player.frames(60).texts() if text == "lamp"]
    assert min(math.hypot(left + w / 2 - x, top + h / 2 - y) for left, top, w, h in labels) < nearest / 2


@pytest.mark.parametrize("grid", GRIDS)
def test_a_level_written_for_tiled_is_read_back_with_its_grid_and_its_things(tmp_path, grid):
    level = Session(PLAIN, level_on(grid) | {"map": [["lamp", None, "wall"], [None, "lamp", None]]}).level
    (tmp_path / "a.tmx").write_text(tmx_text(level, tmp_path / "a.tmx", None, None, ()))
    again = read_level(tmp_path / "a.tmx")
    assert (again.grid, sorted((x, y, one.name) for x, y, one in again.map)) == (
        grid,
        [(0, 0, "lamp"), (1, 1, "lamp"), (2, 0, "wall")],
    )


def test_the_editor_fills_by_a_hexagons_neighbours_and_keeps_the_shape_when_rows_are_added(tmp_path, monkeypatch):
    monkeypatch.setattr("tilewright.session.catalog._in_process", {})
    register_game(PLAIN)
    level = level_on("odd-r") | {"legend": {"l": "lamp"}, "map": ["l.l", ".ll", "lll"]}
    (tmp_path / "a.json").write_text(json.dumps(level))
    player = Player(start.editor(tmp_path / "a.json")).keys("f right enter")
    draft = player.shell.top.draft
    assert [draft.board.at(cell)[0].name for cell in ((1, 0), (0, 1))] == ["wall", "wall"]
    draft.resize("top", 1)
    player.keys("s").draw()
    assert (read_level(tmp_path / "a.json").grid, draft.board.size) == ("odd-r", (3, 5))
