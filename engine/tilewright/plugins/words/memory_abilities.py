"""The standard effects that read and write what a thing remembers."""

from typing import Literal

from tilewright.core.components import Body, GridPos
from tilewright.core.events import Teleported
from tilewright.core.world import World
from tilewright.plugins.bodies.boxes import move_body
from tilewright.plugins.bodies.components import Velocity
from tilewright.plugins.bodies.sweep import is_solid
from tilewright.plugins.words.language.areas import Where, area_of
from tilewright.plugins.words.language.pack import Count
from tilewright.plugins.words.language.registry import Firing, MemoryName, Property, Target, effect
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.memory import memory_of, remember, set_counter, set_mark
from tilewright.plugins.words.rules.occupants import facing
from tilewright.plugins.words.rules.properties import rule_set
from tilewright.plugins.words.rules.reading import set_properties
from tilewright.plugins.words.rules.targets import Place, amount_for, living, place_for
from tilewright.plugins.words.rules.things import transform

OWN = MemoryName("")
_GREATEST_COUNT = 10**9


@effect
def count(
    world: World, firing: Firing, amount: Count | None = None, name: MemoryName = OWN, target: Target = "self"
) -> None:
    thing = living(world, firing, target)
    if thing is not None:
        total = memory_of(world, thing).counter(name) + amount_for(world, firing, amount)
        set_counter(world, thing, name, max(-_GREATEST_COUNT, min(total, _GREATEST_COUNT)))


@effect
def forget(world: World, firing: Firing, name: MemoryName = OWN, target: Target = "self") -> None:
    """The counter and the mark of that name."""
    thing = living(world, firing, target)
    if thing is not None:
        set_counter(world, thing, name, 0)
        set_mark(world, thing, name, None)


@effect
def mark(
    world: World,
    firing: Firing,
    at: Place = "self",
    name: MemoryName = OWN,
    keep: bool = False,
    target: Target = "self",
) -> None:
    """With `keep`, a mark that the target has already stays."""
    thing = living(world, firing, target)
    if thing is not None and not (keep and memory_of(world, thing).mark(name)):
        set_mark(world, thing, name, place_for(world, firing, at, thing, name) or memory_of(world, thing).mark(name))


@effect
def put(
    world: World,
    firing: Firing,
    to: Place,
    where: Where = "here",
    name: MemoryName = OWN,
    unless: Literal["never", "blocked"] = "never",
    target: Target = "self",
) -> None:
    """In the first cell of `where` about that place which will do. It is no step, and uses an earlier place up."""
    thing = living(world, firing, target)
    middle = None if thing is None else place_for(world, firing, to, thing, name)
    if thing is None or middle is None:
        return
    for x, y in area_of(where).around(middle.x, middle.y, facing(world, firing.holder), world.width, world.height):
        is_blocked = unless == "blocked" and any(is_solid(world, other) for other in world.at(x, y) if other != thing)
        if world.inside(x, y) and not is_blocked:
            if to == "earlier":
                remember(world, thing, places=memory_of(world, thing).places[:-1])
            _carry_to(world, thing, GridPos(x, y))
            return


def _carry_to(world: World, thing: int, end: GridPos) -> None:
    start, velocity = world.place(thing), world.find(thing, Velocity)
    if world.find(thing, Body):
        move_body(world, thing, float(end.x), float(end.y))
    else:
        world.put(thing, end)
    if velocity:
        velocity.dx = velocity.dy = 0.0
    if abs(end.x - start.x) + abs(end.y - start.y) > 1:
        world.emit(Teleported(thing, start))


@effect
def revert(world: World, firing: Firing, target: Target = "self") -> None:
    """It becomes what it was before its latest change that is not yet taken back."""
    thing = living(world, firing, target)
    nouns = () if thing is None else memory_of(world, thing).nouns
    if thing is not None and nouns:
        transform(world, thing, nouns[-1])
        remember(world, thing, nouns=nouns[:-1])


@effect
def give(world: World, firing: Firing, word: Property, target: Target = "self") -> None:
    """The thing has the property from now on, with no sentence."""
    thing = living(world, firing, target)
    if thing is not None:
        _keep_words(world, thing, {*memory_of(world, thing).words, word})


@effect
def take(world: World, firing: Firing, word: Property, target: Target = "self") -> None:
    thing = living(world, firing, target)
    if thing is not None:
        _keep_words(world, thing, {*memory_of(world, thing).words} - {word})


def _keep_words(world: World, thing: int, words: set[str]) -> None:
    if words != {*memory_of(world, thing).words}:
        remember(world, thing, words=tuple(sorted(words)))
        set_properties(world, thing, Judge(world, rule_set(world)))
