"""Reads and writes gettext's PO files, by the grammar that `msgfmt` takes."""

import codecs
import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from tilewright.core.errors import InputError
from tilewright.core.files.text import decode, read_bytes

CHARSET = re.compile(r"(?<=charset=)[\w.:-]+", re.IGNORECASE)

_TOKEN = re.compile(
    r"""(?P<space>\s+|\\\n)
    | (?P<obsolete>\#~(?!\|))
    | (?P<comment>\#.*)
    | (?P<keyword>msgctxt|msgid_plural|msgid|msgstr(?:\s*\[\s*[0-9]+\s*\])?|domain)(?!\w)
    | "(?P<text>(?:[^"\\\n]|\\[\s\S])*+)"
    """,
    re.VERBOSE,
)
_ESCAPE = re.compile(r"((?:\\[0-7]{1,3}|\\x[0-9a-fA-F]+)+)|\\([\s\S])")
_ESCAPED = {"n": "\n", "t": "\t", "r": "\r", "a": "\a", "b": "\b", "f": "\f", "v": "\v", "\\": "\\", '"': '"'}
_ESCAPING = str.maketrans({character: f"\\{letter}" for letter, character in _ESCAPED.items()})


@dataclass
class Message:
    forms: tuple[str, ...]
    """The English singular, and the plural if there is one."""
    context: str | None = None
    translations: list[str] = field(default_factory=list)
    comments: list[str] = field(default_factory=list)
    """The lines before it, as they were written."""
    obsolete: bool = False
    line: int = 0

    @property
    def key(self) -> tuple[str | None, str]:
        return self.context, self.forms[0]

    @property
    def is_header(self) -> bool:
        return self.key == (None, "") and not self.obsolete

    @property
    def is_fuzzy(self) -> bool:
        return any(re.match(r"#[,!].*\bfuzzy\b", comment) for comment in self.comments)

    def __str__(self) -> str:
        parts = [("msgctxt", self.context), *zip(("msgid", "msgid_plural"), self.forms, strict=False)]
        for number, text in enumerate(self.translations):
            parts.append((f"msgstr[{number}]" if len(self.forms) > 1 else "msgstr", text))
        lines = [line for keyword, text in parts if text is not None for line in _lines(keyword, text)]
        return "\n".join([*self.comments, *(f"#~ {line}" if self.obsolete else line for line in lines)])


class PoFile(NamedTuple):
    entries: list[Message]
    last_comments: list[str]
    """The comments after the last entry."""

    def __str__(self) -> str:
        return "\n\n".join(filter(None, [*map(str, self.entries), "\n".join(self.last_comments)])) + "\n"


class _Statement(NamedTuple):
    """A keyword and the texts that follow it."""

    keyword: str
    pieces: list[str]
    comments: list[str]
    obsolete: bool
    line: int


def read_po(path: Path) -> PoFile:
    data = read_bytes(path)
    declared = re.search(rb"(?im)^(?![ \t]*#).*Content-Type:[^\n]*?charset=([\w.:-]+)", data)
    charset = declared[1].decode() if declared and declared[1] != b"CHARSET" else "utf-8"  # a template's blank
    reader = _Reader(path, charset)
    entries = list(reader.entries(decode(data, path, charset)))
    return PoFile(entries, reader.comments)


class _Reader:
    def __init__(self, path: Path, charset: str) -> None:
        self._path, self._charset = path, charset
        self.comments: list[str] = []

    def entries(self, text: str) -> Iterator[Message]:
        group: list[_Statement] = []
        for statement in list(self._statements(text)):
            begins = statement.keyword in ("msgctxt", "msgid")
            if begins and group and (statement.keyword, group[-1].keyword) != ("msgid", "msgctxt"):
                yield self._entry(group)
                group = []
            if statement.keyword != "domain":
                group.append(statement)
        if group:
            yield self._entry(group)

    def _statements(self, text: str) -> Iterator[_Statement]:
        at, line, obsolete_line, current = 0, 1, 0, None
        while at < len(text):
            token = _TOKEN.match(text, at)
            if token is None and text[at] == '"':
                raise self._error(line, "its closing quote is missing")
            if token is None or (token.lastgroup == "text" and current is None):
                raise self._error(line, "is not a line of a gettext catalogue")
            if token.lastgroup == "obsolete":
                obsolete_line = line
            elif token.lastgroup == "comment":
                self.comments.append(token[0])
            elif token.lastgroup == "keyword":
                current = _Statement(re.sub(r"\s", "", token[0]), [], self.comments, obsolete_line == line, line)
                self.comments = []
                yield current
            elif token.lastgroup == "text" and current:
                current.pieces.append(token["text"])
            at, line = token.end(), line + token[0].count("\n")

    def _entry(self, group: list[_Statement]) -> Message:
        keywords = [statement.keyword for statement in group]
        texts = list(map(self._text, group))
        context = texts.pop(0) if keywords[0] == "msgctxt" else None
        rest = keywords[len(keywords) - len(texts) :]
        plurals = ["msgid", "msgid_plural", *(f"msgstr[{number}]" for number in range(max(1, len(rest) - 2)))]
        if rest not in (["msgid", "msgstr"], plurals):
            raise self._error(group[0].line, "an entry is msgid and msgstr, or msgid, msgid_plural and msgstr[0]...")
        forms = 2 if rest == plurals else 1
        comments = [comment for statement in group for comment in statement.comments]
        return Message(tuple(texts[:forms]), context, texts[forms:], comments, group[0].obsolete, group[0].line)

    def _text(self, statement: _Statement) -> str:
        def unescaped(match: re.Match[str]) -> str:
            if match[1]:  # bytes, in the file's own encoding
                codes = (int(code[1:], 16) if code[0] == "x" else int(code, 8) for code in match[1].split("\\")[1:])
                return codecs.decode(bytes(code % 256 for code in codes), self._charset, "replace")
            if match[2] not in (*_ESCAPED, "\n"):
                raise self._error(statement.line, f"\\{match[2]} is no escape; for a backslash, write two")
            return _ESCAPED.get(match[2], "")

        if not statement.pieces:
            raise self._error(statement.line, f"{statement.keyword} has no text in quotes after it")
        return "".join(_ESCAPE.sub(unescaped, piece) for piece in statement.pieces)

    def _error(self, line: int, problem: str) -> InputError:
        return InputError(f"{self._path}: line {line}: {problem}")


def _lines(keyword: str, text: str) -> list[str]:
    """A text of several lines has a line of the file for each."""
    pieces = [f'"{piece.translate(_ESCAPING)}"' for piece in re.findall(r"[^\n]*\n|[^\n]+", text) or [""]]
    return [f"{keyword} {pieces[0]}"] if len(pieces) == 1 else [f'{keyword} ""', *pieces]
