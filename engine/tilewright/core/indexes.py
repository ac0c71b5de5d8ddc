"""How a world finds things without a query: by cell, by name and by property."""

from collections import defaultdict
from typing import Any

from tilewright.components import GridPos, Properties, Terrain
from tilewright.state import Component

Cell = tuple[int, int]


class Key(Component):
    """What a `Ref` finds its thing by. Unlike an id it is state, and so is undone, saved and hashed."""

    stored_as = "key"
    key: int


class LastKey(Component):
    stored_as = "last_key"
    key: int = 0


class Indexes:
    def __init__(self) -> None:
        self.places: dict[int, GridPos] = {}
        self.cells: dict[Cell, tuple[int, ...]] = {}
        self.crowded: set[Cell] = set()
        self.names: dict[int, str] = {}
        self.named: dict[str, set[int]] = {}
        self.having: dict[str, set[int]] = {}
        self.revisions: dict[str | None, int] = defaultdict(int)
        self.keyed: dict[int, set[int]] = defaultdict(set)
        """By key, its thing; while an undo is applied, for a moment two."""
        self.terrain: tuple[int, Terrain] | None = None
        self.disturbed: dict[int, tuple[str | None, GridPos | None]] = {}
        """The earlier name and place of each thing that has had either changed, or has turned."""

    def place(self, thing: int, old: GridPos | None, new: GridPos | None) -> None:
        self.revisions[name := self.names.get(thing)] += 1
        if thing not in self.disturbed:
            self.disturbed[thing] = name, old
        cells = self.cells
        if old is not None:
            del self.places[thing]
            if len(sharing := cells.pop(cell := (old.x, old.y))) > 1:
                cells[cell] = tuple([other for other in sharing if other != thing])
                if len(sharing) == 2:
                    self.crowded.remove(cell)
        if new is not None:
            self.places[thing] = new
            if (cell := (new.x, new.y)) in cells:
                cells[cell] = tuple(sorted((*cells[cell], thing)))
                self.crowded.add(cell)
            else:
                cells[cell] = (thing,)

    def name(self, thing: int, old: Any, new: Any) -> None:
        self.revisions[was := self.names.pop(thing, None)] += 1
        self.disturbed.setdefault(thing, (was, self.places.get(thing)))
        if was is not None:
            self.named[was].discard(thing)
            if not self.named[was]:
                del self.named[was]
        if new is not None:
            name = self.names[thing] = new.name
            self.named.setdefault(name, set()).add(thing)
            self.revisions[name] += 1

    def turn(self, thing: int, old: object, new: object) -> None:
        if thing not in self.disturbed and thing in self.places:
            self.disturbed[thing] = self.names.get(thing), self.places[thing]

    def set_key(self, thing: int, old: Key | None, new: Key | None) -> None:
        if old is not None:
            self.keyed[old.key].discard(thing)
        if new is not None:
            self.keyed[new.key].add(thing)

    def set_terrain(self, thing: int, old: Terrain | None, new: Terrain | None) -> None:
        self.terrain = None if new is None else (thing, new)

    def set_properties(self, thing: int, old: Properties | None, new: Properties | None) -> None:
        for word in old.words if old else ():
            self.having[word].discard(thing)
        for word in new.words if new else ():
            self.having.setdefault(word, set()).add(thing)
