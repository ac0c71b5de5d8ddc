"""Reads JSON as people write it, and checks it against a type with errors that name the place."""

import json
import re
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any, TypeVar

import msgspec

from tilewright.core.errors import InputError, NewerFormatError, complain, quote, suggest
from tilewright.core.files.root import note_read
from tilewright.core.files.text import read_text
from tilewright.core.values import MAX_NESTING, lower_keys, plain, whole

S = TypeVar("S", bound=msgspec.Struct)

# Strings are matched first so that nothing inside one is taken for a comment or a comma. Their closing
# quote is optional so that an unclosed one is scanned once, not again from every quote within it.
_STRING = r'"(?:[^"\\\n]|\\.)*+"?'
_COMMENTS = re.compile(_STRING + r"|(//[^\n]*|/\*[\s\S]*?(?:\*/|\Z))")
_TRAILING_COMMAS = re.compile(_STRING + r"|(,)(?=\s*+[]}])")
_KEYS_AND_BRACES = re.compile(rf"({_STRING})(\s*+:)?|[{{}}]")
_WRONG_CHOICE = re.compile(
    r"(?:Invalid enum value '?(?P<value>.*?)'?|Object contains unknown field `(?P<key>.*?)`)(?: - at `(?P<place>.*)`)?$"
)


class _RepeatedKeyError(Exception):
    pass


def read_json(path: Path, *, with_repeats: bool = False) -> Any:
    """The value in a JSON file, which may have comments and trailing commas.

    A repeated key is an error. `with_repeats`, it is kept, with a NUL and a number added to it.
    """
    value = parse_json(read_text(path), path, with_repeats=with_repeats)
    note_read(path)
    return value


def has_comments(text: str) -> bool:
    return any(match[1] for match in _COMMENTS.finditer(text))


def parse_json(text: str, path: Path | str, *, with_repeats: bool = False) -> Any:
    if not text.strip():
        raise InputError(f"{path}: the file is empty")
    for pattern in (_COMMENTS, _TRAILING_COMMAS):
        text = pattern.sub(_blank_out, text)
    try:
        return json.loads(text, object_pairs_hook=_object_with_repeats if with_repeats else _object)
    except json.JSONDecodeError as error:
        problem = error.msg.removesuffix(" at").removesuffix(" starting")
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"{path}: {place}: not valid JSON: {problem[0].lower()}{problem[1:]}") from None
    except _RepeatedKeyError:
        raise InputError(f"{path}: {_first_repeat(text)}") from None
    except RecursionError:
        raise InputError(f"{path}: is nested deeper than the limit of {MAX_NESTING}") from None
    except ValueError:
        raise InputError(f"{path}: holds a number with too many digits") from None


def typed(document: object, kind: type[S], where: str) -> S:
    """A JSON object as a struct. Keys may be in any letter case; an unknown one is an error, and null is the default.

    If the struct has a `format`, its default is the newest version that this release reads. A file that
    names none is in format 1.
    """
    if not isinstance(document, Mapping):
        raise InputError(f"{where}: expected an object in {{ }}, not {quote(document)}")
    table = {key: whole(value) for key, value in lower_keys(document, where).items() if value is not None}
    fields = _fields(kind)
    if "format" in fields:
        _check_format(table.setdefault("format", 1), fields["format"].default, where)
    table.pop("$schema", None)
    for key in table:
        if key not in fields:
            complain(f"{where}: unknown key {quote(key)}; {suggest(key, fields)}")
    values = {}
    for key, field in fields.items():
        if key not in table and field.required:
            raise InputError(f"{where}: the key {quote(key)} is missing; add it")
        try:
            if key in table:
                values[field.name] = msgspec.convert(table[key], field.type)
        except msgspec.ValidationError as error:
            problem, _, place = str(error).replace("`", "").partition(" - at $")
            message = f"{where}: {key}{place}: {problem[0].lower()}{problem[1:]}{choices_for(error, field.type)}"
            if field.required:
                raise InputError(message) from None
            complain(message)
    return kind(**values)


def choices_for(error: msgspec.ValidationError, kind: object) -> str:
    """If the error is a wrong choice or an unknown key, the end of its message, which lists the right ones."""
    found = _WRONG_CHOICE.match(str(error))
    if not found:
        return ""
    kinds = _alternatives(msgspec.inspect.type_info(kind))
    for name in re.findall(r"\.(\w+)", found["place"] or ""):
        fields = (field for one in kinds for field in getattr(one, "fields", ()) if field.encode_name == name)
        kinds = [one for field in fields for one in _alternatives(field.type)]
    if found["value"] is None:
        return "; " + suggest(
            found["key"], [field.encode_name for one in kinds for field in getattr(one, "fields", ())]
        )
    return "; " + suggest(found["value"], [str(value) for one in kinds for value in getattr(one, "values", ())])


def _alternatives(kind: msgspec.inspect.Type) -> list[msgspec.inspect.Type]:
    """All that a value may be, or the items in it."""
    inner = [getattr(kind, name) for name in ("type", "item_type", "value_type") if hasattr(kind, name)]
    inner += getattr(kind, "types", ())
    return [one for part in inner for one in _alternatives(part)] if inner else [kind]


def read_document(path: Path, kind: type[S]) -> S:
    """A JSON file as a struct. Bad content raises `InputError`, naming the file and the place."""
    return typed(plain(read_json(path), str(path)), kind, str(path))


@cache
def _fields(kind: type[msgspec.Struct]) -> dict[str, msgspec.structs.FieldInfo]:
    return {field.encode_name: field for field in msgspec.structs.fields(kind)}


def _check_format(version: object, newest: int, where: str) -> None:
    if isinstance(version, bool) or not isinstance(version, int) or version < 1:
        raise InputError(f"{where}: format: {quote(version)} is not a format version; write {newest}")
    if version > newest:
        raise NewerFormatError(
            f"{where}: is in format {version}, and this release reads up to {newest}; upgrade Tilewright"
        )


def _blank_out(match: re.Match[str]) -> str:
    # Spaces take the place of what goes, so that lines and columns in errors stay true.
    return re.sub(r"[^\n]", " ", match[1]) if match[1] else match[0]


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table = dict(pairs)
    if len(table) < len(pairs):
        raise _RepeatedKeyError
    return table


def _object_with_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    table: dict[str, Any] = {}
    for key, value in pairs:
        table[f"{key}\0{len(table)}" if key in table else key] = value
    return table


def _first_repeat(text: str) -> str:
    open_objects: list[set[str]] = []
    for match in _KEYS_AND_BRACES.finditer(text):
        if match[0] == "{":
            open_objects.append(set())
        elif match[0] == "}":
            open_objects.pop()
        elif match[2]:
            key = json.loads(match[1])
            if key in open_objects[-1]:
                line = text.count("\n", 0, match.start()) + 1
                return f"line {line}: the key {quote(key)} is given twice; keep one"
            open_objects[-1].add(key)
    raise AssertionError("the parser saw a repeated key")
