"""Names each screen with a text, which on the web is the part of the page's address after `#`.

The names of the engine's own screens begin with `~`, which no collection's name can.
"""

from urllib.parse import quote

from tilewright.app.shell import Shell
from tilewright.session.game import Game

LEVELS, MINE, EDITOR, REPLAY_LIST = "~levels", "~mine", "~edit", "~replays"
DAILY, SAVED, JOIN = "~daily", "~saved", "~join"
COVERED = "!"
"""Ends the address of a screen that has none of its own, such as a scene. The rest is that of the screen under it."""


def address(game: Game | None, *parts: str) -> str:
    return quote("/".join([game.name.lower(), *parts] if game else parts))


def trail(shell: Shell) -> list[str]:
    """The address of each screen on the stack, from the bottom up."""
    found: list[str] = []
    for panel in shell.panels:
        if panel.fills_window:
            own = panel.address()
            found.append("".join(found[-1:]) + COVERED if own is None else own)
    return found
