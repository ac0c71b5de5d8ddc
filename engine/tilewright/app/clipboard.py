"""The clipboard, as the host provides it."""

from collections.abc import Callable


class Clipboard:
    """This one stays inside the program. A host puts the system's in its place."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> None:
        self._text = text

    def read(self, then: Callable[[str], None]) -> None:
        """A browser answers in its own time."""
        then(self._text)
