"""The folder that an export goes to. It replaces an earlier export, and nothing else."""

import hashlib
import json
import shutil
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tilewright.core.errors import InputError
from tilewright.core.files.access import guarding_inputs
from tilewright.core.files.atomic import check_writable
from tilewright.core.files.documents import read_json
from tilewright.core.files.text import cause
from tilewright_tools.site import LISTING

_COPYING_SECONDS = 2


@contextmanager
def building(folder: Path, **facts: object) -> Iterator[Path]:
    """An empty folder to fill. Only when that has gone well does it take the place of what was there.

    The `facts` go into its listing.
    """
    try:
        check_writable(folder / LISTING)
        _earlier_export(folder)
        whole = folder.resolve()
        whole.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=whole if whole.exists() else whole.parent, prefix=".export-") as scratch:
            draft = Path(scratch, "new")
            draft.mkdir()
            yield draft
            (draft / LISTING).write_text(json.dumps(_listing(draft) | facts, indent=0), "utf-8")
            for path in _earlier_export(folder):
                path.rename(Path(scratch, f"old-{path.name}"))
            whole.mkdir(exist_ok=True)
            for path in draft.iterdir():
                shutil.move(path, whole / path.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {cause(error)}") from None


def identity_for(folder: Path, games: Sequence[str]) -> str:
    """The name under which browsers keep an export's progress. It must be the same for every version of the export.

    It is made of the games' names. An earlier export in the folder passes its own on, if they have a game in common.
    """
    with suppress(InputError, TypeError, KeyError), guarding_inputs():  # the listing is no input, and may be replaced
        listing = read_json(folder / LISTING)
        if not set(games).isdisjoint(listing["games"]):
            return str(listing["identity"])
    return "+".join(sorted(games))


def _earlier_export(folder: Path) -> list[Path]:
    """What is to be replaced. Hidden files, such as a repository's, stay as they are."""
    if not folder.exists():
        return []
    listed, digests = set[str](), dict[str, str]()
    with suppress(InputError, TypeError, KeyError, ValueError):
        listing = read_json(folder / LISTING)
        if isinstance(listing, dict):
            listed, digests = {LISTING, *listing["files"]}, dict(listing.get("digests", {}))
    strangers = [name for name in _files_in(folder) if name not in listed] if folder.is_dir() else [folder.name]
    if strangers:
        raise InputError(
            f"{folder}: holds {strangers[0]}, which no export wrote, and is left as it is; "
            "choose a new or an empty folder"
        )
    for name in _files_in(folder):
        if _was_edited(folder, name, digests):
            raise InputError(
                f"{folder / name}: has been changed since it was exported, and is left as it is; "
                "move it away to keep your changes, or choose another folder"
            )
    return [path for path in folder.iterdir() if listed and path.name[0] != "."]


def _listing(folder: Path) -> dict[str, object]:
    names = _files_in(folder)
    return {"format": 1, "files": names, "digests": {name: _digest(folder / name) for name in names}}


def _was_edited(folder: Path, name: str, digests: dict[str, str]) -> bool:
    if name in digests:
        return _digest(folder / name) != digests[name]
    # An earlier release noted no digests. It wrote the listing last, so a page that is newer has been edited.
    written = (folder / LISTING).stat().st_mtime
    return name == "index.html" and (folder / name).stat().st_mtime > written + _COPYING_SECONDS


def _digest(path: Path) -> str:
    """Line endings aside, which git may have changed."""
    content = str(path.readlink()).encode() if path.is_symlink() else path.read_bytes()
    return hashlib.blake2b(content.replace(b"\r\n", b"\n"), digest_size=8).hexdigest()


def _files_in(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(
        path.as_posix() for path in paths if path.parts[0][0] != "." and path.name not in (".DS_Store", "Thumbs.db")
    )
