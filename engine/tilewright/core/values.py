"""Values as people write them in JSON, whether they come from a file or from a program."""

import math
import re
from collections.abc import Iterator, Mapping
from typing import Any

from tilewright.core.errors import InputError, quote

MAX_NESTING = 32

_SURROGATE = re.compile("[\ud800-\udfff]")


def plain(value: object, source: str, place: str = "$", depth: int = 0) -> Any:
    """A copy of a document that holds only what JSON can, so that it can be stored in a save or replay."""
    if depth > MAX_NESTING:
        raise InputError(f"{source}: is nested deeper than the limit of {MAX_NESTING}")
    if isinstance(value, Mapping) and all(isinstance(key, str) for key in value):
        return {
            plain(key, source, place): plain(item, source, f"{place}.{key}", depth + 1) for key, item in value.items()
        }
    if isinstance(value, list | tuple):
        return [plain(item, source, place, depth + 1) for item in value]
    if (
        value is None
        or isinstance(value, int)
        or (isinstance(value, float) and math.isfinite(value))
        or (isinstance(value, str) and not _SURROGATE.search(value))
    ):
        return value
    raise InputError(f"{source}: {place.removeprefix('$.')}: {quote(value)} is not a value that JSON can hold")


def lower_keys(table: Mapping[str, Any], where: str) -> dict[str, Any]:
    """The same table with its keys in lower case."""
    lowered: dict[str, Any] = {}
    for key, value in table.items():
        name = str(key).strip().lower()
        if name in lowered:
            raise InputError(f"{where}: {quote(name)} is given twice; keep one")
        lowered[name] = value
    return lowered


def whole(value: Any) -> Any:
    """Some programs write every number with a point; 3.0 is the whole number 3."""
    return int(value) if isinstance(value, float) and value.is_integer() else value


def texts_in(value: object) -> Iterator[str]:
    """Each text among these lists and tables, but for their keys."""
    if isinstance(value, str):
        yield value
    elif isinstance(value, Mapping | list | tuple):
        for part in value.values() if isinstance(value, Mapping) else value:
            yield from texts_in(part)
