"""A game in a single Python file. Only a path that the user gives on the command line is ever run."""

import importlib.util
import sys
import traceback
from functools import cache
from importlib.machinery import SourceFileLoader
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.access import note_input
from tilewright.core.files.text import as_text
from tilewright.session.catalog import find_game, register_game
from tilewright.session.game import Game


def game_from(argument: str) -> Game:
    """An installed game by its name, or the last `Game` in a `.py` file, which levels and replays can then name."""
    if not argument.lower().endswith(".py"):
        return find_game(argument)
    path = Path(argument)
    games = [value for value in _run(path).values() if isinstance(value, Game)]
    if not games:
        raise InputError(
            f"{path}: defines no game; it needs a line such as MINE = Game(name=..., actions=..., systems=...)"
        )
    register_game(games[-1])
    return games[-1]


@cache
def game_named(argument: str) -> Game:
    """A command may ask for its game several times, and the game's file must run only once."""
    return game_from(argument)


def _run(path: Path) -> dict[str, object]:
    if not path.is_file():
        raise InputError(f"{path}: there is no such file")
    note_input(path)
    # Saves know a component by its module's name, so that is the file's own wherever it can be.
    whole = path.resolve()
    name, source = as_text(whole.parent.name if path.stem == "__init__" else path.stem).replace(".", "_"), str(whole)
    if name in sys.modules or name in sys.stdlib_module_names:
        name += "_game"
    loader = SourceFileLoader(name, source)
    spec = importlib.util.spec_from_file_location(name, source, loader=loader)
    assert spec is not None
    module = sys.modules[name] = importlib.util.module_from_spec(spec)
    if str(whole.parent) not in sys.path:
        sys.path.append(str(whole.parent))
    try:
        loader.exec_module(module)
    except Exception as error:  # the author's own code
        lines = [frame.lineno for frame in traceback.extract_tb(error.__traceback__) if frame.filename == source]
        line, problem = (
            (error.lineno, error.msg) if isinstance(error, SyntaxError) and not lines else ([1, *lines][-1], error)
        )
        raise InputError(f"{path}: line {line}: {type(error).__name__}: {problem}") from error
    return vars(module)
