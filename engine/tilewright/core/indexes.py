"""How a world finds things without a query: by cell, by name and by property."""

from bisect import bisect
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from tilewright.core.components import Facing, GridPos, Tags, Terrain
from tilewright.core.geometry import Cell
from tilewright.core.state import Component, Naming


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
        self.is_watched = False
        self.disturbed: dict[int, tuple[str | None, GridPos | None]] = {}
        """The earlier name and place of each thing that has had either changed, or has turned."""

    def keeper_of(self, kind: type[Component]) -> Callable[[int, Any, Any], None] | None:
        """The method that must hear of each change to a component of this kind, if it is indexed."""
        keepers: dict[type[Component], Callable[[int, Any, Any], None]] = {
            GridPos: self.place,
            Facing: self.turn,
            Key: self.set_key,
            Naming: self.name,
            Tags: self.set_properties,
            Terrain: self.set_terrain,
        }
        return next((keeper for base, keeper in keepers.items() if issubclass(kind, base)), None)

    def place(self, thing: int, old: GridPos | None, new: GridPos | None) -> None:
        name = self.names.get(thing)
        self.revisions[name] += 1
        if self.is_watched and thing not in self.disturbed:
            self.disturbed[thing] = name, old
        cells = self.cells
        alone = None
        if old is not None:
            cell = (old.x, old.y)
            sharing = cells.pop(cell)
            if len(sharing) == 1:
                alone = sharing  # it moves along, which spares making a tuple and freeing one
            else:
                at = sharing.index(thing)
                cells[cell] = sharing[:at] + sharing[at + 1 :]
                if len(sharing) == 2:
                    self.crowded.remove(cell)
        if new is None:
            del self.places[thing]
        else:
            self.places[thing] = new
            cell = (new.x, new.y)
            alone = alone or (thing,)
            sharing = cells.setdefault(cell, alone)
            if sharing is not alone:
                at = bisect(sharing, thing)
                cells[cell] = sharing[:at] + alone + sharing[at:]
                self.crowded.add(cell)

    def name(self, thing: int, old: Any, new: Any) -> None:
        was = self.names.pop(thing, None)
        self.revisions[was] += 1
        if self.is_watched:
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
        if self.is_watched and thing not in self.disturbed and thing in self.places:
            self.disturbed[thing] = self.names.get(thing), self.places[thing]

    def set_key(self, thing: int, old: Key | None, new: Key | None) -> None:
        if old is not None:
            self.keyed[old.key].discard(thing)
        if new is not None:
            self.keyed[new.key].add(thing)

    def set_terrain(self, thing: int, old: Terrain | None, new: Terrain | None) -> None:
        self.terrain = None if new is None else (thing, new)

    def set_properties(self, thing: int, old: Tags | None, new: Tags | None) -> None:
        for word in old.words if old else ():
            self.having[word].discard(thing)
        for word in new.words if new else ():
            self.having.setdefault(word, set()).add(thing)
