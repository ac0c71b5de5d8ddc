"""Writes the manual's API reference: `python -m tilewright_tools.api_reference > docs/reference.md`.

It reads the source, so that signatures stand as they were written and a field's docstring is found.
"""

import ast
import importlib
import inspect
from collections.abc import Iterator
from functools import cache
from itertools import pairwise

MODULES = ("", ".components", ".events", ".systems", ".grid", ".crowds", ".words", ".view", ".testing", ".gym")

PUBLIC_MEMBERS = {
    "Session": "__init__ level status score scores hash elapsed can_undo script play report save load record",
    "World": "__getitem__ __contains__ find get each at terrain_at terrain inside name named place having word seen "
    "input_of resolve map random spawn put set remove destroy ref travel emit",
    "Level": "name title about source folder solutions map cell",
    "Canvas": "rect text icon picture sketch sketches hotspot small layer clipped "
    "measure wrap snap kept stencil rehearse",
    "Pen": "shape oval box line",
    "Animation": "flipped tinted draw",
    "Crowd": "x y dx dy frame add remove move cells outside in_terrain hits",
    "Sample": "__init__",
    "Picture": "__init__ SUFFIXES",
}
"""For the classes that also have members of the engine's own."""


@cache
def _statements(module: str) -> list[ast.stmt]:
    return ast.parse(inspect.getsource(importlib.import_module(module))).body


def _definitions(body: list[ast.stmt]) -> Iterator[tuple[str, ast.stmt, str]]:
    """Each with its name and its docstring."""
    for node, following in pairwise([*body, ast.Pass()]):
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            yield node.name, node, ast.get_docstring(node) or ""
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            target = node.targets[0] if isinstance(node, ast.Assign) else node.target
            yield ast.unparse(target), node, ast.get_docstring(ast.Module([following], [])) or ""


def _find(module: str, name: str) -> tuple[str, ast.stmt, str]:
    for node in _statements(module):
        if isinstance(node, ast.ImportFrom) and node.module and name in (alias.name for alias in node.names):
            return _find(node.module, name)
    return next((module, node, text) for found, node, text in _definitions(_statements(module)) if found == name)


def _signature(node: ast.stmt) -> str:
    if isinstance(node, ast.FunctionDef):
        marks, result = [ast.unparse(mark) for mark in node.decorator_list], ast.unparse(node.returns or ast.Pass())
        if "property" in marks or "cached_property" in marks:
            return f"{node.name}: {result}"
        arguments = ast.unparse(node.args).removeprefix("self").removeprefix("cls").lstrip(", ")
        return f"{node.name}({arguments})" + ("" if result == "None" else f" -> {result}")
    if isinstance(node, ast.ClassDef):
        return f"class {node.name}" + f"({', '.join(map(ast.unparse, node.bases))})" * bool(node.bases)
    written = ast.unparse(node)
    return written if len(written) <= 100 else written.partition(" = ")[0]


def _members(module: str, node: ast.ClassDef) -> Iterator[tuple[str, ast.stmt, str]]:
    """With those of a base class that is no public name itself."""
    for base in map(ast.unparse, node.bases):
        if base == "Quads" and isinstance((found := _find(module, base))[1], ast.ClassDef):
            yield from _definitions(found[1].body)
    yield from _definitions(node.body)


def _item(node: ast.stmt, text: str, indent: str = "") -> str:
    return f"{indent}- `{_signature(node)}`" + f": {' '.join(text.split())}" * bool(text)


def _entries(module: str) -> Iterator[str]:
    for name in importlib.import_module(module).__all__:
        home, node, text = _find(module, name)
        yield _item(node, text)
        if isinstance(node, ast.ClassDef):
            members = {member: (part, about) for member, part, about in _members(home, node)}
            usual = [one for one in members if (one == "__init__" or one[0] != "_") and one != "stored_as"]
            yield from (_item(*members[one], "  ") for one in PUBLIC_MEMBERS.get(name, "").split() or usual)


def page() -> str:
    lines = [
        "# API reference",
        "",
        "The signatures of [the public surface](api.md), made from the code by",
        "`python -m tilewright_tools.api_reference`.",
    ]
    for module in MODULES:
        lines += ["", f"## tilewright{module}", "", *_entries(f"tilewright{module}")]
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    print(page(), end="")
