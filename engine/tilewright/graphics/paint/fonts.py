"""Sets text at the exact pixel size at which it is shown."""

import re
from functools import lru_cache

from tilewright.core.errors import printable
from tilewright.graphics.paint.rasteriser import Bitmap, Face, rasteriser

LONGEST_LINE = 300
FIGURES = "0123456789,"
CAP_HEIGHT = 0.7
"""The height of a capital letter, as a share of the font's size."""

_MEASURING_SIZE = 64
_NUMBER = re.compile(r"\+[0-9,]+|[0-9]+([,:.][0-9]+)+|[0-9]{3,}")

_IDEOGRAPHS = r"\u2e80-\u312f\u3190-\u9fff\uf900-\ufaff\uff00-\uff9f\U00020000-\U0003ffff"
_OPENING = r"(\[\u2018\u201c\u3008\u300a\u300c\u300e\u3010\uff08"
_CLOSING = (
    r",.!?:;%)\]\u00b7\u2014\u2019\u201d\u2026\u3001\u3002\u3009\u300b\u300d\u300f\u3011\u30fc"
    r"\uff01\uff09\uff0c\uff1a\uff1b\uff1f"
)
_UNBROKEN = re.compile(
    rf"( ?)([{_OPENING}]*(?:[{_IDEOGRAPHS}]|(?:(?![{_OPENING}][{_IDEOGRAPHS}])[^ {_IDEOGRAPHS}])+)[{_CLOSING}]*)"
)
"""Lines break at spaces, in Korean too. Chinese breaks between characters, but no bracket or stop is left alone."""
_EAST_ASIAN = re.compile(r"[\u3041-\u30fa\u4e00-\u9fa5\uac00-\ud7a3]")

unwritten: set[str] = set()
"""Characters that were to be drawn, and that no font has."""


@lru_cache(maxsize=4096)
def advance(text: str, size: int, face: Face) -> float:
    """The width of a line in pixels."""
    return rasteriser().text_width(text, size, face)


@lru_cache(maxsize=4096)
def width_at_size_one(text: str, face: Face) -> float:
    return sum(advance(piece, _MEASURING_SIZE, face) for piece in pieces(printable(text))) / _MEASURING_SIZE


def pieces(text: str) -> list[str]:
    """What is set as one picture. A score or a clock is set figure by figure, or each new value would be set anew."""
    if _NUMBER.fullmatch(text):
        return list(text)
    return [text] if text else []


def unbroken(text: str) -> list[tuple[str, str]]:
    """The stretches between which a line may break, each with the space before it, if any."""
    return _UNBROKEN.findall(" ".join(text.split()))


@lru_cache(maxsize=64)
def wrap(text: str, size: float, width: float, face: Face) -> tuple[str, ...]:
    def measure(line: str) -> float:
        return width_at_size_one(line[:LONGEST_LINE], face) * size

    lines: list[str] = []
    for space, word in unbroken(text):
        if lines and measure(lines[-1] + space + word) <= width:
            lines[-1] += space + word
            continue
        while len(word) > 1 and (length := measure(word)) > width:
            cut = max(1, int(min(len(word), LONGEST_LINE) * width / length) - 1)
            lines.append(word[:cut])
            word = word[cut:]
        lines.append(word)
    return tuple(lines)


@lru_cache(maxsize=2048)
def can_write(text: str) -> bool:
    """Whether some font has its characters. Those that none has all come out as the same box."""
    chars = {char for char in text if not char.isascii()}
    drawn = [
        rasteriser().text(char, 24, Face(400), (32, 36), (2, 26)).tobytes() for char in (*chars, "\uffff") if chars
    ]
    return len(set(drawn)) == len(drawn)


def margins(size: int) -> tuple[int, int]:
    """Where the pen starts in the picture of a line: room for overhangs, and the baseline."""
    return size // 8 + 1, round(size * 1.05) + 1


def set_line(text: str, size: int, face: Face) -> Bitmap:
    """White text on nothing."""
    left, baseline = margins(size)
    found = None if face.font else _EAST_ASIAN.search(text)
    if found and not can_write(found[0]):
        unwritten.add(found[0])
    box = round(advance(text, size, face)) + 2 * left, baseline + size // 3 + 1
    return rasteriser().text(text, size, face, box, (left, baseline))
