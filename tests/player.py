"""Uses the application as a player does, with no window: by keys, by the pointer, and by reading the screen."""

import struct
from unittest import mock

from tilewright.app import start
from tilewright.core.errors import printable
from tilewright.graphics.paint.atlas import Atlas
from tilewright.graphics.paint.canvas import Canvas, build_frame
from tilewright.graphics.paint.quads import FLOATS_A_QUAD
from tilewright.graphics.ui.drawing import INERT
from tilewright.session.setup import Setup


class Player:
    def __init__(self, shell, size=(960, 720)):
        self.shell, self.size, self.atlas, self.sounds = shell, size, Atlas(), []
        shell.host.play_sound = lambda sound, volume: self.sounds.append((sound, volume))

    @classmethod
    def playing(cls, game="2048", level=None, seed=None, record_to=None, bot=False, **settings):
        return cls(start.player(Setup.of(game, level, seed, settings), seed, record_to, bot))

    @property
    def screen(self):
        return next(panel for panel in self.shell.panels if panel.name == "game")

    @property
    def session(self):
        return self.screen.session

    @property
    def stack(self):
        return [panel.name for panel in self.shell.panels]

    def keys(self, keys):
        for key in keys.split():
            self.shell.key_down(key)
            self.shell.key_up(key)
        return self

    def types(self, text):
        for character in text:
            self.shell.typing.text(character)
        return self

    def answers(self, text):
        return self.types(text).keys("enter")

    def ctrl(self, keys):
        for key in keys.split():
            assert self.shell.typing.shortcut(key)
        return self

    @property
    def clipboard(self):
        found = []
        self.shell.host.clipboard.read(found.append)
        return found[0]

    def frames(self, count):
        for _ in range(count):
            self.shell.update(1 / 60)
            self.shell.folder.writer.wait()
        return self

    def draw(self):
        return build_frame(self.shell.draw, *self.size, self.atlas)

    def texts(self):
        """Each line of text on screen, in the order drawn, with its box in pixels."""
        lines, real = [], Canvas.text

        def listening(canvas, text, *place, **style):
            start = len(canvas.data)
            real(canvas, text, *place, **style)
            quads = list(struct.iter_unpack(f"{FLOATS_A_QUAD}f", canvas.data[start:]))
            if quads:
                (x, y, _, height), (last, _, width, _) = quads[0][:4], quads[-1][:4]
                lines.append((printable(text), [x, y, last + width - x, height]))

        self.atlas.kept.clear()
        with mock.patch.object(Canvas, "text", listening):
            self.draw()
        return lines

    def reads(self, text):
        return text in " ".join(line for line, _ in self.frames(60).texts())

    def point(self, text):
        """The middle of the last such text, or of the last that can be clicked if any can."""
        places = [(x + w / 2, y + h / 2) for line, (x, y, w, h) in self.texts() if line == text]
        spots = self.draw().hotspots
        return (
            [place for place in places if any(box.holds(*place) for box, meaning in spots if meaning is not INERT)]
            or places
        )[-1]

    def click(self, *texts):
        for text in texts:
            self.shell.now += 1.1  # past any fade, and past the moment in which an ending takes no click
            labels = [item.label for item in getattr(self.shell.top, "items", ())]
            if text not in labels and "More" in labels and "Resume" in labels:
                self.click("More").shell.now += 1
                labels = [item.label for item in self.shell.top.items]
            if text in labels and text not in [line for line, _ in self.texts()]:
                self.shell.top.focus = labels.index(text)  # as scrolling to it would
            place = self.point(text)
            self.shell.pointer_moved(*place)
            self.shell.pointer_down(*place)
            self.shell.pointer_up(*place)
        return self

    def middle(self, x, y):
        """Where that cell is on the screen."""
        box, (part, grid) = self.draw().board
        across, down = grid.middle(x, y)
        return box.x + (across - part.x) * box.w / part.w, box.y + (down - part.y) * box.h / part.h

    def click_cell(self, x, y):
        place = self.middle(x, y)
        self.shell.pointer_moved(*place)
        self.shell.pointer_down(*place)
        self.shell.pointer_up(*place)
        return self
