"""The first Python that a web export runs."""

from collections.abc import Callable
from typing import Any

from tilewright.view.paint import rasteriser
from tilewright.view.paint.pictures import Picture
from tilewright_tools.export.inside import ROOT, exported_games


async def open_window(touch: bool) -> Callable[..., Any]:
    from tilewright.backend.web.rasteriser import prepare
    from tilewright.backend.web.window import PageWindow

    rasteriser.PROVIDER = prepare.__module__
    await prepare([path for path in ROOT.rglob("*.*") if path.suffix.lower() in Picture.SUFFIXES])
    return PageWindow(exported_games(), touch).handle
