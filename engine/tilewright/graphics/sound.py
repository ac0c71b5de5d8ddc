"""Sounds are described as a few tones, and synthesised when first played."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from functools import cache
from random import Random
from typing import Literal

import numpy as np
from numpy.typing import NDArray

SAMPLE_RATE = 44_100

Samples = NDArray[np.float64]


@dataclass(frozen=True)
class Tone:
    """A plucked note. `pitch` is a MIDI number: 60 is middle C, and 1 more is a semitone up."""

    pitch: float
    """The note, as MIDI numbers them: 69 is the A of 440 Hz."""
    seconds: float
    """How long the tone lasts."""
    at: float = 0
    """When the tone begins, in seconds from the start of its sound."""
    glide: float = 0
    """Semitones that it bends by."""
    wave: Literal["sine", "triangle", "square", "noise"] = "sine"
    """The shape of the wave."""
    volume: float = 0.5
    """The loudness, from 0 to 1."""


Sound = tuple[Tone, ...]
"""A sound that is made of tones, and needs no file."""


def arpeggio(*pitches: float, step: float = 0.09, volume: float = 0.4) -> Sound:
    """Notes one after another, the last left to ring."""
    return tuple(
        Tone(
            pitch,
            step * (5 if index == len(pitches) - 1 else 2),
            index * step,
            wave="triangle",
            volume=volume,
        )
        for index, pitch in enumerate(pitches)
    )


ENDINGS: Mapping[str, Sound] = {
    "won": arpeggio(67, 72, 76, 79, 84, step=0.1),
    "lost": arpeggio(64, 60, 57, 52, step=0.15),
}
"""By a session's status."""
TAKE_BACK: Sound = (Tone(69, 0.12, glide=-7, volume=0.3),)
"""The sound of an undo."""


def _noise(cycles: Samples) -> Samples:
    knots = np.arange(int(cycles[-1] * 4) + 2)
    # Not numpy's generator, which would add most of a megabyte to a web page.
    return np.interp(cycles * 4, knots, np.frombuffer(Random(0).randbytes(len(knots)), np.int8) / 128)


WAVES: dict[str, Callable[[Samples], Samples]] = {
    "sine": lambda cycles: np.sin(2 * np.pi * cycles),
    "triangle": lambda cycles: 4 * np.abs((cycles + 0.75) % 1 - 0.5) - 1,
    "square": lambda cycles: 0.6 * np.tanh(5 * np.sin(2 * np.pi * cycles)),
    "noise": _noise,
}


def _note(tone: Tone) -> Samples:
    progress = np.linspace(0, 1, max(2, int(tone.seconds * SAMPLE_RATE)))
    hertz = 440 * 2 ** ((tone.pitch + tone.glide * progress - 69) / 12)
    # It rises over 4 ms and ends at silence, since a step in the wave is heard as a click.
    envelope: Samples = np.minimum(1, progress * tone.seconds / 0.004) * (1 - progress) ** 2
    return tone.volume * envelope * WAVES[tone.wave](np.cumsum(hertz) / SAMPLE_RATE)


def synthesise(sound: Sound) -> bytes:
    """16-bit mono samples."""
    return b"".join(synthesis(sound))


def synthesis(sound: Sound) -> Iterator[bytes]:
    """The same in pieces, many of them empty, and each of little work. A host with one thread draws between them."""
    mix = np.zeros(int(max(tone.at + tone.seconds for tone in sound) * SAMPLE_RATE) + 2)
    note = cache(_note)  # a tune plays the same few again and again
    for tone in sound:
        start, samples = int(tone.at * SAMPLE_RATE), note(replace(tone, at=0))
        mix[start : start + len(samples)] += samples
        yield b""
    for start in range(0, len(mix), SAMPLE_RATE):
        yield (np.tanh(mix[start : start + SAMPLE_RATE]) * 32_767).astype("<i2").tobytes()
