"""Deletes one of the player's levels for good, so that its room is free again."""

from collections.abc import Iterable
from pathlib import Path

from tilewright.app.editor.recovery import unsaved_files
from tilewright.core.files.atomic import remove
from tilewright.core.files.text import read_bytes


def erase_level(level: Path, progress: Iterable[Path]) -> None:
    """With its drafts, its progress, and every picture that no other level or draft in its folder names."""
    for path in (level, *unsaved_files(level), *progress):
        remove(path)
    texts = [read_bytes(path) for path in level.parent.iterdir() if path.is_file()]
    for attached in level.parent.glob("files/*"):  # each is named for its content, so the name occurs nowhere by chance
        if not any(attached.name.encode() in text for text in texts):
            remove(attached)
