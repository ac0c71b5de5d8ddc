"""The collections of levels in the player's folder."""

import re
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import msgspec

from tilewright.core.errors import InputError, quote, warn
from tilewright.core.files.documents import read_document
from tilewright.core.files.home import COLLECTIONS, data_folder, file_name
from tilewright.core.files.root import composed
from tilewright.levels.sharing.entries import is_device

MANIFEST, ORDER = "collection.json", "order.txt"


class Manifest(msgspec.Struct, kw_only=True):
    format: int = 1
    name: str
    game: str | int
    title: str = ""
    author: str = ""
    about: str = ""

    @property
    def signature(self) -> str:
        """The collection's author, in the form in which two authors are compared."""
        return " ".join(composed(self.author).casefold().split())


class Collection(NamedTuple):
    manifest: Manifest
    folder: Path
    """The collection's folder, whose `order.txt` names all its levels."""

    @property
    def title(self) -> str:
        return self.manifest.title or self.manifest.name

    @property
    def description(self) -> str:
        return f"{quote(self.title)} by {self.manifest.author or 'an unnamed author'}"


def read_manifest(path: Path) -> Manifest:
    manifest = read_document(path, Manifest)
    manifest.name, manifest.game = composed(manifest.name).strip().lower(), str(manifest.game).strip().lower()
    if not re.fullmatch(r"\w([\w .-]{0,58}\w)?", manifest.name) or is_device(manifest.name):
        raise InputError(
            f"{path}: name: {quote(manifest.name)} cannot name a collection; use up to 60 letters, digits, - and _"
        )
    return manifest


def order_text(chapters: dict[str, str]) -> bytes:
    """The `order.txt` of these levels, each with its chapter."""
    lines, last = [], ""
    for name, chapter in chapters.items():
        if chapter != last:
            lines.append(f"# {chapter}")
        lines.append(f"./{name}" if name.startswith("#") else name)  # or the line would open a chapter
        last = chapter
    return "\n".join([*lines, ""]).encode()


def manifest_text(manifest: Manifest) -> bytes:
    given = {key: value for key, value in msgspec.to_builtins(manifest).items() if value}
    return msgspec.json.format(msgspec.json.encode(given)) + b"\n"


def name_from(title: str) -> str:
    """A name, made from a title, that a collection or a level's file may have."""
    name = "-".join(re.findall(r"\w+", composed(title).lower()))[:40].strip("-") or "level"
    return f"{name}-1" if is_device(name) else name


def folder_of(game: str) -> Path:
    return data_folder() / COLLECTIONS / file_name(game)


def installed(game: str | None = None) -> list[Collection]:
    """The installed collections of one game, or of all games."""
    found, root = [], folder_of(game or "")
    with suppress(OSError):
        for path in sorted(root.glob(f"{'' if game else '*/'}[!.]*/{MANIFEST}")):
            try:
                found.append(Collection(read_manifest(path), path.parent))
            except InputError as error:
                warn(f"{error}. Install the collection again")
    return found
