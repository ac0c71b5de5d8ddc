"""Draws for a forked process. OpenGL does not survive a fork: the child would wait for threads that it lacks."""

import pickle
import subprocess
import sys

from tilewright.core.errors import DisplayError
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.paint.rasteriser import Bitmap


class RenderProcess:
    """A fresh process that draws each canvas that it is sent. It ends with the one that started it."""

    def __init__(self) -> None:
        self.atlas = Atlas()
        command = [sys.executable, "-c", f"from {__package__}.graphics import serve_frames; serve_frames()"]
        self._process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)

    def picture(self, canvas: Canvas) -> Bitmap:
        atlas, pipe_in, pipe_out = self.atlas, self._process.stdin, self._process.stdout
        assert pipe_in
        assert pipe_out
        try:
            order = canvas.pixels, canvas.background, canvas.data, canvas.batches, atlas.side, atlas.uploads
            pickle.dump(order, pipe_in)
            pipe_in.flush()
            atlas.uploads.clear()
            picture: Bitmap = pickle.load(pipe_out)
        except (OSError, EOFError):
            raise DisplayError("the process that draws for this one has ended") from None
        return picture
