"""Plays sounds on a fixed number of voices. With no audio device it is silent."""

import contextlib
import importlib
import io
import os
import wave
from collections import deque
from collections.abc import Iterator
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tilewright.core.errors import InputError, warn
from tilewright.graphics.assets.sample import Recording
from tilewright.graphics.sound import SAMPLE_RATE, Sound, synthesise

VOICES = 12


class DesktopSpeaker:
    def __init__(self) -> None:
        self.voices: deque[Any] = deque()
        self.works = True
        self.music_voice: Any = None
        """The voice that plays the tune."""
        self._tune: Sound | Recording = ()
        self._tune_volume = 0.0

    def play(self, sound: Sound | Recording, volume: float) -> None:
        with self._device() as media:
            if media:
                # pyglet's own `source.play()` keeps each player until it reports its end, which some drivers never do.
                if len(self.voices) == VOICES:
                    self.voices.popleft().delete()
                voice = media.Player()
                self.voices.append(voice)
                _start(voice, sound, volume)

    def loop(self, tune: Sound | Recording, volume: float) -> None:
        """Play this tune over and over, going on with it if it is the one that is playing."""
        if tune is self._tune and (volume == self._tune_volume or not tune):
            return
        before, self._tune, self._tune_volume = self._tune, tune, volume
        with self._device() as media:
            if self.music_voice and tune is before:
                self.music_voice.volume = volume**2
            elif self.music_voice:
                self.music_voice, old = None, self.music_voice
                old.delete()
            if media and tune and not self.music_voice:
                self.music_voice = media.Player()
                self.music_voice.loop = True
                _start(self.music_voice, tune, volume)

    def close(self) -> None:
        for voice in filter(None, (self.music_voice, *self.voices)):
            with contextlib.suppress(Exception):
                voice.delete()
        self.voices.clear()
        self.music_voice = None

    @contextlib.contextmanager
    def _device(self) -> Iterator[Any]:
        """pyglet's media, or None. A device that is missing or was pulled out raises its driver's own errors."""
        media = None
        with contextlib.suppress(Exception):
            if self.works and type(_media().get_audio_driver()).__name__ != "SilentDriver":
                media = _media()
        self.works = media is not None
        try:
            yield media
        except InputError as error:  # one bad file silences nothing else
            warn(str(error))
        except Exception:
            self.works = False
            self.close()


def _start(voice: Any, sound: Sound | Recording, volume: float) -> None:
    voice.volume = volume**2  # loudness is heard on a curve
    voice.queue(_source(sound))
    voice.play()


@cache
def _media() -> Any:
    """Importing it opens the device. With none there, ALSA and OpenAL write a page of errors; that is dropped."""
    terminal = os.dup(2)
    try:
        with Path(os.devnull).open("w") as nowhere:
            os.dup2(nowhere.fileno(), 2)
            return importlib.import_module("pyglet.media")
    finally:
        os.dup2(terminal, 2)
        os.close(terminal)


@lru_cache(maxsize=128)
def _source(sound: Sound | Recording) -> Any:
    from pyglet.media import StaticSource
    from pyglet.media.codecs.wave import WaveSource

    file = io.BytesIO()
    samples, channels, rate = sound.decoded() if isinstance(sound, Recording) else (synthesise(sound), 1, SAMPLE_RATE)
    with wave.open(file, "wb") as writer:
        writer.setparams((channels, 2, rate, 0, "NONE", ""))
        writer.writeframes(samples)
    file.seek(0)
    return StaticSource(WaveSource("sound.wav", file))
