"""JSON Schemas for levels, word packs and stories, made from the types that read them.

python -m tilewright_tools.schemas docs/schemas
"""

import inspect
import json
import sys
import typing
from pathlib import Path
from typing import Any

import msgspec

from tilewright.components import FACINGS
from tilewright.core.geometry import GRIDS
from tilewright.core.settings import fields_of
from tilewright.levels.json.level import LevelFile
from tilewright.levels.story import Story
from tilewright.plugins.words.language.pack import KEYS_BY_KIND, Definition, PackFile, ReactionEntry, StepEntry
from tilewright.plugins.words.language.registry import NATIVE, look_up
from tilewright.session.catalog import installed_games

Schema = dict[str, Any]

_DIALECT = {"$schema": "https://json-schema.org/draft/2020-12/schema"}
_THING: Schema = {
    "type": ["string", "object", "null"],
    "required": ["name"],
    "properties": {
        "name": {"type": "string"},
        "facing": {"enum": [*FACINGS]},
        "health": {"type": "integer", "minimum": 1},
    },
}


def _schema(kind: Any) -> Schema:
    """With every struct written out in place."""
    (schema,), structs = msgspec.json.schema_components([kind], ref_template="{name}")

    def whole(part: Any) -> Any:
        if isinstance(part, dict):
            part = structs[part["$ref"]] if "$ref" in part else part
            made = {key: whole(value) for key, value in part.items()}
            if "anyOf" in made:  # versions of msgspec differ in where they put null
                made["anyOf"].sort(key=lambda option: option == {"type": "null"})
            return made
        return [whole(item) for item in part] if isinstance(part, list) else part

    return dict(whole(schema))


def _object(kind: type[msgspec.Struct], /, **finer: Schema) -> Schema:
    """A struct's own schema, closed, with finer ones for the fields that it leaves to later checks."""
    schema: Schema = _schema(kind)
    return schema | {"properties": schema["properties"] | finer, "additionalProperties": False}


def _one_of(table: str) -> Schema:
    """Other packages may register more, so the known names are offered and not required."""
    return {"anyOf": [{"enum": sorted(NATIVE[table])}, {"type": "string"}]}


def _when(key: str, value: object, then: Schema) -> Schema:
    return {"if": {"properties": {key: {"const": value}}, "required": [key]}, "then": then}


def _effect() -> Schema:
    cases = []
    for name, (function, *_) in sorted(NATIVE["effect"].items()):
        assert function is not None
        hints = typing.get_type_hints(function, include_extras=True)
        parameters = list(inspect.signature(function).parameters.values())[2:]
        keys = {one.name: _schema(hints.get(one.name, Any)) for one in parameters}
        required = [one.name for one in parameters if one.default is one.empty]
        cases.append(
            _when(
                "effect",
                name,
                {"properties": {"effect": {}, **keys}, "required": required, "additionalProperties": False},
            )
        )
    return {"type": "object", "required": ["effect"], "properties": {"effect": _one_of("effect")}, "allOf": cases}


def _words() -> Schema:
    look_up("effect", "win", "the schema")  # loads the registry
    reaction = _object(ReactionEntry, on=_one_of("trigger"), do={"type": "array", "items": _effect()})
    definition = _object(
        Definition,
        kind={"enum": [*KEYS_BY_KIND]},
        traits={"type": "array", "items": _one_of("trait")},
        reactions={"type": "array", "items": reaction},
        steps={"type": "array", "items": _object(StepEntry)},
        verb=_one_of("verb"),
        condition=_one_of("condition"),
    )
    either = [{"required": ["kind"]}, {"required": ["same_as"]}]
    return {"type": "object", "additionalProperties": definition | {"oneOf": either}}


def _settings(kind: type) -> Schema:
    keys = {}
    for name, field in fields_of(kind).items():
        limits = {"minimum": field.low, "maximum": field.high, "default": msgspec.to_builtins(field.default)}
        keys[name] = msgspec.json.schema(field.kind) | {
            key: value for key, value in limits.items() if value is not None
        }
    return {"properties": {"settings": {"properties": keys, "additionalProperties": False}}}


def schemas() -> dict[str, str]:
    games, link = installed_games()[0], {"$schema": {"type": "string"}}
    cell = {"anyOf": [_THING, {"type": "array", "items": _THING}]}
    level = _object(
        LevelFile,
        game={"anyOf": [{"enum": [game.name for game in games]}, {"type": ["string", "integer"]}]},
        words=_words(),
        grid={"enum": [*GRIDS]},
        legend={"type": "object", "additionalProperties": cell},
        map={"type": "array", "items": {"type": ["string", "array"], "items": cell}},
        **link,
    )
    level["allOf"] = [_when("game", game.name, _settings(game.settings)) for game in games]
    made = {"level": level, "pack": _object(PackFile, words=_words(), **link), "story": msgspec.json.schema(Story)}
    return {f"{name}.schema.json": json.dumps(_DIALECT | schema, indent=1) + "\n" for name, schema in made.items()}


if __name__ == "__main__":
    for file, text in schemas().items():
        (Path(sys.argv[1]) / file).write_text(text, encoding="utf-8")
