"""The player's part in one tick."""

from collections.abc import Sequence
from typing import NamedTuple

from tilewright.core.geometry import Cell

RESERVED = ("wait", "undo", "restart")


MOST_PLAYERS = 4


class Input(NamedTuple):
    """The first player's part in one tick. `pressed` is those of `held` that went down in it, in the same order."""

    pressed: tuple[str, ...] = ()
    """The actions whose keys went down in this tick."""
    held: tuple[str, ...] = ()
    """The actions whose keys are down, the newly pressed ones included."""
    cell: Cell | None = None
    """Where the action on a cell is, or where one between cells begins."""
    to_cell: Cell | None = None
    """The cell that a drag ends on."""
    others: tuple["Input", ...] = ()
    """The further players', up to the last who does anything."""
    aimed: str = ""
    """The action that `cell` belongs to."""
    value: str | None = None
    """The word or whole number that this tick's action carries, as text."""
    valued: str = ""
    """The action that `value` belongs to."""

    @classmethod
    def press(cls, *actions: str) -> "Input":
        return cls(actions, actions)

    @classmethod
    def together(cls, parts: Sequence["Input"]) -> "Input":
        """One input, made of each player's own input in order."""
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
        only_held = "" if name in self.pressed else "~"
        aim = f"@{cells}" if name == self.aimed else ""
        value = f"={self.value}" if name == self.valued else ""
        return only_held + of_player(player, name) + value + aim


WAIT = Input()

UNDO = Input.press("undo")

RESTART = Input.press("restart")


def input_of(player: int, action: str, cell: Cell | None = None, to_cell: Cell | None = None) -> Input:
    """One player's press of one action, such as `left` or `buy=sword`. `wait`, `undo` and `restart` are nobody's."""
    name, _, value = action.partition("=")
    own = Input((name,), (name,), cell, to_cell, (), name if cell else "", value or None, name if value else "")
    return own if action in RESERVED else Input.together([*(WAIT for _ in range(player - 1)), own])


def of_player(player: int, action: str) -> str:
    """An action as scripts and key bindings write it: `left` for the first player, `2:left` for the second."""
    return f"{player}:{action}" if player > 1 else action


def as_player(player: int, given: Input) -> Input:
    """The same input as this player's, if it is one player's alone. `wait`, `undo` and `restart` stay nobody's."""
    acting = [part for part in given.parts if part.held]
    if len(acting) != 1 or given in (UNDO, RESTART):
        return given
    return Input.together([*(WAIT for _ in range(player - 1)), acting[0]])
