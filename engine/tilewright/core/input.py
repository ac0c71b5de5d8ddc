"""The player's part in one tick."""

from typing import NamedTuple

RESERVED = ("wait", "undo", "restart")


class Input(NamedTuple):
    """The player's part in one tick. `pressed` is those of `held` that went down in it, in the same order."""

    pressed: tuple[str, ...] = ()
    held: tuple[str, ...] = ()

    @classmethod
    def press(cls, *actions: str) -> "Input":
        return cls(actions, actions)

    def __str__(self) -> str:
        return "+".join(name if name in self.pressed else f"~{name}" for name in self.held) or "wait"


WAIT = Input()

UNDO = Input.press("undo")

RESTART = Input.press("restart")
