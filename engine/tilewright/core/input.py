"""The player's part in one tick."""

from collections.abc import Sequence
from typing import NamedTuple

RESERVED = ("wait", "undo", "restart")


MOST_PLAYERS = 4

Cell = tuple[int, int]


class Input(NamedTuple):
    """The first player's part in one tick. `pressed` is those of `held` that went down in it, in the same order."""

    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()
    cell: Cell | None = None
    """Where the action on a cell is, or where one between cells begins."""
    to_cell: Cell | None = None
    others: tuple["Input", ...] = ()
    """The further players', up to the last who does anything."""
    aimed: str = ""
    """The action that `cell` belongs to."""

    @classmethod
    def press(cls, *actions: str) -> "Input":
        return cls(actions, actions)

    @classmethod
    def together(cls, parts: Sequence["Input"]) -> "Input":
        """Of each player's own, in order."""
        others = list(parts[1:])
        while others and not others[-1].held:
            others.pop()
        return parts[0]._replace(others=tuple(others))

    @property
    def parts(self) -> tuple["Input", ...]:
        return (self._replace(others=()), *self.others) if self.others else (self,)

    def __str__(self) -> str:
        keys = (part._key(name, player) for player, part in enumerate(self.parts, 1) for name in part.held)
        return "+".join(keys) or "wait"

    def _key(self, name: str, player: int) -> str:
        cells = ":".join(f"{cell[0]},{cell[1]}" for cell in (self.cell, self.to_cell) if cell)
        return (
            "~" * (name not in self.pressed) + f"{player}:" * (player > 1) + name + f"@{cells}" * (name == self.aimed)
        )


WAIT = Input()

UNDO = Input.press("undo")

RESTART = Input.press("restart")
