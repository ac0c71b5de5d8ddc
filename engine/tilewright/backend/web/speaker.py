"""Sounds and music, on Web Audio."""

import time
from collections.abc import Iterator
from itertools import count

from tilewright_page import audio

from tilewright.graphics.assets.sample import Recording
from tilewright.graphics.sound import SAMPLE_RATE, Sound, synthesis, synthesise

_MOST_KEPT = 128
_SLICE_SECONDS = 0.006


class PageSpeaker:
    def __init__(self) -> None:
        self._numbers: dict[Sound | Recording, int] = {}
        self._serial = count(1)
        self._tune: tuple[Sound | Recording, float] = (), 0
        self._coming: tuple[Sound, Iterator[bytes], list[bytes]] | None = None
        """A tune that is being synthesised, the rest of the work, and the pieces so far."""

    def play(self, sound: Sound | Recording, volume: float) -> None:
        audio.play(self._number(sound), volume**2)

    def loop(self, tune: Sound | Recording, volume: float) -> None:
        """Called every frame. A new tune is made a slice at a time, and there is silence until it is ready."""
        if tune is not self._tune[0] and tune and not isinstance(tune, Recording) and not self._has_made(tune):
            tune = ()
        if tune is not self._tune[0] or volume != self._tune[1]:
            self._tune = tune, volume
            audio.loop(self._number(tune) if tune else 0, volume**2)

    def _has_made(self, tune: Sound) -> bool:
        if self._coming is None or self._coming[0] != tune:
            if tune in self._numbers:
                return True
            self._coming = tune, synthesis(tune), []
        _, work, pieces = self._coming
        deadline = time.perf_counter() + _SLICE_SECONDS
        for piece in work:
            pieces.append(piece)
            if time.perf_counter() > deadline:
                return False
        self._numbers[tune], self._coming = next(self._serial), None
        audio.addSamples(self._numbers[tune], b"".join(pieces), SAMPLE_RATE)
        return True

    def _number(self, sound: Sound | Recording) -> int:
        number = self._numbers.pop(sound, None)
        if number is None:
            number = next(self._serial)
            if isinstance(sound, Recording):
                audio.addFile(number, sound.data)
            else:
                audio.addSamples(number, synthesise(sound), SAMPLE_RATE)
        self._numbers[sound] = number
        if len(self._numbers) > _MOST_KEPT:
            audio.forget(self._numbers.pop(next(iter(self._numbers))))
        return number
