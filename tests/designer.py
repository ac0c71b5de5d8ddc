"""Uses the editor as an author does."""

import json

from player import Player
from puzzles import level
from tilewright import Session
from tilewright.app.start import editor
from tilewright.testing import picture


class Designer(Player):
    def __init__(self, path=None, game=None, shell=None):
        super().__init__(shell or editor(path, game))

    @property
    def editor(self):
        return next(panel for panel in self.shell.panels if panel.name == "Editor")

    @property
    def draft(self):
        return self.editor.draft

    @property
    def board(self):
        return picture(Session.from_setup(self.draft.setup()))

    def take(self, name):
        return self.keys("slash").types(name).keys("enter")

    def place_of(self, cell):
        box = next(box for box, meaning in self.frames(1).draw().hotspots if meaning == "board")
        points = [(x / 120, y / 120) for x in range(120) for y in range(120)]
        found = [one for one in points if self.editor.view.board.cell_at(*one) == cell]
        across, down = found[len(found) // 2]
        return box.x + across * box.w, box.y + down * box.h

    def drag(self, *cells):
        start, end = self.place_of(cells[0]), self.place_of(cells[-1])
        self.shell.pointer_down(*start)
        self.shell.pointer_up(*end)
        return self


def editing(tmp_path, text, rules="lele is you, flag is win", **keys):
    (tmp_path / "a.json").write_text(json.dumps(level(text, rules, **keys)))
    return Designer(tmp_path / "a.json")
