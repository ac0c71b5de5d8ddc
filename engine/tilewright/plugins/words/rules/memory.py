"""What a thing remembers. It is a component like any other, so undo, saves and the solver cover it."""

from typing import Any

from msgspec.structs import replace

from tilewright.core.components import GridPos
from tilewright.core.state import Component
from tilewright.core.world import World

LONGEST_PAST = 256
"""The most earlier places, and earlier nouns, that one thing keeps."""


class Memory(Component):
    """A thing that remembers nothing has none."""

    stored_as = "memory"
    counters: tuple[tuple[str, int], ...] = ()
    marks: tuple[tuple[str, int, int], ...] = ()
    places: tuple[tuple[int, int], ...] = ()
    """Where each of its steps began, the latest last."""
    nouns: tuple[str, ...] = ()
    """What it has been, the latest last."""
    words: tuple[str, ...] = ()
    """The properties that effects have given it."""

    def counter(self, name: str) -> int:
        return dict(self.counters).get(name, 0)

    def mark(self, name: str) -> GridPos | None:
        return next((GridPos(x, y) for marked, x, y in self.marks if marked == name), None)


_BLANK = Memory()


def memory_of(world: World, thing: int) -> Memory:
    return (world.find(thing, Memory) if thing >= 0 else None) or _BLANK


def remember(world: World, thing: int, **fields: Any) -> None:
    memory = replace(memory_of(world, thing), **fields)
    if memory == _BLANK:
        world.remove(thing, Memory)
    else:
        world.put(thing, memory)


def set_counter(world: World, thing: int, name: str, count: int) -> None:
    counters = dict(memory_of(world, thing).counters) | {name: count}
    remember(world, thing, counters=tuple(sorted(pair for pair in counters.items() if pair[1])))


def set_mark(world: World, thing: int, name: str, place: GridPos | None) -> None:
    marks = [mark for mark in memory_of(world, thing).marks if mark[0] != name]
    remember(world, thing, marks=tuple(sorted([*marks, (name, place.x, place.y)] if place else marks)))


def note_place(world: World, thing: int, place: GridPos) -> None:
    remember(world, thing, places=(*memory_of(world, thing).places, (place.x, place.y))[-LONGEST_PAST:])


def note_noun(world: World, thing: int, name: str) -> None:
    remember(world, thing, nouns=(*memory_of(world, thing).nouns, name)[-LONGEST_PAST:])
