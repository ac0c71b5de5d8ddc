"""Pixel art from rows of letters, one a colour."""

from collections.abc import Sequence

import numpy as np

from tilewright.graphics.paint.rasteriser import Bitmap

SIDE = 16

_COLORS = """k1a1426 wf4f4f4 lb8c4d6 g7d8aa3 d4a4f6e n332f4d m27233b rd9474f Rfa8f7a of28a3c yffcd75 Yfff2b3 b8a5a3c
Bb98552 u5c3a2e sffd2a8 e3fa35c E86d46a h24734d c73d7ff a3b7dd8 A2b4a9e p8a55c4 Pc08df0 te3d3a8 Tcdb98a"""
PALETTE = {entry[0]: (*bytes.fromhex(entry[1:]), 255) for entry in _COLORS.split()} | {".": (0, 0, 0, 0)}


def picture(text: str, *, mirror: bool = False, outline: bool = True, lift: int = 0) -> Bitmap:
    """In the middle of a frame, standing `lift` pixels above its bottom. With `mirror`, the text is the left half."""
    rows = [row + row[::-1] * mirror for row in text.split()]
    pixels = np.array([[PALETTE[letter] for letter in row] for row in rows], np.uint8)
    frame, (height, width) = np.zeros((SIDE, SIDE, 4), np.uint8), pixels.shape[:2]
    frame[SIDE - lift - height : SIDE - lift, (SIDE - width) // 2 : (SIDE - width) // 2 + width] = pixels
    if outline:
        solid = np.pad(frame[..., 3] > 0, 1)
        near = solid[:-2, 1:-1] | solid[2:, 1:-1] | solid[1:-1, :-2] | solid[1:-1, 2:]
        frame[near & (frame[..., 3] == 0)] = PALETTE["k"]
    return frame


def filled(color: str, *marks: tuple[str, int, int, int, int]) -> Bitmap:
    """Each mark is a colour and a box: x, y, width and height."""
    frame = np.full((SIDE, SIDE, 4), PALETTE[color], np.uint8)
    for letter, x, y, width, height in marks:
        frame[y : y + height, x : x + width] = PALETTE[letter]
    return frame


def over(top: Bitmap, bottom: Bitmap) -> Bitmap:
    return np.where(top[..., 3:] > 0, top, bottom)


def breathing(frame: Bitmap, waist: int = 11) -> list[Bitmap]:
    """Itself, and with all above its waist a pixel lower."""
    return [frame, np.concatenate([np.zeros_like(frame[:1]), frame[: waist - 1], frame[waist:]])]


def sheet(frames: Sequence[Bitmap], columns: int) -> Bitmap:
    padded = [*frames, *[filled(".")] * (-len(frames) % columns)]
    return np.vstack([np.hstack(padded[at : at + columns]) for at in range(0, len(padded), columns)])
