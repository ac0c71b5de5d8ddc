"""Brings a gettext catalogue in step with the texts that a game has now, and loses nothing that was written in it."""

import re
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from babel import localedata
from babel.messages.plurals import get_plural

from tilewright.core.errors import InputError, quote
from tilewright.core.files.atomic import write_atomically
from tilewright.graphics.languages.locales import locale_named
from tilewright.graphics.languages.po import CHARSET, Message, PoFile, read_po

_CONTENT_TYPE = "Content-Type: text/plain; charset=utf-8\n"


class Text(NamedTuple):
    forms: tuple[str, ...]
    """The singular, and the plural if there is one."""
    context: str | None = None


def update(path: Path, texts: Iterable[Text]) -> tuple[Path, int, int]:
    """Returns the catalogue, how many texts it has, and how many of them wait for a translation.

    What is no longer said stays as a comment at the end, and comes back if it is said again.
    """
    old = read_po(path) if path.exists() else PoFile([_new_header(path.stem)], [])
    header = next((entry for entry in old.entries if entry.is_header), Message(("",), translations=[""]))
    by_key: dict[object, list[Message]] = defaultdict(list)
    for entry in old.entries:
        if entry is not header:
            by_key[entry.key].append(entry)
    plurals = re.search(r"nplurals\s*=\s*([1-9])", header.translations[0])
    current, left_over = list[Message](), list[Message]()
    for text in _one_for_each_key(texts):
        blank = Message(text.forms, text.context, [""] * (int(plurals[1]) if plurals else 2))
        best, *rest = sorted(by_key.pop(blank.key, [blank]), key=_worth, reverse=True)
        current.append(_as_entry_for(best, blank))
        left_over += rest
    left_over += [entry for entries in by_key.values() for entry in entries]
    obsolete, doubles, keys = list[Message](), list[str](), {entry.key for entry in current}
    for entry in filter(_has_work_in_it, left_over):
        if entry.key in keys:  # gettext allows a text one entry, obsolete or not
            doubles += [f"# {line}" for line in str(entry).splitlines()]
        else:
            obsolete.append(replace(entry, obsolete=True))
            keys.add(entry.key)
    new = PoFile([_in_utf_8(header), *current, *obsolete], [*old.last_comments, *doubles])
    write_atomically(path, str(new).encode())
    return path, len(current), sum(entry.is_fuzzy or not all(entry.translations) for entry in current)


def _one_for_each_key(texts: Iterable[Text]) -> list[Text]:
    """A text that is said both alone and as a singular has one entry, with its plural."""
    found: dict[tuple[str | None, str], Text] = {}
    for text in texts:
        key = text.context, text.forms[0]
        if key not in found or len(text.forms) > len(found[key].forms):
            found[key] = text
    return list(found.values())


def _worth(entry: Message) -> tuple[bool, bool, int]:
    """Among several entries for one text, the translated one counts; and then the later, as it does in play."""
    return any(entry.translations), not entry.obsolete, entry.line


def _as_entry_for(old: Message, blank: Message) -> Message:
    """If the text has gained or lost its plural, a translator must look at it again, and so it is marked fuzzy."""
    count = len(blank.translations) if len(blank.forms) > 1 else 1
    entry = replace(old, forms=blank.forms, obsolete=False)
    if not any(old.translations):
        return replace(entry, translations=[""] * count)
    if len(old.forms) != len(blank.forms):
        dropped = [f"# {text}".replace("\n", " ") for text in old.translations[count:] if text]
        entry.comments = [*dropped, *old.comments, *([] if old.is_fuzzy else ["#, fuzzy"])]
        entry.translations = [*old.translations, *blank.translations][:count]
    return entry


def _has_work_in_it(entry: Message) -> bool:
    return any(entry.translations) or any(comment.startswith("# ") for comment in entry.comments)


def _in_utf_8(header: Message) -> Message:
    text = header.translations[0]
    if CHARSET.search(text):
        return replace(header, translations=[CHARSET.sub("utf-8", text)])
    lines = [line for line in text.splitlines() if not line.lower().startswith("content-type")]
    return replace(header, translations=["".join(f"{line}\n" for line in lines) + _CONTENT_TYPE])


def _new_header(code: str) -> Message:
    locale = locale_named(code)
    if locale is None or not localedata.exists(locale.language):
        raise InputError(f'{quote(code)} is not the code of a language, such as "de" or "pt_BR"')
    fields = [
        f"Language: {code}\n",
        f"Plural-Forms: {get_plural(locale.language).plural_forms}\n",
        "MIME-Version: 1.0\n",
        _CONTENT_TYPE,
        "Content-Transfer-Encoding: 8bit\n",
    ]
    return Message(("",), translations=["".join(fields)])
