"""The collections of levels in the player's folder."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from tilewright.errors import InputError, quote, warn
from tilewright.files.documents import read_document
from tilewright.storage.entries import is_device
from tilewright.storage.player_folder import data_folder, file_name

MANIFEST, ORDER = "collection.json", "order.txt"


class Manifest(msgspec.Struct, kw_only=True):
    format: int = 1
    name: str
    game: str | int
    title: str = ""
    author: str = ""
    about: str = ""


class Collection(NamedTuple):
    manifest: Manifest
    folder: Path
    """Its `order.txt` names all its levels."""

    @property
    def title(self) -> str:
        return self.manifest.title or self.manifest.name


def read_manifest(path: Path) -> Manifest:
    manifest = read_document(path, Manifest)
    manifest.name, manifest.game = manifest.name.strip().lower(), str(manifest.game).strip().lower()
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", manifest.name) or is_device(manifest.name):
        raise InputError(
            f"{path}: name: {quote(manifest.name)} cannot name a collection; use up to 60 letters, digits, - and _"
        )
    return manifest


def order_text(chapters: dict[str, str]) -> bytes:
    lines, last = [], ""
    for name, chapter in chapters.items():
        lines += [f"# {chapter}"] * (chapter != last) + [name]
        last = chapter
    return "\n".join([*lines, ""]).encode()


def manifest_text(manifest: Manifest) -> bytes:
    given = {key: value for key, value in msgspec.to_builtins(manifest).items() if value}
    return msgspec.json.format(msgspec.json.encode(given)) + b"\n"


def name_from(title: str) -> str:
    """One that a collection or a level's file may have."""
    name = "-".join(re.findall(r"\w+", title.lower()))[:40].strip("-") or "level"
    return f"{name}-1" if is_device(name) else name


def folder_of(game: str) -> Path:
    return data_folder() / "collections" / file_name(game)


def installed(game: str | None = None) -> list[Collection]:
    """Of one game, or of all."""
    found, root = [], folder_of(game or "")
    with suppress(OSError):
        for path in sorted(root.glob(f"{'' if game else '*/'}[!.]*/{MANIFEST}")):
            try:
                found.append(Collection(read_manifest(path), path.parent))
            except InputError as error:
                warn(f"{error}. Install the collection again")
    return found
