"""What the application asks of the place where it runs: a desktop's window, a web page, or a test."""

from collections.abc import Callable
from pathlib import Path

from tilewright.app.input.clipboard import Clipboard
from tilewright.graphics.assets.sample import Recording
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.graphics.sound import Sound
from tilewright.online.network import Network


class Host:
    """This base class is a host with no devices. Each back end's window overrides what it can do."""

    can_quit = True
    can_fill_screen = True
    can_choose_file = False
    can_capture = False
    has_text_box = False
    """The host lays a text box of its own over the field that is being typed in."""

    def __init__(self, clipboard: Clipboard | None = None) -> None:
        self.clipboard = clipboard or Clipboard()
        self.network = Network()

    # Files

    def hand_over(self, path: Path) -> str:
        """Give the player a file that was written for them, and return a notice that says where it is."""
        return tr("Saved as {path}", path=path)

    def choose_file(self) -> None:
        """Ask the player for a file to open. Only called if `can_choose_file`."""
        raise NotImplementedError

    def link_to(self, code: str) -> str:
        """A level code in the form in which players here pass it on."""
        return code

    def with_pictures(self, place: Path, then: Callable[[], None]) -> None:
        """Call `then` once the pictures in a file or folder can be read, which in a browser takes a moment."""
        then()

    # Devices

    def capture(self) -> Bitmap:
        """A screenshot. Only called if `can_capture`."""
        raise NotImplementedError

    def play_sound(self, sound: Sound | Recording, volume: float) -> None:
        """Play a sound once."""

    def play_music(self, tune: Sound | Recording, volume: float) -> None:
        """Called every frame with the tune that should be looping. An empty tune means silence."""

    def printed_on(self, key: str) -> str:
        """What the keyboard's layout prints on a key."""
        return key
