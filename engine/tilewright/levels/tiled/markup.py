"""Reads Tiled's XML, and gives it the shape of Tiled's JSON so that one reader serves both."""

from pathlib import Path
from typing import Any
from xml.etree.ElementTree import Element

from tilewright.core.files.xml import XmlReader

_LAYERS = {"layer": "tilelayer", "objectgroup": "objectgroup", "imagelayer": "imagelayer", "group": "group"}
_SHAPES = ("point", "ellipse", "polygon", "polyline", "text", "capsule")


class _MapReader(XmlReader):
    """Keeps a layer's `<tile>` elements as CSV: an element for each cell of a large map would fill the memory."""

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if self._is_cell(tag):
            self.tree.data(f"{attributes.get('gid', 0)},")
        else:
            super().start(tag, attributes)

    def end(self, tag: str) -> None:
        if not self._is_cell(tag):
            super().end(tag)

    def _is_cell(self, tag: str) -> bool:
        return tag == "tile" and self.open_tags[-1:] in (["data"], ["chunk"])


def read_markup(data: bytes, path: Path) -> dict[str, Any]:
    """Each part also has its `$line` and its `$element`. Numbers stay text."""
    reader = _MapReader(path)
    return _shaped(reader.read(data), reader.lines)


def _shaped(element: Element, lines: dict[Element, int]) -> dict[str, Any]:
    part: dict[str, Any] = {**element.attrib, "$line": lines[element], "$element": element}
    if element.tag in ("map", "template", *_LAYERS):
        part["type"] = _LAYERS.get(element.tag, element.tag)
    if element.tag == "imagelayer" and "offsetx" not in part:  # before Tiled 0.15
        part |= {"offsetx": part.get("x", 0), "offsety": part.get("offsety", part.get("y", 0))}
    for child in element:
        if child.tag in ("tileset", "object") and element.tag == "template":
            part[child.tag] = _shaped(child, lines)
        elif child.tag in ("tileset", "object", "tile"):
            part.setdefault(f"{child.tag}s", []).append(_shaped(child, lines))
        elif child.tag in _LAYERS:
            part.setdefault("layers", []).append(_shaped(child, lines))
        else:
            part |= _keys_for(child)
    return part


def _keys_for(child: Element) -> dict[str, Any]:
    """What Tiled's JSON has in place of a child element that is no part of its own."""
    match child.tag:
        case "properties":
            return {"properties": _properties(child)}
        case "image":
            data = child.findtext("data")
            embedded = data and f"data:;base64,{data}"
            return {"image": child.get("source") or embedded, "transparentcolor": child.get("trans")}
        case "tileoffset":
            return {"tileoffset": dict(child.attrib)}
        case "animation":
            return {"animation": [dict(frame.attrib) for frame in child.iter("frame")]}
        case "data":
            return {
                "encoding": child.get("encoding"),
                "compression": child.get("compression"),
                "data": "".join([child.text or "", *(inner.tail or "" for inner in child)]),
                "chunks": [{**chunk.attrib, "data": chunk.text or ""} for chunk in child.iter("chunk")],
            }
    return {child.tag: True} if child.tag in _SHAPES else {}


def _properties(element: Element) -> list[dict[str, Any]]:
    return [_property(child) for child in element.findall("property")]


def _property(element: Element) -> dict[str, Any]:
    value: object = element.get("value", element.text or "")
    if element.get("type") == "list":
        value = [_property(item) for item in element.findall("item")]
    elif (members := element.find("properties")) is not None:
        value = {"$members": _properties(members)}
    return {**element.attrib, "value": value}
