"""Reads Tiled's XML, and gives it the shape of Tiled's JSON so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tilewright.errors import InputError
from tilewright.files.documents import MAX_NESTING

MAX_ELEMENTS = 500_000

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_SHAPES = ("point", "ellipse", "polygon", "polyline", "text", "capsule")


class _Parser:
    """A DOCTYPE is passed over, and nothing that it names is fetched. An entity is refused, not expanded."""

    def __init__(self, path: Path) -> None:
        self.lines: dict[Element, int] = {}
        self._path, self._tree, self._open = path, TreeBuilder(insert_comments=True), list[str]()
        self._expat = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        parser.CharacterDataHandler, parser.CommentHandler = self._tree.data, self._tree.comment
        parser.EntityDeclHandler = lambda *_: self._refuse("declares an XML entity, which a map never needs; remove it")

    def parse(self, text: str) -> Element:
        try:
            self._expat.Parse(text.lstrip(), True)
        except expat.ExpatError as error:
            place = f"line {error.lineno}, column {error.offset + 1}"
            raise InputError(f"{self._path}: {place}: not valid XML: {expat.errors.messages[error.code]}") from None
        return self._tree.close()

    def _refuse(self, problem: str) -> None:
        raise InputError(f"{self._path}: line {self._expat.CurrentLineNumber}: {problem}")

    def _is_cell(self, tag: str) -> bool:
        return tag == "tile" and self._open[-1:] in (["data"], ["chunk"])

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._is_cell(tag):  # kept as CSV: an element for each cell of a large map would fill the memory
            self._tree.data(f"{attributes.get('gid', 0)},")
        elif len(self._open) >= MAX_NESTING:
            self._refuse(f"is nested deeper than the limit of {MAX_NESTING}")
        elif len(self.lines) >= MAX_ELEMENTS:
            self._refuse(f"has more than the limit of {MAX_ELEMENTS:,} elements")
        else:
            self.lines[self._tree.start(tag, attributes)] = self._expat.CurrentLineNumber
        self._open.append(tag)

    def _end(self, tag: str) -> None:
        self._open.pop()
        if not self._is_cell(tag):
            self._tree.end(tag)


def read_markup(text: str, path: Path) -> dict[str, Any]:
    """Each part also has its `$line` and its `$element`. Numbers stay text."""
    parser = _Parser(path)
    return _shaped(parser.parse(text), parser.lines)


def _shaped(element: Element, lines: dict[Element, int]) -> dict[str, Any]:
    part: dict[str, Any] = {**element.attrib, "$line": lines[element], "$element": element}
    if element.tag in ("map", "template", *_LAYERS):
        part["type"] = _LAYERS.get(element.tag, element.tag)
    for child in element:
        match child.tag:
            case "properties":
                part["properties"] = _properties(child)
            case "image":
                part |= {"image": child.get("source", ""), "transparentcolor": child.get("trans")}
            case "tileoffset":
                part["tileoffset"] = dict(child.attrib)
            case "animation":
                part["animation"] = [dict(frame.attrib) for frame in child.iter("frame")]
            case "data":
                part |= {"encoding": child.get("encoding"), "compression": child.get("compression")}
                part["data"] = "".join([child.text or "", *(inner.tail or "" for inner in child)])
                part["chunks"] = [{**chunk.attrib, "data": chunk.text or ""} for chunk in child.iter("chunk")]
            case "tileset" | "object" if element.tag == "template":
                part[child.tag] = _shaped(child, lines)
            case "tileset" | "object" | "tile":
                part.setdefault(f"{child.tag}s", []).append(_shaped(child, lines))
            case tag if tag in _LAYERS:
                part.setdefault("layers", []).append(_shaped(child, lines))
            case tag if tag in _SHAPES:
                part[tag] = True
    return part


def _properties(element: Element) -> list[dict[str, Any]]:
    found = []
    for child in element.findall("property"):
        members = child.find("properties")
        text = child.get("value", child.text or "")
        found.append({**child.attrib, "value": text if members is None else {"$members": _properties(members)}})
    return found
