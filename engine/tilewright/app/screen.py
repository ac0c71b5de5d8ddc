"""What the shell's stack holds: all that the shell may ask of a panel, or tell it."""

from collections.abc import Callable, Collection, Hashable
from pathlib import Path

from tilewright.graphics.assets.sample import Audio
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.ui.text_field import TextField
from tilewright.session.session import Session


class Screen:
    """A screen, or a card over one. Only the top panel gets input."""

    fills_window = False
    comes_back = True
    """Whether it is shown again when the panel over it closes; if not, it closes too."""
    tells_pads_apart = False
    """Otherwise every pad's buttons are the first's."""
    delay = 0.0
    """Seconds before a card fades in."""

    takes_pastes = False
    field: TextField | None = None
    """What typing goes to."""

    tune: Audio = ()
    """Played over and over while this is the screen."""

    def __init__(self, palette: Palette, name: str = "") -> None:
        self.palette = palette
        self.name = name or type(self).__name__
        """The stack holds at most one panel of a name."""
        self.opened = 0.0
        """When, by the shell's clock."""

    def draw(self, canvas: Canvas) -> None:
        raise NotImplementedError

    def game_shown(self) -> Session | None:
        return None

    def docked_height(self, canvas: Canvas) -> float:
        """If it is a strip along the bottom and not a card. The screen then makes room for it, and is not dimmed."""
        return 0

    def update(self, seconds: float) -> None:
        """Called every frame, for the topmost screen, even under a card."""

    def key_down(self, key: str) -> bool:
        """True if the key meant something here."""
        return False

    def key_up(self, key: str) -> None: ...

    def shortcut(self, key: str) -> bool:
        """A key with Ctrl or Cmd. True if it meant something here."""
        return False

    def pasted(self, text: str) -> None:
        """While nothing is being typed."""

    def take_file(self, path: Path) -> bool:
        """A file was dropped on the window. Returns True if it meant something here."""
        return False

    def wheel(self, up: bool) -> None:
        """The wheel has turned by a notch, over something that does not scroll."""
        self.command("up" if up else "down")

    def command(self, command: str) -> None:
        """A direction, `accept` or `back`, from a key, a pad or the wheel."""

    def hover(self, meaning: Hashable) -> None: ...

    def press(self, meaning: Hashable, across: float) -> None:
        """The pointer went down on a hotspot (None if on none), this far across it from 0 to 1."""

    def right_click(self) -> bool:
        """True if it meant something here."""
        return False

    def hold(self, finger: str, meaning: Hashable) -> bool:
        """True if that is a button which the finger now holds, as a key of this name would."""
        return False

    def scroll_pitch(self, meaning: Hashable) -> float:
        """How far a finger that went down on this hotspot drags to scroll by one row; 0 if nothing scrolls there."""
        return 0

    def scroll(self, rows: int, meaning: Hashable) -> None:
        """Scroll the list at that hotspot downward."""

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        """The pointer has gone this far, in shares of the window's shorter side, since it went down."""

    def lift(self, meaning: Hashable) -> None:
        """The pointer came up; `meaning` is None unless it is still on the hotspot that it went down on."""

    def let_go(self) -> None:
        """Key releases will no longer arrive: it is covered, or the window has lost focus."""

    def interrupt(self) -> None:
        """The player is away or has lost their pad."""

    def may_quit(self) -> bool:
        return True

    def may_leave(self, go: Callable[[], None]) -> bool:
        """If not, it asks the player, and calls `go` if they agree."""
        return True

    def has_unsaved_changes(self) -> bool:
        return False

    def files_changed(self, paths: Collection[Path]) -> None:
        """These files of the player's were written or removed by someone else."""

    def address(self) -> str | None:
        """For a screen: how to come back to it, if there is a way. `app.routes` follows it."""
        return None

    def uncovered(self) -> None: ...

    def closed(self) -> None: ...
