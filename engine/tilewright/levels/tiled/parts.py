"""One part of a Tiled file, from either format, read with errors that name its place."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError, quote
from tilewright.core.files.access import note_input
from tilewright.core.files.documents import parse_json
from tilewright.core.files.foreign import refuse_foreign
from tilewright.core.files.root import named_file
from tilewright.core.files.text import decode, read_bytes
from tilewright.core.files.xml import is_xml
from tilewright.core.values import plain
from tilewright.levels.tiled.markup import read_markup

Rgba = tuple[float, float, float, float]

_LARGEST = 2**32


@dataclass(frozen=True)
class Part:
    values: Mapping[str, Any]
    path: Path
    label: str = ""

    @classmethod
    def read(cls, path: Path) -> "Part":
        """The content tells XML from JSON, whatever the file is called."""
        data = read_bytes(path)
        document = read_markup(data, path) if is_xml(data) else parse_json(decode(data, path), path)
        refuse_foreign(path, document)
        if not isinstance(document, dict):
            raise InputError(f"{path}: is not a file from Tiled")
        return cls(document, path)

    @property
    def where(self) -> str:
        line = self.values.get("$line")
        return ": ".join(filter(None, [str(self.path), f"line {line}" if line else "", self.label]))

    def error(self, problem: str) -> InputError:
        return InputError(f"{self.where}: {problem}")

    def number(self, key: str, default: float | None = None) -> float:
        value = self.values.get(key, default)
        if value is None:
            raise self.error(f"{quote(key)} is missing")
        try:
            number = float(value)
            if abs(number) <= _LARGEST:
                return number
        except (TypeError, ValueError, OverflowError):
            pass
        raise self.error(f"{key}: {quote(value)} is not a number that a map can hold")

    def whole(self, key: str, default: int | None = None, low: int = 0, high: int = _LARGEST - 1) -> int:
        number = self.number(key, default)
        if number != int(number) or not low <= number <= high:
            raise self.error(f"{key}: {number:.12g} is not a whole number from {low} to the limit of {high}")
        return int(number)

    def flag(self, key: str, default: bool = False) -> bool:
        return self.values.get(key, default) not in (False, None, "0", "false")

    def text(self, key: str, default: str = "") -> str:
        value = self.values.get(key)
        if not isinstance(value, str | None):
            raise self.error(f"{key}: {quote(value)} is not text")
        return str(plain(value, self.where, key)) if value else default

    def color(self, key: str) -> Rgba | None:
        """From Tiled's `#RRGGBB` or `#AARRGGBB`."""
        code = self.text(key).removeprefix("#")
        if not code:
            return None
        if not re.fullmatch("([0-9a-fA-F]{2}){3,4}", code):
            raise self.error(f"{key}: {quote(code)} is not a colour")
        alpha, red, green, blue = (channel / 255 for channel in bytes.fromhex(code.rjust(8, "f")))
        return red, green, blue, alpha

    def part(self, key: str) -> "Part":
        value = self.values.get(key) or {}
        if not isinstance(value, dict):
            raise self.error(f"{key}: expected an object in {{ }}")
        return Part(value, self.path, key)

    def parts(self, key: str) -> list["Part"]:
        values = self.values.get(key) or []
        if isinstance(values, dict) and all(isinstance(value, dict) for value in values.values()):
            values = [{"id": name, **value} for name, value in values.items()]  # tiles, before Tiled 1.2
        if not isinstance(values, list) or not all(isinstance(value, dict) for value in values):
            raise self.error(f"{key}: expected a list of objects")
        kind = key.removesuffix("s")
        return [
            Part(one, self.path, f"{kind} {quote(one.get('name') or one.get('id', at))}")
            for at, one in enumerate(values, 1)
        ]

    @property
    def kind(self) -> str:
        """The part's class, which Tiled has called `class` and `type` by turns."""
        return self.text("class") or self.text("type")

    def file(self, key: str) -> Path:
        """A file that this part names. It must be a plain one on this machine."""
        name = self.text(key).replace("\\", "/")
        if name.startswith("//") or "://" in name:
            raise self.error(f"{quote(name)} is on a network, and a map never fetches anything; copy it beside the map")
        path = named_file(self.path.parent, name)
        note_input(path)
        if not os.path.isfile(path):
            raise self.error(f'"{name}" is missing; it was looked for in {self.path.parent}')
        return path

    def properties(self) -> dict[str, Any]:
        given = self.values.get("properties")
        if isinstance(given, dict):  # before Tiled 1.2
            return dict(plain(given, self.where))
        return {one.text("name"): one._typed() for one in self.parts("properties")}

    def _typed(self) -> Any:
        kind, value = self.text("type"), self.values.get("value", "")
        if isinstance(value, dict) and "$members" in value:
            return Part({"properties": value["$members"]}, self.path).properties()
        if kind == "list" and isinstance(value, list):
            items = (item if isinstance(item, dict) and "value" in item else {"value": item} for item in value)
            return [Part(item, self.path, self.label)._typed() for item in plain(list(items), self.where)]
        if isinstance(value, str) and kind == "bool":
            return self.flag("value")
        if isinstance(value, str) and kind in ("int", "float", "object"):
            try:
                value = int(value) if re.fullmatch("-?[0-9]{1,30}", value) else float(value)
            except ValueError:
                value = math.nan
        return plain(value, f"{self.path}: property {quote(self.text('name'))}", "value")
