"""A gettext catalogue, ready to translate with."""

import gettext
import re
import struct
from collections.abc import Callable
from contextlib import suppress
from io import BytesIO
from pathlib import Path
from string import Formatter

from tilewright.core.errors import InputError, quote, warn
from tilewright.core.files.text import read_bytes
from tilewright.graphics.languages.po import Message, read_po

SUFFIXES = (".po", ".mo")


def read_catalogue(path: Path) -> gettext.NullTranslations:
    """A faulty one is named, and the game goes on without it."""
    try:
        return _Catalogue(path) if path.suffix == ".po" else gettext.GNUTranslations(BytesIO(read_bytes(path)))
    except InputError as error:
        warn(str(error))
    except (OSError, ValueError, LookupError, struct.error) as error:
        warn(f"{path}: is not a gettext catalogue: {error}")
    return gettext.NullTranslations()


class _Catalogue(gettext.NullTranslations):
    """A PO file, which so needs no compiling. What it has no translation of goes to its fallback."""

    def __init__(self, path: Path) -> None:
        super().__init__()
        entries = [entry for entry in read_po(path).entries if not entry.obsolete]
        self._form_for = _plural_rule("".join(entry.translations[0] for entry in entries if entry.is_header))
        self._said: dict[tuple[str | None, str], list[str]] = {}
        for entry in entries:
            if entry.is_header or entry.is_fuzzy or not any(entry.translations):
                continue
            if _fits(entry):
                self._said[entry.key] = entry.translations
            else:
                text = quote(entry.forms[0])
                warn(f"{path}: line {entry.line}: the translation of {text} has other {{names}}, and is left out")

    def gettext(self, message: str) -> str:
        return self._find(None, message, 0) or super().gettext(message)

    def pgettext(self, context: str, message: str) -> str:
        return self._find(context, message, 0) or super().pgettext(context, message)

    def ngettext(self, msgid1: str, msgid2: str, n: int) -> str:
        with suppress(ArithmeticError):
            said = self._find(None, msgid1, self._form_for(n))
            if said:
                return said
        return super().ngettext(msgid1, msgid2, n)

    def _find(self, context: str | None, text: str, form: int) -> str:
        said = self._said.get((context, text), ())
        return said[form] if 0 <= form < len(said) else ""


def _plural_rule(header: str) -> Callable[[int], int]:
    """With none that can be read, the English one, as in gettext."""
    with suppress(ValueError):
        rule = re.search(r"\bplural=([^;\n]+)", header)
        if rule:
            return gettext.c2py(rule[1].strip())
    return lambda count: int(count != 1)


def _fits(entry: Message) -> bool:
    """Whether its translations could be filled in."""
    known, own = _blanks(entry.forms), _blanks(entry.translations)
    if not known and len(entry.forms) == 1:
        return True
    return own is not None and own <= (known or set()) | {("count", "", None)}


def _blanks(texts: tuple[str, ...] | list[str]) -> set[tuple[str | None, ...]] | None:
    """The blanks in these texts, each with its format. None if a brace is not closed."""
    try:
        return {part[1:] for text in texts for part in Formatter().parse(text) if part[1] is not None}
    except ValueError:
        return None
