"""Sounds and music, on Web Audio."""

from itertools import count

from tilewright_page import audio

from tilewright.view.assets.sample import Recording
from tilewright.view.sound import SAMPLE_RATE, Sound, synthesise

_MOST_KEPT = 128


class Speaker:
    def __init__(self) -> None:
        self._numbers: dict[Sound | Recording, int] = {}
        self._serial = count(1)
        self._tune: tuple[Sound | Recording, float] = (), 0

    def play(self, sound: Sound | Recording, volume: float) -> None:
        audio.play(self._number(sound), volume**2)

    def loop(self, tune: Sound | Recording, volume: float) -> None:
        if tune is not self._tune[0] or volume != self._tune[1]:
            self._tune = tune, volume
            audio.loop(self._number(tune) if tune else 0, volume**2)

    def _number(self, sound: Sound | Recording) -> int:
        if (number := self._numbers.pop(sound, None)) is None:
            number = next(self._serial)
            if isinstance(sound, Recording):
                audio.addFile(number, sound.data)
            else:
                audio.addSamples(number, synthesise(sound), SAMPLE_RATE)
        self._numbers[sound] = number
        if len(self._numbers) > _MOST_KEPT:
            audio.forget(self._numbers.pop(next(iter(self._numbers))))
        return number
