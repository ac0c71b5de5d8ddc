"""Reads Python source for what it needs: the modules that it imports, and the files that it may name."""

import ast
import os
from collections.abc import Iterable, Iterator
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from tilewright.core.errors import InputError

_LEFT_OUT = ("__pycache__", "node_modules")
_TAKING_PATHS = ("Path", "with_name", "joinpath", "join", "glob", "rglob", "listdir", "scandir")


def files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, followlinks=False):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _LEFT_OUT)
        yield from (Path(parent, name) for name in sorted(files) if name[0] != ".")


def package_files(name: str) -> dict[str, Path]:
    """The files of a top-level package or module, by their paths from where it is imported."""
    spec = find_spec(name)
    if spec is None:
        raise InputError(f"the package {name} is not installed")
    if spec.submodule_search_locations is None:
        return {Path(spec.origin).name: Path(spec.origin)} if spec.origin else {}
    folders = map(Path, spec.submodule_search_locations)
    return {f"{name}/{path.relative_to(one).as_posix()}": path for one in folders for path in files_under(one)}


def imports_in(files: Iterable[Path]) -> set[str]:
    """With `from a import b` as both `a` and `a.b`, since `b` may be a module."""
    found = set()
    for node in _nodes(files):
        if isinstance(node, ast.Import):
            found |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            found |= {node.module, *(f"{node.module}.{alias.name}" for alias in node.names)}
    return found


def texts_in(files: Iterable[Path]) -> set[str]:
    return _texts(_nodes(files))


def paths_in(files: Iterable[Path]) -> set[str]:
    """The texts that are used as paths: those with a / in them, beside the operator /, or given to a path's function.

    Any other text, such as a thing's name, may happen to be the name of a folder that is no part of the game.
    """
    nodes = list(_nodes(files))
    used: list[ast.AST] = []
    for node in nodes:
        if isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div):
            used += [node.left, node.right]
        elif isinstance(node, ast.Call) and _name_of(node.func) in _TAKING_PATHS:
            used += node.args
    names = {node.id for node in used if isinstance(node, ast.Name)}
    names |= {part.id for node in nodes if isinstance(node, ast.JoinedStr) for part in _start_of_path(node)}
    for node in nodes:  # a constant such as ART = "art"
        if isinstance(node, ast.Assign) and any(_name_of(target) in names for target in node.targets):
            used.append(node.value)
    return {text for text in _texts(nodes) if "/" in text} | _texts(used)


def _start_of_path(text: ast.JoinedStr) -> Iterator[ast.Name]:
    """`ART` in `f"{ART}/hero.png"`."""
    for part, following in pairwise(text.values):
        is_folder = isinstance(following, ast.Constant) and str(following.value).startswith("/")
        if is_folder and isinstance(part, ast.FormattedValue) and isinstance(part.value, ast.Name):
            yield part.value


def _name_of(node: ast.AST) -> str:
    return getattr(node, "id", "") or getattr(node, "attr", "")


def _texts(nodes: Iterable[ast.AST]) -> set[str]:
    return {node.value for node in nodes if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def _nodes(files: Iterable[Path]) -> Iterator[ast.AST]:
    for path in files:
        try:
            yield from ast.walk(ast.parse(path.read_bytes())) if path.suffix == ".py" else ()
        except (SyntaxError, ValueError):  # nothing imports it, or the game would not have loaded
            continue
