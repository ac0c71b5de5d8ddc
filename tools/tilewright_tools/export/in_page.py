"""The first Python that a web export runs."""

import os
from collections.abc import Callable
from typing import Any

from tilewright.graphics.paint.provider import provide_rasteriser
from tilewright_tools.export.inside import ROOT, exported_games


async def open_window(touch: bool, languages: str) -> Callable[..., Any]:
    from tilewright.backend.web import rasteriser, window

    provide_rasteriser(lambda: rasteriser)
    os.environ["LANGUAGE"] = languages
    return (await window.open_window(ROOT, exported_games, touch)).handle
