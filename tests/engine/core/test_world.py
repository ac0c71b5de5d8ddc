import gc

import esper
import pytest

from tilewright import Component, World, settle
from tilewright.components import Body, GridPos, Heading, Moves, Score, Terrain, Thing, Tile
from tilewright.core.dice import DiceState
from tilewright.core.errors import RunawayError
from tilewright.core.input import WAIT


def test_the_state_is_in_a_real_esper_world():
    world = World(3, 3)
    world.spawn(GridPos(1, 2), Tile(8))
    (entity,) = [entity for entity in esper.get_entities() if len(esper.components_for_entity(entity)) == 2]
    assert [slot.value for slot in esper.components_for_entity(entity)] == [GridPos(1, 2), Tile(8)]


def test_a_world_is_freed_when_nothing_holds_it():
    gc.collect()
    before = len(esper.list_worlds())
    for _ in range(50):
        World(2, 2).spawn(Tile(2))
    assert len(esper.list_worlds()) <= before + 1


def test_grid_components_cannot_be_changed_behind_the_journal():
    with pytest.raises(AttributeError):
        GridPos(0, 0).x = 1


def test_things_are_found_by_cell_and_by_name_as_they_change():
    world = World(3, 3)
    tile, wall = world.spawn(GridPos(0, 0), Tile(2)), world.spawn(GridPos(1, 0), Thing("wall"))
    world.put(tile, GridPos(1, 0))
    world.put(tile, Tile(4))
    assert (world.at(0, 0), world.at(1, 0)) == ((), (tile, wall))
    assert (world.named("tile:2"), world.named("tile:4")) == ([], [tile])
    world.destroy(tile)
    assert (world.at(1, 0), world.named("tile:4"), tile in world) == ((wall,), [], False)
    with pytest.raises(KeyError):
        world.put(tile, Tile(8))


def test_a_query_follows_writes_of_its_own_kinds_and_survives_others():
    world = World(3, 3)
    tile = world.spawn(Tile(2))
    rows = world.each(Tile)
    world.set(Score(5))
    assert world.each(Tile) is rows
    world.put(tile, Tile(4))
    assert world.each(Tile) == [(tile, Tile(4))]


def test_the_journal_puts_back_things_with_their_ids_and_names():
    world = World(3, 3)
    tile, wall = world.spawn(GridPos(0, 0), Tile(2)), world.spawn(Thing("wall"))
    before, _ = world.digest(), world.cut_journal()
    world.destroy(wall)
    world.remove(tile, Tile)
    world.put(tile, Thing("rock"))
    extra = world.spawn(Tile(4))
    world.apply(world.cut_journal())
    assert (world.digest(), world.name(tile), world.name(wall), extra in world) == (before, "tile:2", "wall", False)


def test_the_journal_grows_with_what_changed_and_not_with_time():
    world = World(3, 3)
    world.cut_journal()
    for step in range(100):
        world.destroy(world.spawn(Tile(2), GridPos(0, 0)))
        world.set(Score(step))
    assert list(world.journal) == [(0, Score)]


def hash_of(*things, board=()):
    world = World(3, 3)
    for components in things:
        world.spawn(*components)
    for component in board:
        world.set(component)
    return world.digest()


def test_the_hash_ignores_ids_order_and_tallies():
    a, b = (GridPos(0, 0), Tile(2)), (GridPos(1, 0), Tile(4))
    assert hash_of(a, b) == hash_of(b[::-1], a, board=[Moves(9), Score(0)])
    assert hash_of(a, b) != hash_of((GridPos(0, 0), Tile(4)), (GridPos(1, 0), Tile(2)))
    assert hash_of(a, a) not in (hash_of(a), hash_of())
    assert hash_of(a) != hash_of(a, board=[DiceState(1)])


