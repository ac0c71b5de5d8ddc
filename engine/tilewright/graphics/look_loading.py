"""Makes a game's look, and finds the files that belong to it."""

import sys
from contextlib import suppress
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.root import Root, lies_in
from tilewright.core.settings import fields_of
from tilewright.graphics.assets.cache import beside_class
from tilewright.graphics.frame import Frame
from tilewright.graphics.languages.translation import add_catalogues
from tilewright.graphics.look import Look
from tilewright.graphics.paint.canvas import Canvas
from tilewright.session.game import Game, load_part
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_ENGINE = Path(__file__).parents[1]


def look_of(game: Game) -> type[Look]:
    look: type[Look] = load_part(game, game.look) if game.look else game.standard_look() or Look
    if look.translations:
        add_catalogues(beside_class(look, "translations", look.translations))
    return look


def look_for(session: Session) -> Look:
    """The game's look, made within the level's root. The files that it reads are noted in `Setup.look_files`."""
    kind = look_of(session.game)
    with _root_for(kind, session.setup).reading() as files:
        look = kind(session)
    session.setup.look_files.update(_of_the_level(files, kind, session.setup))
    return look


def _of_the_level(files: set[Path], kind: type[Look], setup: Setup) -> set[Path]:
    """Leaves out the engine's and the game's own files, but for those that lie where a setting points."""
    pointed_at = []
    for name in fields_of(setup.game.settings):
        with suppress(InputError):
            path = _named_by(name, setup)
            if path:
                pointed_at.append(path if path.is_dir() else path.parent)
    own = _folders_of(kind, setup.game)
    theirs = {path for path in files if not lies_in(path, own) or lies_in(path, pointed_at)}
    return {path for path in theirs if not lies_in(path, [_ENGINE])}


def _named_by(setting: str, setup: Setup) -> Path | None:
    value = getattr(setup.settings, setting)
    return setup.root_of(setting).find(value) if isinstance(value, str) else None


def _root_for(kind: type[Look], setup: Setup) -> Root:
    """If any of the setup is a stranger's, its look reads only the files of that, of the game and of the player."""
    roots = {name: setup.root_of(name) for name in fields_of(setup.game.settings)}
    confined = [root for root in (setup.level.root, *roots.values()) if root.confined]
    if not confined:
        return setup.level.root
    allowed = [place for root in confined for place in (root.folder, *root.also)]
    allowed += _folders_of(kind, setup.game)
    for name, root in roots.items():
        path = None if root.confined else _named_by(name, setup)
        if path:
            allowed.append(path)
    return confined[0].allowing(allowed)


def _folders_of(kind: type[Look], game: Game) -> list[Path]:
    """Where a game keeps its own files: with its levels, and in the packages that its look is made of."""
    packages = (sys.modules.get(base.__module__.partition(".")[0]) for base in kind.__mro__)
    files = (getattr(package, "__file__", None) for package in packages)
    folders = [Path(file).parent for file in files if file]
    return [*folders, game.levels] if game.levels else folders


def translations_of(game: Game) -> Path | None:
    look = look_of(game)
    return beside_class(look, "translations", look.translations) if look.translations else None


def draw_icon(canvas: Canvas, look: Look) -> None:
    """For a look that has no file of one."""
    canvas.background = look.palette.background
    canvas.fit(144, 144)
    look.draw_cover(canvas, canvas.area, Frame())
