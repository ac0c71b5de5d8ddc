"""Encodes an animated GIF."""

from collections.abc import Iterable, Sequence
from io import BytesIO

import numpy as np
from PIL import Image

from tilewright.graphics.paint.rasteriser import Bitmap


def encode_gif(samples: Sequence[Bitmap], frames: Iterable[Bitmap], durations: Sequence[int]) -> bytes:
    """All frames share one palette, taken from the samples, so that what stands still neither flickers nor costs."""
    palette = Image.fromarray(np.vstack(samples)).quantize(255, Image.Quantize.MEDIANCUT, kmeans=1)
    first, *others = (Image.fromarray(frame).quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames)
    file = BytesIO()
    first.save(file, "GIF", save_all=True, append_images=others, duration=list(durations), loop=0)
    return file.getvalue()
