"""The first Python that a web export runs."""

import os
from collections.abc import Callable
from typing import Any

from tilewright.view.paint import rasteriser
from tilewright_tools.export.inside import ROOT, exported_games


async def open_window(touch: bool, languages: str) -> Callable[..., Any]:
    from tilewright.backend.web import store
    from tilewright.backend.web.rasteriser import pictures_in, prepare
    from tilewright.backend.web.window import PageWindow

    rasteriser.PROVIDER = prepare.__module__
    os.environ["LANGUAGE"] = languages
    store.restore()
    await prepare([*pictures_in(ROOT), *pictures_in(store.HOME)])
    return PageWindow(exported_games(), touch).handle
