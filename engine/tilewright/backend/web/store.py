"""Keeps the player's folder, which is in memory, in the browser's local storage.

That is written at once, as IndexedDB is not. So a closed tab loses nothing, and a full store is known at once.
"""

import os
import zlib
from contextlib import suppress
from pathlib import Path

from tilewright_page import store

from tilewright.errors import InputError
from tilewright.storage.player_folder import Writer

HOME = Path("/player")

_PREFIX = "tilewright/1/"


class BrowserWriter(Writer):
    def changed(self, path: Path) -> None:
        if path.is_file():
            self._keep(path)
            return
        key = _PREFIX + path.relative_to(HOME).as_posix()
        kept = {HOME / one.removeprefix(_PREFIX) for one in store.keys().to_py() if f"{one}/".startswith(f"{key}/")}
        for one in sorted({*kept, *filter(Path.is_file, path.rglob("*"))}, key=Path.exists):  # what has gone makes room
            self._keep(one)

    def _keep(self, path: Path) -> None:
        value = None
        if path.exists():
            value = f"{path.stat().st_mtime:.3f} {zlib.compress(path.read_bytes(), 3).decode('latin-1')}"
        if problem := store.set(_PREFIX + path.relative_to(HOME).as_posix(), value):
            raise InputError(f"This browser's storage is {problem}.")


def restore() -> None:
    os.environ["TILEWRIGHT_HOME"] = str(HOME)
    for key, value in store.everything().to_py():
        take_over(key, value)


def take_over(key: str, value: str) -> None:
    """An entry of the store, as a file; with no value, it is gone. Another tab may have written it."""
    path = HOME / key.removeprefix(_PREFIX)
    if not key.startswith(_PREFIX) or not path.resolve().is_relative_to(HOME):
        return
    with suppress(OSError):
        if not value:
            path.unlink()
            return
        path.parent.mkdir(parents=True, exist_ok=True)
        time, _, packed = value.partition(" ")
        try:
            path.write_bytes(zlib.decompress(packed.encode("latin-1")))
            os.utime(path, (float(time), float(time)))
        except (ValueError, zlib.error):  # it is found damaged when it is read, as a file would be
            path.write_text(value, "utf-8", "replace")
