"""Sounds and music from files."""

import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

from tilewright.errors import InputError
from tilewright.files.text import read_bytes
from tilewright.view.assets.cache import beside_caller, cached
from tilewright.view.sound import Sound

MOST_SAMPLES = 2**26
"""Of one channel: 25 minutes at 44.1 kHz."""

_MOST_BYTES = 2**28


class Recording(NamedTuple):
    """A sound file's bytes, known to open."""

    path: Path
    data: bytes

    def decoded(self) -> tuple[bytes, int, int]:
        """16-bit samples, the channels (one or two), and the rate."""
        with _opened(self) as file:
            try:
                waves = file.read(dtype="float32", always_2d=True)[:, :2]
            except RuntimeError as error:
                raise _refusal(self.path, error) from None
            return (waves.clip(-1, 1) * 32_767).astype("<i2").tobytes(), waves.shape[1], file.samplerate


class Sample:
    """A WAV, OGG, MP3 or FLAC file. It goes wherever a `Sound` or a tune does."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self._path = beside_caller(path)

    def loaded(self) -> Recording:
        return cached(_read, self._path)


Audio = Sound | Sample


def _read(path: Path) -> Recording:
    recording = Recording(path, read_bytes(path, _MOST_BYTES))
    if sys.platform == "emscripten":  # the browser decodes it, and the export has checked it
        return recording
    with _opened(recording) as file:
        if not 0 < file.frames <= MOST_SAMPLES:
            raise InputError(f"{path}: a sound has 1 to {MOST_SAMPLES:,} samples, and this has {file.frames:,}")
    return recording


def _opened(recording: Recording) -> Any:
    import soundfile  # only now: it takes as long to load as the rest of the view

    try:
        return soundfile.SoundFile(BytesIO(recording.data))
    except RuntimeError as error:
        raise _refusal(recording.path, error) from None


def _refusal(path: Path, error: Exception) -> InputError:
    reason = str(getattr(error, "error_string", error)).rstrip(".").lower()
    return InputError(f"{path}: cannot be played ({reason}); save it as WAV, OGG, MP3 or FLAC")
