"""The files inside a collection or a level code: which are taken, and within what limits."""

import io
import re
import zipfile
from collections.abc import Iterable, Mapping
from pathlib import Path

from tilewright.core.errors import InputError, quote
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.root import composed

MOST_ENTRIES = 10_000
MOST_BYTES = 256 * 2**20
PICTURES = (".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp", ".tif", ".tiff")
TEXTS = (".json", ".txt", ".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj", ".xml")
DATA = (*TEXTS, *PICTURES)

Files = dict[str, bytes]
"""By their paths from one folder, with / between the parts."""

_LITTER = (".", "~$", "__MACOSX")
"""How the names begin that systems and editors leave in a folder."""
_DEVICE = re.compile(r"(?i)(con|prn|aux|nul|com\d|lpt\d)(\..*)?")


def _points_outside(path: str) -> bool:
    return bool(re.match(r"[/\\]|~[/\\]|[a-zA-Z]:", path)) or ".." in re.split(r"[/\\]", path)


def is_device(name: str) -> bool:
    """On Windows."""
    return bool(_DEVICE.fullmatch(name))


def taken(entries: Iterable[tuple[str, int]], where: str) -> dict[str, str]:
    """The data files among these names and sizes, by their plain paths. Whatever else is there is left out."""
    found, spellings, total = dict[str, str](), set[str](), 0
    for count, (name, size) in enumerate(entries, 1):
        parts = [part for part in re.split(r"[/\\]", name) if part not in ("", ".")]
        if _points_outside(name):
            raise InputError(f"{where}: the entry {quote(name)} points outside its folder")
        if count > MOST_ENTRIES:
            raise InputError(f"{where}: has more than the limit of {MOST_ENTRIES:,} files")
        total = total + size
        if total > MOST_BYTES:
            raise InputError(f"{where}: {quote(name)} takes it past the limit of {MOST_BYTES // 2**20} MiB")
        if not name.lower().endswith(DATA) or any(part.startswith(_LITTER) for part in parts):
            continue
        if any(is_device(part) or re.search(r'[\x00-\x1f:*?"<>|\ud800-\udfff]', part) for part in parts):
            raise InputError(f"{where}: {quote(name)} is no file name on every system; rename it")
        path = "/".join(parts)
        spelling = composed(path).lower()
        if spelling in spellings:
            raise InputError(f"{where}: {quote(name)} is there twice, letter case aside; keep one")
        spellings.add(spelling)
        found[path] = name
    return found


def write_files(files: Mapping[str, bytes], folder: Path) -> None:
    for path, data in files.items():
        write_atomically(folder / path, data)


def zip_of(files: Mapping[str, bytes]) -> bytes:
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return data.getvalue()
