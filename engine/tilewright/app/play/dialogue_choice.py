"""The highlighted answer in a dialogue that offers choices."""

from collections.abc import Sequence


class DialogueChoice:
    def __init__(self) -> None:
        self.index = 0

    def follow(self, command: str, choices: Sequence[tuple[str, str]]) -> str | None:
        """Follow a menu command. Returns the action of the answer, if the command accepted one."""
        if command == "accept":
            _, action = choices[self.index % len(choices)]
            self.index = 0
            return action
        step = 1 if command in ("down", "right") else -1
        self.index = (self.index + step) % len(choices)
        return None
