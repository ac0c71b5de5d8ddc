"""Starts pyglet, or says in one message why it cannot be started.

pyglet reads its options, and looks for a display, when its modules are first imported; hence the late imports.
"""

import os
import pickle
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cache
from typing import TYPE_CHECKING

from tilewright.app.shell import Shell
from tilewright.backend.desktop.platforms import has_egl_device
from tilewright.backend.desktop.render_process import RenderProcess
from tilewright.core.errors import DisplayError, TilewrightError, on_warning
from tilewright.graphics.paint.canvas import Canvas, build_frame
from tilewright.graphics.paint.rasteriser import Bitmap
from tilewright.session.crash import crash_report, is_crash

if TYPE_CHECKING:
    from tilewright.backend.desktop.offscreen import Offscreen

_INSTALL = "Install or update your graphics driver (on Debian or Ubuntu: apt install libgl1 libegl1 libgl1-mesa-dri)"
_WITHOUT = "use `tilewright run`, which needs no window"

_configured_in: int | None = None
"""The process that started OpenGL."""


def _run_window(shell: Shell) -> None:
    if sys.platform == "linux" and not os.environ.get("DISPLAY"):
        raise DisplayError(f"there is no display to open a window on. Set DISPLAY, or {_WITHOUT}")
    _configure(headless=False)
    with _explained(f"{_INSTALL}, or {_WITHOUT}"):
        from tilewright.backend.desktop.window import GameWindow

        window = GameWindow(shell)
    window.run()


def render_offscreen(draw: Callable[[Canvas], None], width: int, height: int) -> Bitmap:
    if _configured_in not in (None, os.getpid()):
        process = _render_process(os.getpid())
        return process.picture(build_frame(draw, width, height, process.atlas))
    return surface().picture(build_frame(draw, width, height, surface().renderer.atlas))


def render_opaque(draw: Callable[[Canvas], None], width: int, height: int) -> Bitmap:
    """Render to an RGB bitmap."""
    return render_offscreen(draw, width, height)[:, :, :3].copy()


def serve_frames() -> None:
    """The `RenderProcess`'s own process."""
    atlas = surface().renderer.atlas
    with suppress(EOFError, BrokenPipeError):
        while True:
            size, background, data, batches, atlas.side, atlas.uploads = pickle.load(sys.stdin.buffer)
            canvas = Canvas(size[0], size[1], atlas)
            canvas.background, canvas.data, canvas.batches = background, data, batches
            pickle.dump(surface().picture(canvas), sys.stdout.buffer)
            sys.stdout.buffer.flush()


@cache
def _render_process(process: int) -> RenderProcess:
    return RenderProcess()


@cache
def surface() -> "Offscreen":
    """For drawing off screen: through EGL on Linux, which needs no display, and else in a hidden window."""
    _configure(headless=sys.platform == "linux" and (not os.environ.get("DISPLAY") or has_egl_device()))
    with _explained(_INSTALL):
        from tilewright.backend.desktop.offscreen import Offscreen

        return Offscreen()


def _configure(*, headless: bool) -> None:
    import pyglet

    global _configured_in
    _configured_in = os.getpid()
    if "pyglet.gl" not in sys.modules:
        pyglet.options.headless = headless or pyglet.options.headless
        pyglet.options.shadow_window = False
        pyglet.options.debug_gl = False
        # The window gets every pixel of a scaled display, and we lay out in those; stretching would blur.
        pyglet.options.dpi_scaling = "scaled"


@contextmanager
def _explained(advice: str) -> Iterator[None]:
    try:
        yield
    except TilewrightError:
        raise
    except Exception as error:  # pyglet has no common base for the many ways in which a driver can fail
        if type(error).__name__ == "NoSuchDisplayException":
            display = os.environ.get("DISPLAY")
            raise DisplayError(f"the display {display} cannot be opened. Check DISPLAY, or {_WITHOUT}") from error
        detail = str(error).strip().partition("\n")[0] or type(error).__name__
        raise DisplayError(f"OpenGL 3.3 is not available ({detail}). {advice}") from error


def show(shell: Shell) -> None:
    """Run it in a window until its last panel closes. The game is then saved; after a crash, its replay."""
    try:
        with on_warning(shell.notices.warn):
            _run_window(shell)
    except Exception as error:
        session = shell.session if is_crash(error) else None
        if session is None:
            raise
        raise crash_report(
            session, shell.folder.fresh_path("replays", f"{session.game.name}-crash", ".replay.json")
        ) from error
    finally:
        shell.quit()
