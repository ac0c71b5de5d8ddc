"""The games' music."""

from collections.abc import Callable, Iterator
from typing import Literal

from tilewright.view import Sound, Tone

Backing = Callable[[float, int, int], Iterator[Tone]]
"""One bar, given an eighth's length in seconds, the chord's root, and its third."""


def _oom_pah(eighth: float, root: int, third: int) -> Iterator[Tone]:
    for beat in range(4):
        start = 2 * beat * eighth
        yield Tone(root - 5 * (beat % 2), eighth * 1.8, start, volume=0.24)
        yield from (Tone(root + 12 + up, eighth * 0.7, start + eighth, volume=0.05) for up in (third, 7))
        yield Tone(96, 0.03, start + eighth, wave="noise", volume=0.035)


def _ripple(eighth: float, root: int, third: int) -> Iterator[Tone]:
    yield Tone(root, eighth * 8, volume=0.2)
    for at, up in enumerate((7, 12, 12 + third, 19, 12 + third, 12), 1):
        yield Tone(root + up, eighth * 2, at * eighth, volume=0.07)


def _drive(eighth: float, root: int, third: int) -> Iterator[Tone]:
    for at, up in enumerate((0, 0, 12, 0, 7, 0, 12 + third, 7)):
        yield Tone(root + up, eighth * 0.95, at * eighth, wave="triangle", volume=0.17)
        yield Tone(72 if at % 4 == 2 else 100, 0.07 if at % 4 == 2 else 0.025, at * eighth, wave="noise", volume=0.045)


def _sway(eighth: float, root: int, third: int) -> Iterator[Tone]:
    yield from (Tone(root + up, eighth * 2, at * eighth, volume=0.22) for at, up in ((0, 0), (3, 7), (6, 0)))
    yield from (Tone(root + 12 + up, eighth * 1.4, at * eighth, volume=0.045) for at in (2, 5) for up in (third, 7, 14))


def _tune(
    eighth: float, melody: str, chords: str, backing: Backing, wave: Literal["sine", "triangle"] = "triangle"
) -> Sound:
    """A melody in eighths, `.` for a rest and `-` to hold, over one chord a bar: its root, with `m` for minor."""
    steps = melody.replace("|", " ").split()
    tones = [Tone(60, eighth, (len(steps) - 1) * eighth, volume=0)]  # so that it ends on the bar line
    for at, step in enumerate(steps):
        if step.isdecimal():
            held = next((ahead for ahead, later in enumerate(steps[at + 1 :]) if later != "-"), len(steps) - at - 1)
            tones.append(Tone(int(step), eighth * (held + 1), at * eighth, wave=wave, volume=0.17))
    for bar, chord in enumerate(chords.split()):
        for one in backing(eighth, int(chord.rstrip("m")), 3 if chord.endswith("m") else 4):
            tones.append(Tone(one.pitch, one.seconds, one.at + 8 * bar * eighth, wave=one.wave, volume=one.volume))
    return tuple(tones)


TROT = _tune(
    0.24,
    "76 . 79 76 74 - 72 . | 69 72 76 - 74 - . . | 77 . 81 77 76 - 72 74 | 71 74 79 - - - . . |"
    "76 . 79 76 84 - 83 81 | 76 - 72 69 72 - . 76 | 77 76 74 . 79 . 71 74 | 72 - - - . . . . |"
    "81 - 77 . 81 84 81 . | 79 - 76 . 72 74 76 . | 77 - 74 . 69 71 72 74 | 79 . 78 . 79 - . . |"
    "81 - 77 . 81 84 86 . | 84 - 79 . 76 - 81 79 | 77 . 74 . 71 . 67 71 | 72 - 67 . 72 . . .",
    "48 45m 53 43 48 45m 43 48 53 48 50m 43 53 48 43 48",
    _oom_pah,
)
SHOWDOWN = _tune(
    0.19,
    "69 . 69 72 69 . 75 76 | . 76 74 72 74 - 69 . | 65 . 65 69 65 . 71 72 | 71 - 68 - 64 66 68 71 |"
    "81 . 81 79 76 . 75 76 | . 72 74 76 79 - 76 . | 77 76 74 72 74 . 77 . | 76 . 68 . 71 . 76 .",
    "45m 45m 41 40 45m 45m 50m 40",
    _oom_pah,
)
STACKER = _tune(
    0.21,
    "74 - 77 81 . 79 77 76 | 77 - 74 70 - . 74 77 | 76 - 79 84 . 82 81 79 | 81 - - 76 - . 73 76 |"
    "74 - 77 81 . 86 84 81 | 82 - 81 77 - . 74 77 | 79 77 74 70 73 - 76 - | 74 - - - . . 69 72 |"
    "77 . 77 79 81 - 84 - | 79 . 79 81 79 - 76 - | 74 . 74 76 77 - 81 - | 77 - 74 - 70 - . . |"
    "79 . 79 81 82 - 86 - | 81 . 81 79 77 - 74 - | 76 77 79 81 85 - 81 79 | 76 - 73 - 69 - . .",
    "38m 46 48 45 38m 46 43m 38m 41 48 38m 46 43m 38m 45 45",
    _drive,
)
DOUBLING = _tune(
    0.36,
    "72 - - - 77 - 79 - | 81 - - - - - 77 - | 74 - - - 77 - 82 - | 79 - - - - - . . |"
    "72 - - - 77 - 79 - | 81 - - 84 81 - 76 - | 77 - 74 - 79 - 76 - | 77 - - - - - . . |"
    "86 - - - 82 - 77 - | 84 - - - 81 - 77 - | 79 - 82 - 81 - 79 - | 76 - - - 79 - . .",
    "41 50m 46 48 41 45m 46 41 46 41 43m 48",
    _ripple,
    "sine",
)
PONDER = _tune(
    0.38,
    "71 - - 76 - - 78 79 | 76 - - - - - . . | 74 - - 79 - - 81 83 | 78 - - - - - . . |"
    "79 - 78 - 76 - 71 - | 72 - - 76 - - 81 - | 79 - - 76 - - 72 - | 71 - - - 75 - - - |"
    "76 - - - . . 83 - | 84 - - 79 - - 76 - | 81 - - 78 - - 74 - | 76 - - - - - . .",
    "40m 48 43 50 40m 45m 48 47 40m 48 50 40m",
    _ripple,
    "sine",
)
DRIP = _tune(
    0.27,
    "83 . . 79 . . 74 . | 76 . 79 . 83 - . . | 84 . . 79 . . 76 . | 78 . 81 . 74 - . . |"
    "83 . . 86 . . 83 81 | 79 . 76 . 71 - . . | 72 . 76 . 81 . 79 78 | 79 - - . . . . . |"
    "76 79 . 84 . 83 . 79 | 74 78 . 83 . 81 . 78 | 72 76 . 81 . 79 . 76 | 74 . 78 . 81 - . .",
    "43 40m 48 50 43 40m 45m 43 48 47m 45m 50",
    _sway,
)
