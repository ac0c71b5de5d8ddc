"""Lets a search leave counts such as `Moves` out of its key, and finds out if a rule reads one after all."""

from typing import Any, NoReturn, Self

from tilewright.core.state import Component, Tally


class TallyReadError(Exception):
    """A system looked at a count that the search had left out."""

    def __init__(self, kind: type[Component]) -> None:
        self.kind = kind


class Unknown:
    """Takes the place of a count's value. It can be added to, and any other use raises `TallyReadError`."""

    def __init__(self, kind: type[Component]) -> None:
        self._kind = kind

    def __add__(self, other: object) -> Self:
        return self

    __radd__ = __sub__ = __add__

    def _read(self, *_: object) -> NoReturn:
        raise TallyReadError(self._kind)

    __eq__ = __lt__ = __le__ = __gt__ = __ge__ = __bool__ = __index__ = __float__ = __hash__ = __str__ = _read
    __rsub__ = __neg__ = __mul__ = __rmul__ = __mod__ = __floordiv__ = __truediv__ = __iter__ = __len__ = _read

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        self._read()


class Tallies:
    """What a search has learnt of a game's tallies. Whenever that grows, the search begins again."""

    def __init__(self) -> None:
        self.unknown: dict[type[Component], Tally] = {}
        """For each kind that changes and that no rule has read, a component whose fields are all `Unknown`."""
        self.on_board: set[type[Component]] = set()
        """The tallies that are board-wide."""
        self.counted: set[type[Component]] = set()
        """The kinds that a rule reads, and that so tell states apart."""

    def note_change(self, kind: type[Tally], board_wide: bool) -> bool:
        """Whether that is news."""
        if kind in self.counted or (kind in self.unknown and (kind in self.on_board or not board_wide)):
            return False
        self.unknown[kind] = kind(**dict.fromkeys(kind.__struct_fields__, Unknown(kind)))
        if board_wide:
            self.on_board.add(kind)
        return True

    def note_read(self, *kinds: type[Component]) -> None:
        for kind in kinds:
            self.counted.add(kind)
            self.on_board.discard(kind)
            self.unknown.pop(kind, None)
