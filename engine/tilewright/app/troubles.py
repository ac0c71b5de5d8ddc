"""Puts the errors that players meet into their language. Errors are raised in English, for the command line's sake."""

import re

from tilewright.graphics.languages.translation import ENGLISH, language, tr, tr_later

_KNOWN = (
    tr_later('that is no level code: one begins with "tw1."'),
    tr_later("the level code is cut short or has been altered; copy the whole of it again"),
    tr_later("{file}: line {line}, column {column}: not valid JSON: {cause}"),
    tr_later("{file}: the file is empty"),
    tr_later("{file}: is not a save, a replay, a level, a collection or a file of progress"),
    tr_later("{file}: is in format {found}, and this release reads up to {newest}; upgrade Tilewright"),
    tr_later("{file}: was changed after it was saved, so its game cannot be trusted"),
    tr_later("{file}: is not a folder or a sound zip file: {cause}"),
    tr_later("{file}: cannot be read: {cause}"),
    tr_later("{file}: cannot be written: {cause}"),
    tr_later("the room is playing {game}, which is not installed here"),
    tr_later("the room is playing another version of {game}: {cause}"),
    tr_later("the relay has closed the connection: {cause}"),
    tr_later("the host has locked this room"),
    tr_later("this seat has been opened in another window"),
    tr_later("the room has been idle for too long"),
    tr_later("there is no such room"),
    tr_later("the connection was lost"),
    tr_later("the game of player {player} differs from this one, by tick {tick}"),
    tr_later("no such file or directory"),
    tr_later("no space left on device"),
    tr_later("permission denied"),
)
_PATTERNS = {text: re.compile(re.sub(r"\\{(\w+)\\}", r"(?P<\1>.+?)", re.escape(text))) for text in _KNOWN}
_LONGEST = 600


def in_own_language(message: str) -> str:
    """One that is not known here, such as an author's mistake in a level, stays as it is."""
    for text, pattern in _PATTERNS.items() if language() != ENGLISH and len(message) <= _LONGEST else ():
        found = pattern.fullmatch(message)
        if found:
            blanks = found.groupdict()
            return tr(text, **blanks | ({"cause": in_own_language(blanks["cause"])} if "cause" in blanks else {}))
    return message
