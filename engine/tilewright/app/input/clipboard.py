"""The clipboard, as the host provides it."""

from collections.abc import Callable


class Clipboard:
    """This clipboard stays inside the program. A host overrides both methods to use the system's."""

    def __init__(self) -> None:
        self._text = ""

    def write(self, text: str) -> None:
        self._text = text

    def read(self, then: Callable[[str], None]) -> None:
        """A browser answers in its own time."""
        then(self._text)
