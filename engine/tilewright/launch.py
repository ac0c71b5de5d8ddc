"""Opens a game's window from a program."""

from tilewright.graphics.paint.provider import provide_rasteriser
from tilewright.session.catalog import LevelSource, register_game
from tilewright.session.game import Game
from tilewright.session.setup import Setup


def play(game: str | Game, level: LevelSource = None) -> None:
    """Opens a window with the game's own title and icon, and returns when it is closed."""
    from tilewright.app import start
    from tilewright.backend.desktop.graphics import show

    if isinstance(game, Game):
        register_game(game)
    setup = Setup.of(game, level)
    show(start.alone(setup, bare=level is None))


def _desktop_rasteriser() -> object:
    from tilewright.backend.desktop import rasteriser  # only now: most commands draw nothing

    return rasteriser


provide_rasteriser(_desktop_rasteriser)  # a web page provides its own later
