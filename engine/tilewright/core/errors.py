"""The errors that a user can cause, and the pieces that their messages share."""

import difflib
import json
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MOST_PROBLEMS = 100
_MOST_LISTED = 20

_problems: ContextVar[list[str] | None] = ContextVar("problems", default=None)
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class TilewrightError(Exception):
    """The base of our errors. The message is written for the user: where, what, and what to do."""


class InputError(TilewrightError):
    """A file, name, setting or script that cannot be used."""


class NewerFormatError(InputError):
    """A sound file that a later release wrote."""


class OutdatedError(InputError):
    """A sound save that this version of its game cannot open."""


class WorldError(TilewrightError):
    """A mistake in a game's own code, such as a wrong value in a component. It is reported as a crash is."""


class MissingError(WorldError, KeyError):
    """A system asked for a thing or a component that is not there."""

    def __str__(self) -> str:
        return str(self.args[0])  # a `KeyError` would put it in quotes


class RunawayError(TilewrightError):
    """Systems went on changing the world past their limit."""


class OnlineError(TilewrightError):
    """A match online cannot begin or go on."""


class DivergenceError(OnlineError):
    """Two machines in a match have come to different games."""


class DisplayError(TilewrightError):
    """There is no display or no OpenGL to draw with."""


class InputWarning(UserWarning):
    """A file was used, but its author should look at it."""


def warn(message: str) -> None:
    """Tell whoever is listening; with no one, Python's warnings."""
    listener = _listener.get()
    if listener:
        listener(message)
    else:
        warnings.warn(message, InputWarning, stacklevel=2)


@contextmanager
def on_warning(listener: Callable[[str], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


@contextmanager
def collecting() -> Iterator[list[str]]:
    """Inside, a reader notes each problem that it can get past and goes on, where it would else raise the first."""
    problems: list[str] = []
    token = _problems.set(problems)
    try:
        yield problems
    finally:
        _problems.reset(token)


def complain(message: str) -> None:
    """Raise this, or note it if problems are being collected."""
    problems = _problems.get()
    if problems is None or len(problems) >= MOST_PROBLEMS:
        raise InputError(message) from None
    if message not in problems:
        problems.append(message)


def complain_or_warn(message: str) -> None:
    """For a fault that play can get past: it is a problem only while problems are being collected."""
    (warn if _problems.get() is None else complain)(message)


@contextmanager
def tolerated() -> Iterator[None]:
    """A step that can be left out while problems are being collected."""
    try:
        yield
    except InputError as error:
        complain(str(error))


def quote(value: object) -> str:
    """A value as its author would have typed it in JSON, cut short if it is long."""
    text = json.dumps(value, ensure_ascii=False, default=repr, skipkeys=True)
    return text if len(text) <= 60 else text[:57] + "..."


def suggest(wrong: str, known: Iterable[str]) -> str:
    """The end of a message about an unknown name: a known one that is close to it, and the choice if that is short."""
    choices = list(known)
    if not choices:
        return "there are none"
    close, listing = closest(wrong, choices), "choose from " + ", ".join(choices)
    if len(choices) > _MOST_LISTED:
        return f"did you mean {quote(close)}?" if close else f"none of the {len(choices):,} known is close to it"
    return f"did you mean {quote(close)}? Or {listing}" if close else listing


def closest(wrong: str, known: Iterable[str]) -> str | None:
    """A known word with at most one slip for every three letters. Accents and Hangul count by their parts."""
    typed = unicodedata.normalize("NFD", wrong[:100].casefold())
    parts = {unicodedata.normalize("NFD", name.casefold()): name for name in known}
    likely = difflib.get_close_matches(typed, parts, n=5, cutoff=0.5)
    best = min(likely, key=lambda name: _slips(typed, name), default=None)
    return parts[best] if best and _slips(typed, best) <= max(1, len(typed) // 3) else None


def _slips(one: str, other: str) -> int:
    """Letters added, dropped, changed, or swapped with the next."""
    rows = [list(range(len(other) + 1))]
    for i, a in enumerate(one, 1):
        row = [i]
        rows.append(row)
        for j, b in enumerate(other, 1):
            swapped = rows[i - 2][j - 2] + 1 if i > 1 and j > 1 and (a, b) == (other[j - 2], one[i - 2]) else i + j
            row.append(min(row[-1] + 1, rows[i - 1][j] + 1, rows[i - 1][j - 1] + (a != b), swapped))
    return rows[-1][-1]


def printable(text: str) -> str:
    """Text from a file, with whatever would steer a terminal spelt out as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text
    )


def counted(count: int, noun: str, plural: str = "") -> str:
    """For English messages: `1 level`, `2 levels`."""
    if count == 1:
        return f"1 {noun}"
    return f"{count} {plural or noun + 's'}"


_advice: ContextVar[list[str] | None] = ContextVar("advice", default=None)


def advise(message: str) -> None:
    """Tell a level's author of something that is legal but looks like a slip. Only `tilewright check` shows it."""
    advice = _advice.get()
    if advice is not None:
        advice.append(message)


def advice_so_far() -> list[str] | None:
    """None unless advice is being collected."""
    return _advice.get()


@contextmanager
def collecting_advice() -> Iterator[list[str]]:
    advice: list[str] = []
    token = _advice.set(advice)
    try:
        yield advice
    finally:
        _advice.reset(token)
