"""Making, changing and destroying the things that rule words speak of."""

from collections.abc import Iterable

from tilewright.components import Facing, GridPos, Thing, Word
from tilewright.core.world import World
from tilewright.errors import RunawayError, quote
from tilewright.events import Became, Destroyed, Spawned
from tilewright.levels.limits import MAX_STACK
from tilewright.systems.rules.properties import properties, rule_set, set_properties
from tilewright.words.registry import Firing
from tilewright.words.rule_cache import Language
from tilewright.words.vocabulary import BLOCK

_RIGHT = Facing()


def facing(world: World, thing: int) -> Facing:
    return world.find(thing, Facing) or _RIGHT


def face(world: World, thing: int, way: Facing) -> None:
    if way == _RIGHT:
        world.remove(thing, Facing)  # so that one which never turned and one which turned back are alike
    else:
        world.put(thing, way)


def firing_for(world: World, holder: int, other: int | None = None) -> Firing:
    return Firing(holder, other, world.name(holder) or "", world.place(holder), facing(world, holder))


def rank(world: World, thing: int) -> tuple[int, int, str, int, int]:
    """Reading order, with ties broken by what things are and never by their ids."""
    pos, way = world.place(thing), facing(world, thing)
    return pos.y, pos.x, world.name(thing) or "", way.dx, way.dy


def in_reading_order(world: World, things: Iterable[int]) -> list[int]:
    return sorted(things, key=lambda thing: rank(world, thing))


def naming(world: World, noun: str, maker: str) -> Thing | Word:
    """For what `maker` makes or becomes. The noun of all blocks gives the maker's own block."""
    return Word(maker.removeprefix(BLOCK)) if noun == world.resource(Language).vocabulary.block_noun else Thing(noun)


def create(world: World, noun: str, maker: Firing) -> int:
    """A new thing, where its maker is and facing the same way."""
    pos = maker.place
    if len(world.at(pos.x, pos.y)) >= MAX_STACK:
        raise RunawayError(
            f"row {pos.y + 1}, column {pos.x + 1}: {quote(maker.name)} would make {quote(noun)} past the limit of "
            f"{MAX_STACK} things in one cell; some rules or reactions feed each other"
        )
    thing = world.spawn(GridPos(pos.x, pos.y), naming(world, noun, maker.name))
    face(world, thing, maker.facing)
    set_properties(world, thing, rule_set(world))
    world.emit(Spawned(thing))
    return thing


def transform(world: World, thing: int, noun: str) -> None:
    """The thing becomes another, and keeps its id, place and facing."""
    was = world.name(thing) or ""
    if (new := naming(world, noun, was)).name != was:
        world.remove(thing, Thing if isinstance(new, Word) else Word)
        world.put(thing, new)
        set_properties(world, thing, rule_set(world))
        world.emit(Became(thing, was))


def demolish(world: World, thing: int, by: int | None = None) -> None:
    """Destroy a thing so that the words which act on its destruction hear of it."""
    if thing in world:
        _, _, name, place, way, _ = firing_for(world, thing)
        world.emit(Destroyed(thing, by, name, place, way, properties(world, thing)))
        world.destroy(thing)
