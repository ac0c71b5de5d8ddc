"""Plays sounds on a fixed number of voices. With no audio device it is silent."""

import contextlib
import importlib
import io
import os
import wave
from collections import deque
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

from tilewright.view.sound import SAMPLE_RATE, Sound, synthesise

VOICES = 12


class Speaker:
    def __init__(self) -> None:
        self.voices: deque[Any] = deque()
        self.works = True

    def play(self, sound: Sound, volume: float) -> None:
        if not self.works:
            return
        try:
            self._start(sound, volume)
        except Exception:  # a device that is missing or was pulled out; each driver has its own errors
            self.works = False
            self.close()

    def close(self) -> None:
        while self.voices:
            with contextlib.suppress(Exception):
                self.voices.pop().delete()

    def _start(self, sound: Sound, volume: float) -> None:
        media = _media()
        if type(media.get_audio_driver()).__name__ == "SilentDriver":
            self.works = False
            return
        # pyglet's own `source.play()` keeps each player until it reports its end, which some drivers never do.
        if len(self.voices) == VOICES:
            self.voices.popleft().delete()
        voice = media.Player()
        self.voices.append(voice)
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
def _source(sound: Sound) -> Any:
    from pyglet.media import StaticSource
    from pyglet.media.codecs.wave import WaveSource

    file = io.BytesIO()
    with wave.open(file, "wb") as writer:
        writer.setparams((1, 2, SAMPLE_RATE, 0, "NONE", ""))
        writer.writeframes(synthesise(sound))
    file.seek(0)
    return StaticSource(WaveSource("sound.wav", file))
