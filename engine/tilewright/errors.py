"""The errors that a user can cause, and the pieces that their messages share."""

import difflib
import json
import unicodedata
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

MOST_PROBLEMS = 100

_problems: ContextVar[list[str] | None] = ContextVar("problems", default=None)
_listener: ContextVar[Callable[[str], None] | None] = ContextVar("listener", default=None)


class TilewrightError(Exception):
    """Its message is written for the user: where, what, and what to do."""


class InputError(TilewrightError):
    """A file, name, setting or script that cannot be used."""


class NewerFormatError(InputError):
    """A sound file that a later release wrote."""


class RunawayError(TilewrightError):
    """Systems went on changing the world past their limit."""


class DisplayError(TilewrightError):
    """There is no display or no OpenGL to draw with."""


class InputWarning(UserWarning):
    """A file was used, but its author should look at it."""


def warn(message: str) -> None:
    """Tell whoever is listening; with no one, Python's warnings."""
    if listener := _listener.get():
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
    """The end of a message about an unknown name: the closest known one, and the choice."""
    choices = list(known)
    if not choices:
        return "there are none"
    long = len(choices) > 20  # too many to list, so the closest is named however far off it is
    close = difflib.get_close_matches(wrong[:100], choices, n=1, cutoff=0 if long else 0.6)
    if long:
        return f"did you mean {quote(close[0])}?"
    listing = "choose from " + ", ".join(choices)
    return f"did you mean {quote(close[0])}? Or {listing}" if close else listing


def printable(text: str) -> str:
    """Text from a file, with whatever would steer a terminal spelt out as an escape."""
    if text.isprintable():
        return text
    return "".join(
        ascii(char)[1:-1] if unicodedata.category(char) in ("Cc", "Cs", "Zl", "Zp") else char for char in text
    )
