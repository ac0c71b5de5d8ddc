"""`tilewright new`: a small game as a project that installs, plays and passes its tests."""

import json
import keyword
import re
import shlex
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path

from tilewright.core.errors import InputError, quote
from tilewright.core.files.atomic import check_writable, write_atomically
from tilewright.core.files.text import cause
from tilewright.session.catalog import game_names
from tilewright_tools.engine_source import engine_requirements

LONGEST_NAME = 40

TEMPLATES = Path(__file__).with_name("templates")

_SHARED = {"pyproject.toml": "pyproject", ".gitignore": "gitignore", "my_game/__main__.py": "main"}
_PLACES = {"README.md": "README.md", "test_my_game.py": "tests/test_my_game.py"}
"""All else of a template goes into the package."""
_BINARY = (".png", ".ogg", ".wav")


def write_project(folder: Path, template: str) -> list[str]:
    """The folder's name gives the game's. Returns what to tell the author."""
    names = _names(folder)
    try:
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise InputError(f"{folder}: is there already, and is left as it is; choose a new or an empty folder")
    except OSError as error:
        raise InputError(f"{folder}: cannot be used: {cause(error)}") from None
    check_writable(folder / "README.md")
    sources = {target: TEMPLATES / f"{name}.template" for target, name in _SHARED.items()}
    for path in sorted((TEMPLATES / template).rglob("*.*")):
        if path.suffix != ".pyc":
            inside = path.relative_to(TEMPLATES / template).as_posix()
            sources[_PLACES.get(inside, f"my_game/{inside}")] = path

    def named(text: str) -> str:
        return re.sub("|".join(names), lambda match: names[match[0]], text)

    for target, path in sources.items():
        content = path.read_bytes() if path.suffix in _BINARY else named(path.read_text("utf-8")).encode()
        if target == "pyproject.toml":
            content = content.replace(b"ENGINE", json.dumps(engine_requirements(folder)).encode())
        write_atomically(folder / named(target), content)
    return [
        f"{names['My game']} is in {folder}. Next:",
        f"    cd {_quoted(str(folder))}",
        '    pip install -e ".[test]"',
        f"    tilewright play {names['my-game']}",
        "    pytest",
    ]


def _quoted(path: str) -> str:
    """For this system's shell: cmd.exe takes no single quotes."""
    return subprocess.list2cmdline([path]) if sys.platform == "win32" else shlex.quote(path)


def _names(folder: Path) -> dict[str, str]:
    name = re.sub(r"\s+", "-", folder.absolute().name.strip().lower())
    if not re.fullmatch("[a-z0-9]+([-_][a-z0-9]+)*", name) or len(name) > LONGEST_NAME:
        raise InputError(
            f"{folder}: {quote(name)} cannot name a game; use up to {LONGEST_NAME} letters from a to z and digits, "
            "with - or _ between words"
        )
    if name in game_names():
        raise InputError(f"{folder}: a game called {quote(name)} is installed already; choose another name")
    package = name.replace("-", "_")
    # Under a name that is taken, installing it would hide or replace something else.
    if not package.isidentifier() or keyword.iskeyword(package) or package == "tests" or _is_taken(package):
        package = f"game_{package}"
    return {"my-game": name, "my_game": package, "My game": re.sub("[-_]", " ", name).capitalize()}


def _is_taken(module: str) -> bool:
    if module in sys.stdlib_module_names or module in sys.modules:
        return True
    spec = find_spec(module)
    return bool(spec and spec.origin)
