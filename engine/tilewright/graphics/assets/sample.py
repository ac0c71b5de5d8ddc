"""Sounds and music from files."""

import os
import sys
from io import BytesIO
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from tilewright.core.errors import InputError
from tilewright.core.files.text import read_bytes
from tilewright.graphics.assets.cache import beside_caller, cached
from tilewright.graphics.sound import Sound

MOST_SAMPLES = 2**26
"""The most samples in one channel: 25 minutes at 44.1 kHz."""

_MOST_BYTES = 2**28

_SIDES = {3: "LRC", 4: "LRlr", 5: "LRClr", 6: "LRCClr", 7: "LRCCClr", 8: "LRCClrlr"}
"""By the number of channels, where each is: in front on the left or right, behind, or in the centre."""
_VORBIS_SIDES = {3: "LCR", 4: "LRlr", 5: "LCRlr", 6: "LCRlrC", 7: "LCRlrCC", 8: "LCRlrlrC"}
_GAINS = {"L": (1, 0), "R": (0, 1), "l": (0.707, 0), "r": (0, 0.707), "C": (0.707, 0.707)}


class Recording(NamedTuple):
    """A sound file's bytes, known to open."""

    path: Path
    data: bytes

    def decoded(self) -> tuple[bytes, int, int]:
        """16-bit samples, the channels (one or two), and the rate."""
        with _opened(self) as file:
            try:
                waves = file.read(dtype="float32", always_2d=True)
            except RuntimeError as error:
                raise _refusal(self.path, error) from None
            if waves.shape[1] > 2:
                waves = _as_stereo(waves, in_vorbis_order=file.format == "OGG")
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


def _as_stereo(waves: NDArray[np.float32], in_vorbis_order: bool) -> NDArray[np.float32]:
    """Every channel is heard: on its own side, or if it has none on both. It is made quieter only if it would clip."""
    channels = waves.shape[1]
    sides = (_VORBIS_SIDES if in_vorbis_order else _SIDES).get(channels, "C" * channels)
    gains = np.array([_GAINS[side] for side in sides], np.float32)
    mixed: NDArray[np.float32] = waves @ gains
    return mixed / np.float32(max(1.0, float(abs(mixed).max())))


def _opened(recording: Recording) -> Any:
    import soundfile  # only now: it takes as long to load as the rest of the view

    try:
        return soundfile.SoundFile(BytesIO(recording.data))
    except RuntimeError as error:
        raise _refusal(recording.path, error) from None


def _refusal(path: Path, error: Exception) -> InputError:
    reason = str(getattr(error, "error_string", error)).rstrip(".").lower()
    return InputError(f"{path}: cannot be played ({reason}); save it as WAV, OGG, MP3 or FLAC")
