"""The folder that an export goes to. It replaces an earlier export, and nothing else."""

import json
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from tilewright.errors import InputError
from tilewright.files.atomic import check_writable
from tilewright.files.documents import read_json
from tilewright.files.text import cause

LISTING = "tilewright-export.json"


@contextmanager
def building(folder: Path) -> Iterator[Path]:
    """An empty folder to fill. Only when that has gone well does it take the place of what was there."""
    try:
        check_writable(folder / LISTING)
        _earlier_export(folder)
        (whole := folder.resolve()).parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=whole if whole.exists() else whole.parent, prefix=".export-") as scratch:
            (draft := Path(scratch, "new")).mkdir()
            yield draft
            (draft / LISTING).write_text(json.dumps({"format": 1, "files": _files_in(draft)}, indent=0), "utf-8")
            for path in _earlier_export(folder):
                path.rename(Path(scratch, f"old-{path.name}"))
            whole.mkdir(exist_ok=True)
            for path in draft.iterdir():
                shutil.move(path, whole / path.name)
    except OSError as error:
        raise InputError(f"{folder}: cannot be written: {cause(error)}") from None


def _earlier_export(folder: Path) -> list[Path]:
    """What is to be replaced. Hidden files, such as a repository's, stay as they are."""
    if not folder.exists():
        return []
    listed: set[str] = set()
    with suppress(InputError, TypeError, KeyError):
        listing = read_json(folder / LISTING)
        listed = {LISTING, *listing["files"]} if isinstance(listing, dict) else listed
    if strangers := [name for name in _files_in(folder) if name not in listed] if folder.is_dir() else [folder.name]:
        raise InputError(
            f"{folder}: holds {strangers[0]}, which no export wrote, and is left as it is; "
            "choose a new or an empty folder"
        )
    return [path for path in folder.iterdir() if listed and path.name[0] != "."]


def _files_in(folder: Path) -> list[str]:
    paths = (path.relative_to(folder) for path in folder.rglob("*") if path.is_symlink() or not path.is_dir())
    return sorted(
        path.as_posix() for path in paths if path.parts[0][0] != "." and path.name not in (".DS_Store", "Thumbs.db")
    )
