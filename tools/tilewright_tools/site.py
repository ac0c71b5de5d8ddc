"""A web export as `serve --site` serves it: only the files that the export lists."""

import mimetypes
from pathlib import Path, PurePosixPath
from urllib.parse import unquote

from tilewright.core.errors import InputError
from tilewright.core.files.documents import read_json

LISTING = "tilewright-export.json"
NO_RELAY, OWN_RELAY = b'"relay": null', b'"relay": "."'

_MEDIA_TYPES = {
    ".js": "text/javascript",
    ".webmanifest": "application/manifest+json",
    ".html": "text/html; charset=utf-8",
}


class Site:
    """The files are read at once, so a new export in the same folder needs a restart and never mixes with the old."""

    def __init__(self, folder: Path) -> None:
        listing = read_json(folder / LISTING) if (folder / LISTING).is_file() else None
        names = listing.get("files") if isinstance(listing, dict) else None
        if not isinstance(names, list) or "index.html" not in names:
            raise InputError(f"{folder}: is no web export; make one with `tilewright export --web`")
        self._files = {}
        for name in map(str, names):
            path = (folder / name).resolve()
            if path.is_relative_to(folder.resolve()) and path.is_file():
                self._files[name] = path.read_bytes()
        self._files["index.html"] = self._files.get("index.html", b"").replace(NO_RELAY, OWN_RELAY)

    def __call__(self, path: str) -> tuple[bytes, str] | None:
        name = unquote(path.partition("?")[0]).removeprefix("/") or "index.html"
        if name not in self._files:
            return None
        usual = mimetypes.guess_type(name)[0] or "application/octet-stream"
        return self._files[name], _MEDIA_TYPES.get(PurePosixPath(name).suffix, usual)
