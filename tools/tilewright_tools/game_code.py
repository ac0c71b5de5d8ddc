"""A game's own Python files, which `play --watch` runs again when one of them is saved."""

import importlib
import importlib.util
import sys
import sysconfig
import traceback
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from types import ModuleType

from tilewright.core.errors import InputError, TilewrightError
from tilewright.core.state import KINDS
from tilewright.session.catalog import find_game, forget_game, package_of, register_game
from tilewright_tools.game_file import game_named


class GameFiles:
    """`argument` is the game as the command line gave it: a name, or a `.py` file."""

    def __init__(self, argument: str) -> None:
        self._argument = argument
        self._name = game_named(argument).name
        self._files: set[Path] = set()

    def files(self) -> set[Path]:
        self._files |= {_file_of(module) for module in self._modules().values()}
        return self._files

    @contextmanager
    def run_afresh(self) -> Iterator[None]:
        """Inside, the game is made by today's files. If that fails, or what is done inside does, the old code stays."""
        game, modules, kinds = find_game(self._name), self._modules(), dict(KINDS)
        for name, module in modules.items():
            del sys.modules[name]
            # Python would trust bytecode from the same second, if the file has kept its length.
            Path(importlib.util.cache_from_source(str(_file_of(module)))).unlink(missing_ok=True)
        importlib.invalidate_caches()
        game_named.cache_clear()
        forget_game(self._name)
        try:
            yield
        except Exception as error:  # the author's own code
            for name in self._modules():
                del sys.modules[name]
            sys.modules.update(modules)
            KINDS.update(kinds)
            register_game(game)
            game_named.cache_clear()
            raise InputError(self._described(error)) from error

    def _modules(self) -> dict[str, ModuleType]:
        modules = {
            name: one for name, one in list(sys.modules.items()) if str(getattr(one, "__file__", "")).endswith(".py")
        }
        return {name: module for name, module in modules.items() if self._is_own(name, _file_of(module))}

    def _is_own(self, name: str, file: Path) -> bool:
        package = name.partition(".")[0]
        if not self._argument.lower().endswith(".py"):
            return package == package_of(self._name)
        libraries = [Path(sysconfig.get_path(kind)).resolve() for kind in ("stdlib", "purelib", "platlib")]
        if package in ("__main__", "tilewright", "tilewright_tools") or any(map(file.is_relative_to, libraries)):
            return False
        return file.is_relative_to(Path(self._argument).resolve().parent)

    def _described(self, error: BaseException) -> str:
        """The file and the line. That file is watched from now on, even if it has never been imported."""
        cause = error.__cause__ if isinstance(error, TilewrightError) and error.__cause__ else error
        folders = {file.parent for file in self._files}
        places = [(Path(frame.filename), frame.lineno) for frame in traceback.extract_tb(cause.__traceback__)]
        if isinstance(cause, SyntaxError) and cause.filename:
            places.append((Path(cause.filename), cause.lineno))
        own = [(file.resolve(), line) for file, line in places if file.resolve().parent in folders]
        if not own:
            return str(error) if isinstance(error, TilewrightError) else f"{type(error).__name__}: {error}"
        file, line = own[-1]
        self._files.add(file)
        problem = cause.msg if isinstance(cause, SyntaxError) else cause
        return f"{file.name}: line {line}: {type(cause).__name__}: {problem}"


def _file_of(module: ModuleType) -> Path:
    return Path(module.__file__ or "").resolve()
