"""Reads XML within limits, by the encoding that it declares."""

import json
from pathlib import Path
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tilewright.core.errors import InputError
from tilewright.core.files.text import decode
from tilewright.core.values import MAX_NESTING

MAX_ELEMENTS = 500_000


def is_xml(data: bytes) -> bool:
    return data[:4096].decode(json.detect_encoding(data), "ignore").lstrip().startswith("<")


class XmlReader:
    """A DOCTYPE is passed over, and nothing that it names is fetched. An entity is refused, not expanded."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def read(self, data: bytes) -> Element:
        try:
            return self._parse(decode(data, self._path).lstrip())
        except expat.ExpatError as error:
            place = f"line {error.lineno}, column {error.offset + 1}"
            raise InputError(f"{self._path}: {place}: not valid XML: {expat.errors.messages[error.code]}") from None

    def start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self.open_tags) >= MAX_NESTING:
            self._refuse(f"is nested deeper than the limit of {MAX_NESTING}")
        if len(self.lines) >= MAX_ELEMENTS:
            self._refuse(f"has more than the limit of {MAX_ELEMENTS:,} elements")
        self.lines[self.tree.start(tag, attributes)] = self._expat.CurrentLineNumber
        self.open_tags.append(tag)

    def end(self, tag: str) -> None:
        self.open_tags.pop()
        self.tree.end(tag)

    def _parse(self, source: str) -> Element:
        self.lines: dict[Element, int] = {}
        self.tree, self.open_tags = TreeBuilder(insert_comments=True), list[str]()
        self._expat = parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartElementHandler, parser.EndElementHandler = self.start, self.end
        parser.CharacterDataHandler, parser.CommentHandler = self.tree.data, self.tree.comment
        parser.EntityDeclHandler = lambda *_: self._refuse("declares an XML entity, which is never needed; remove it")
        parser.Parse(source, True)
        return self.tree.close()

    def _refuse(self, problem: str) -> None:
        raise InputError(f"{self._path}: line {self._expat.CurrentLineNumber}: {problem}")
