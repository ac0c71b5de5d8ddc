"""Reads gettext catalogues."""

from io import BytesIO, StringIO
from pathlib import Path
from string import Formatter
from typing import TYPE_CHECKING

from tilewright.errors import InputError, quote, warn
from tilewright.files.text import read_bytes, read_text

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

SUFFIXES = (".po", ".mo")


def read_catalogue(path: Path) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po  # only now: English needs none, and an export has none

    try:
        return read_po(StringIO(read_text(path)), abort_invalid=True)
    except PoFileError as error:
        raise InputError(f"{path}: line {error.lineno + 1}: is not a line of a gettext catalogue") from None
    except ValueError as error:
        raise InputError(f"{path}: its header cannot be read: {error}") from None


def as_mo(path: Path) -> bytes:
    """Compiled. A translation that could not be filled in is named and left out."""
    if path.suffix == ".mo":
        return read_bytes(path)
    from babel.messages.mofile import write_mo

    catalogue = read_catalogue(path)
    catalogue.charset = "utf-8"
    for message in [message for message in catalogue if message.id and not _fits(message)]:
        text = _forms(message.id)[0]
        warn(f"{path}: line {message.lineno}: the translation of {quote(text)} has other {{names}}, and is left out")
        catalogue.delete(text, message.context)
    write_mo(compiled := BytesIO(), catalogue)
    return compiled.getvalue()


def _fits(message: "Message") -> bool:
    known = _blanks(_forms(message.id))
    return not known or ((own := _blanks(_forms(message.string))) is not None and own <= known | {("count", "", None)})


def _blanks(texts: list[str]) -> set[tuple[str | None, ...]] | None:
    """Each with its format. None if a brace is not closed."""
    try:
        return {part[1:] for text in texts for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:
        return None


def _forms(texts: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [texts] if isinstance(texts, str) else list(texts or ())