def test_a_new_field_at_its_default_changes_no_hash():
    class Old(Component):
        stored_as = "test.part"
        size: float

    class New(Component):
        stored_as = "test.part"
        size: float
        drag: float = 0.25

    assert hash_of([Old(2)]) == hash_of([New(2.0, 1 / 4)]) != hash_of([New(2, 0.5)])


def test_a_transient_component_ends_with_the_tick():
    world = World(3, 3)
    tile = world.spawn(Tile(2))
    world.cut_journal()
    world.put(tile, Heading(1, 0))
    world.end_tick()
    assert (world.each(Heading), world.cut_journal()) == ([], {})


def test_the_generator_is_splitmix64():
    dice = World(1, 1, seed=1234567).random
    assert [dice.below(2**64) for _ in range(2)] == [6457827717110365317, 3203168211198807973]


def test_a_group_repeats_until_nothing_changes_and_no_longer_than_its_limit():
    def count_to_five(world):
        world.set(Score(min(5, world[Score].points + 1)))

    world = World(1, 1)
    with pytest.raises(RunawayError, match=r"count_to_five.*limit of 3"):
        settle(count_to_five, limit=3)(world)
    settle(count_to_five)(world)
    assert world[Score].points == 5


def test_each_gives_the_oldest_first_whatever_order_things_got_their_components_in():
    world = World(9, 9)
    things = [world.spawn(GridPos(x, 0)) for x in range(9)]
    for thing in reversed(things):
        world.put(thing, Tile(2))
    world.cut_journal()
    world.destroy(things[0])
    world.roll_back()  # esper now has it as its newest entity
    for kinds in ([GridPos], [Tile], [Tile, GridPos]):
        assert [row[0] for row in world.each(*kinds)] == things


def test_a_cell_is_crowded_for_as_long_as_it_has_two_things():
    world = World(2, 1)
    first, second, third = (world.spawn(GridPos(0, 0)) for _ in range(3))
    world.destroy(first)
    assert world.crowded == {(0, 0)}
    world.put(second, GridPos(1, 0))
    assert (world.crowded, world.at(0, 0)) == (set(), (third,))


def test_a_world_carries_a_games_own_data_by_its_class():
    class Prices(dict):
        pass

    assert World(1, 1, resources=[Prices(key=3)]).resource(Prices) == {"key": 3}
    assert World(1, 1).resource(Prices) == {}


def test_terrain_is_in_just_the_cells_that_have_it():
    world = World(2, 1)
    ground, rock = world.spawn(Terrain(("earth",), b"\x01\x00")), world.spawn(GridPos(0, 0))
    assert (world.at(0, 0), world.at(1, 0)) == ((ground, rock), ())
    world.destroy(ground)
    assert (world.terrain, world.at(0, 0), world.find(ground, Terrain), world.find(99, DiceState)) == (
        None,
        (rock,),
        None,
        None,
    )


def test_an_equal_body_that_is_put_takes_the_old_ones_place_and_an_equal_cell_is_no_write():
    world = World(2, 1)
    thing = world.spawn(Body(0, 0), GridPos(0, 0))
    twin = Body(0, 0)
    world.put(thing, twin)
    writes = world.writes
    world.put(thing, GridPos(0, 0))
    assert (world.get(thing, Body) is twin, world.writes) == (True, writes)


def test_a_destroyed_thing_leaves_nothing_in_the_hash():
    world = World(2, 1)
    before, thing = world.digest(), world.spawn(Tile(2))
    assert world.digest() != before
    world.destroy(thing)
    assert world.digest() == before


def test_a_tick_that_is_only_tried_leaves_no_trace():
    world = World(2, 1)
    thing = world.spawn(Tile(2))
    before = world.digest(), dict(world.journal), world.next_id
    assert world.would_change(WAIT, lambda world: world.destroy(thing) or world.spawn(Tile(4)))
    assert not world.would_change(WAIT, lambda world: world.set(Moves(1)))
    assert (world.digest(), world.journal, world.next_id, world[Moves].count) == (*before, 0)
