"""Decodes a tile layer's cells. Compressed data may grow to the layer's own size and no further."""

import base64
import sys
import zlib

import numpy as np
from numpy.typing import NDArray

from tilewright.core.errors import quote
from tilewright.levels.tiled.parts import Part

if sys.version_info >= (3, 14):
    from compression import zstd
else:
    from backports import zstd

Cells = NDArray[np.uint32]


def decode(layer: Part, data: object, width: int, height: int) -> Cells:
    count = width * height
    if isinstance(data, str) and layer.text("encoding") == "base64":
        raw = _unpacked(layer, data, 4 * count)
        if len(raw) != 4 * count:
            size = "more" if len(raw) > 4 * count else "fewer"
            raise layer.error(f"its data holds {size} cells than the {width} x {height} that it should")
        return np.frombuffer(raw, "<u4").reshape(height, width)
    if isinstance(data, str):
        if layer.text("encoding", "csv") != "csv":
            raise layer.error(f"unknown encoding {quote(layer.text('encoding'))}; save it as CSV or Base64")
        data = data.replace(",", " ").split(maxsplit=count)
    if not isinstance(data, list) or len(data) != count:
        raise layer.error(f"its data does not hold the {width} x {height} cells that it should")
    try:
        cells = np.fromiter(map(int, data), np.int64, count)
        if count and not 0 <= cells.min() <= cells.max() < 2**32:
            raise ValueError
    except (TypeError, ValueError, OverflowError):
        raise layer.error("its data holds something that is not a tile's number") from None
    return cells.astype(np.uint32).reshape(height, width)


def _unpacked(layer: Part, text: str, size: int) -> bytes:
    compression = layer.text("compression")
    try:
        packed = base64.b64decode("".join(text.split()), validate=True)
        if compression in ("zlib", "gzip"):
            return zlib.decompressobj(zlib.MAX_WBITS | 32).decompress(packed, size + 1)
        if compression == "zstd":
            return zstd.ZstdDecompressor().decompress(packed, size + 1)
    except (ValueError, zlib.error, zstd.ZstdError) as error:
        raise layer.error(f"its data is damaged: {error}") from None
    if compression:
        raise layer.error(f"unknown compression {quote(compression)}; use zlib, gzip, zstd or none")
    return packed
