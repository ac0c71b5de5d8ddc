"""Reads Python source for what it needs: the modules that it imports, and the files that it may name."""

import ast
import os
from collections.abc import Iterable, Iterator, Mapping
from importlib.util import find_spec
from pathlib import Path

from tilewright.errors import InputError
from tilewright.view.catalogues import as_mo

_LEFT_OUT = ("__pycache__", "node_modules")


def files_under(folder: Path) -> Iterator[Path]:
    for parent, folders, files in os.walk(folder, followlinks=False):
        folders[:] = sorted(name for name in folders if name[0] != "." and name not in _LEFT_OUT)
        yield from (Path(parent, name) for name in sorted(files) if name[0] != ".")


def package_files(name: str) -> dict[str, Path]:
    """Of a top-level package or module, by their paths from where it is imported."""
    if (spec := find_spec(name)) is None:
        raise InputError(f"the package {name} is not installed")
    if spec.submodule_search_locations is None:
        return {Path(spec.origin).name: Path(spec.origin)} if spec.origin else {}
    folders = map(Path, spec.submodule_search_locations)
    return {f"{name}/{path.relative_to(one).as_posix()}": path for one in folders for path in files_under(one)}


def with_compiled_catalogues(files: Mapping[str, Path | bytes]) -> dict[str, Path | bytes]:
    """So that an export needs no Babel."""
    sources = {name: file for name, file in files.items() if name.endswith(".po") and isinstance(file, Path)}
    compiled = {f"{name.removesuffix('.po')}.mo": as_mo(file) for name, file in sources.items()}
    return {name: file for name, file in files.items() if name not in sources} | compiled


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
    return {node.value for node in _nodes(files) if isinstance(node, ast.Constant) and isinstance(node.value, str)}


def _nodes(files: Iterable[Path]) -> Iterator[ast.AST]:
    for path in files:
        try:
            yield from ast.walk(ast.parse(path.read_bytes())) if path.suffix == ".py" else ()
        except (SyntaxError, ValueError):  # nothing imports it, or the game would not have loaded
            continue
