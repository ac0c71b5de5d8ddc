"""Tells pictures by their first bytes, and names the files of other tools that people take for ours."""

import re
from pathlib import Path

from tilewright.core.errors import InputError

_ASEPRITE_MAGIC = b"\xe0\xa5"
_PICTURE_MAGIC = re.compile(rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|BM.{4}\0{4}|RIFF.{4}WEBP|II[*+]\0|MM\0[*+]", re.DOTALL)


def is_picture(content: bytes) -> bool:
    return bool(_PICTURE_MAGIC.match(content))


def is_sprite_sheet(document: object) -> bool:
    return isinstance(document, dict) and {"frames", "meta"} <= document.keys()


def refuse_foreign(path: Path, content: object) -> None:
    """`content` is the file's bytes, or the JSON that it holds."""
    if isinstance(content, bytes) and content[4:6] == _ASEPRITE_MAGIC and 0 in content[:14]:
        raise InputError(f"{path}: is an Aseprite file, which cannot be read; export it as a PNG")
    if isinstance(content, dict):
        if "jsonVersion" in content or "layerInstances" in content or "LDtk" in str(content.get("__header__")):
            raise InputError(f"{path}: is from LDtk, which cannot be read; turn on its export of Tiled TMX files")
        if is_sprite_sheet(content):
            raise InputError(f"{path}: is an Aseprite sprite sheet, not a level")
