"""The editor's screen: what keys, pad and pointer do to the draft."""

from collections.abc import Callable, Hashable
from functools import partial
from pathlib import Path

from tilewright.app.editor.audit import Audit
from tilewright.app.editor.board_view import BOARD
from tilewright.app.editor.cell_form import cell_rows
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.extension import EditorExtension
from tilewright.app.editor.keeping import Keeping
from tilewright.app.editor.level_forms import level_rows, set_title, size_rows
from tilewright.app.editor.playtest import TEST_KEY, Playtest
from tilewright.app.editor.view import TOOLS, EditorView
from tilewright.app.input.bindings import on_pad
from tilewright.app.menus.export_menu import open_export
from tilewright.app.menus.forms import Form, Prompt
from tilewright.app.menus.share_menu import open_share
from tilewright.app.shell import Shell
from tilewright.core.components import FACINGS
from tilewright.core.errors import TilewrightError
from tilewright.core.files.atomic import write_atomically
from tilewright.core.files.text import read_bytes
from tilewright.core.geometry import Cell
from tilewright.core.maps import MAIN
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.canvas import Canvas
from tilewright.graphics.ui.controls import Button
from tilewright.graphics.ui.text_field import FIELD
from tilewright.graphics.ui.widget import Control
from tilewright.levels.sharing.entries import PICTURES, Files, write_files
from tilewright.session.saves.attachments import add_files

KEYS = {
    **{"p": "paint", "n": "line", "b": "frame", "j": "block", "f": "fill", "e": "erase", "v": "select", "r": "turn"},
    **{"o": "details", "h": "pan", "k": "stack", "i": "pick", "c": "copy", "x": "cut", "tab": "next map"},
    **{"z": "undo", "y": "redo", "s": "save", TEST_KEY: "test", "g": "solve", "l": "level", "/": "search"},
    **{"slash": "search", "q": "previous", "w": "next", "delete": "clear", "backspace": "clear"},
    **{"equal": "zoom in", "num_add": "zoom in", "minus": "zoom out", "num_subtract": "zoom out", "0": "fit"},
    **{"pad:leftshoulder": "previous", "pad:rightshoulder": "next", "pad:b": "clear", "pad:x": "undo", "pad:y": "tool"},
    **{"pad:back": "test", "pad:start": "level"},
}
SHORTCUTS = {
    "a": "select all",
    "c": "copy",
    "x": "cut",
    "v": "paste",
    "z": "undo",
    "y": "redo",
    "s": "save",
    "f": "search",
}


class Editor(Keeping):
    fills_window = True

    def __init__(self, shell: Shell, draft: Draft) -> None:
        self.view = view = EditorView(draft)
        super().__init__(shell, view.preview.look.palette, draft)
        self.tools = tools = view.tools
        view.preview.problem = shell.notices.plain(view.preview.problem)
        self._dragging = False
        self._acts: dict[str, Callable[[], object]] = {
            **{tool: partial(tools.choose, tool) for tool in TOOLS},
            **{"copy": tools.copy, "cut": tools.cut, "paste": tools.paste, "clear": tools.clear},
            **{"select all": tools.select_all, "undo": draft.undo, "redo": draft.redo},
            **{"save": self.save, "leave": self.leave, "pick": self._pick, "search": self._search},
            **{name: partial(view.board.zoom, by) for name, by in (("zoom in", 1), ("zoom out", -1), ("fit", 0))},
            **{"previous": partial(view.shelf.step, -1), "next": partial(view.shelf.step, 1)},
            "tool": lambda: tools.choose(_after(tools.tool, [*TOOLS][:-1])),
            "next map": lambda: setattr(draft, "map", _after(draft.map, [*draft.now.boards])),
            "stack": lambda: setattr(tools, "on_top", not tools.on_top),
            "test": lambda: shell.open(Playtest(self, draft)),
            "solve": partial(Audit, self, draft, self._mark),
            "title": lambda: Prompt(self, tr("Title"), draft.now.level.title, partial(set_title, draft)),
            "size": partial(Form, self, tr("Size"), partial(size_rows, draft)),
            "level": partial(Form, self, tr("Level"), self._level_rows),
        }

    def act(self, name: str) -> None:
        try:
            self._acts[name]()
        except TilewrightError as error:
            self.shell.notices.mention(str(error))

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self._dragging or self.draft.board.size[0] * self.draft.board.size[1] < 1000:
            self._catch_up()

    def draw(self, canvas: Canvas) -> None:
        keys = {
            act: self.shell.cap(key) if on_pad(key) else key.title()
            for key, act in reversed(KEYS.items())
            if on_pad(key) == self.shell.using_pad
        }
        self.view.draw(
            canvas, self.shell, keys | {"apply": self.shell.cap("pad:a" if self.shell.using_pad else "space")}
        )

    def key_down(self, key: str) -> bool:
        self._catch_up()
        if self.field and not on_pad(key):
            if key == "escape":
                self.field.become("")
            self.field = None if key in ("enter", "num_enter", "escape", "tab") else self.field
        elif name := KEYS.get(self.shell.host.printed_on(key)) or KEYS.get(
            key if len(key) > 1 or key.isdigit() else ""
        ):
            self.act(name)
        else:
            return len(key) > 1 and super().key_down(key)  # letters are tools here, so WASD does not steer
        return True

    def shortcut(self, key: str) -> bool:
        if key in SHORTCUTS:
            self.act("redo" if key == "z" and self.shell.typing.shift else SHORTCUTS[key])
        return key in SHORTCUTS

    def command(self, command: str) -> None:
        tools = self.tools
        if command == "back":
            if not tools.cancel():
                self.leave()
        elif command == "accept":
            self._use(tools.tap)
        else:
            tools.move_cursor((tools.cursor[0] + FACINGS[command].dx, tools.cursor[1] + FACINGS[command].dy))
            self.view.board.follow(tools.cursor)

    def wheel(self, up: bool) -> None:
        meaning, across, down = self.shell.pointed_within()
        if meaning == BOARD:
            self.view.board.zoom(1 if up else -1, across, down)

    def scroll_pitch(self, meaning: Hashable) -> float:
        return self.view.shelf.interface.pitch_at(meaning)

    def scroll(self, rows: int, meaning: Hashable) -> None:
        self.view.shelf.interface.scroll(rows, meaning)

    def hover(self, meaning: Hashable) -> None:
        cell = self._pointed()
        if cell and self.draft.board.holds(cell):
            self.tools.move_cursor(cell)

    def press(self, meaning: Hashable, across: float) -> None:
        self.field = self.field if meaning == FIELD else None
        self.view.board.grab()
        self.view.shelf.interface.press(meaning, across)
        cell = self._pointed()
        if cell and self.draft.board.holds(cell) and self.tools.tool != "pan":
            self.tools.move_cursor(cell)
            self._dragging = True
            if self.tools.tool != "details":
                self.tools.down()

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        self.view.shelf.interface.drag(meaning, across, dy)
        if meaning == BOARD and not self._dragging:
            self.view.board.pan(dx, dy)
        elif self._dragging and (cell := self._pointed()):
            self.tools.dragged(cell)

    def lift(self, meaning: Hashable) -> None:
        if self._dragging:
            self._dragging = False
            self._use(self.tools.up)
        elif self.view.shelf.interface.owns(meaning):
            self.view.shelf.interface.lift(meaning)
        elif meaning in self._acts:
            self.act(str(meaning))

    def right_click(self) -> bool:
        """A right click takes the top thing off the cell."""
        cell = self._pointed()
        if cell and not self.shell.using_touch:
            self.draft.put({cell: self.draft.board.at(cell)[:-1]})
        return not self.shell.using_touch

    def let_go(self) -> None:
        self._dragging = False
        self.draft.end_stroke()
        super().let_go()

    def take_file(self, path: Path) -> bool:
        taker = next((one for one in self.view.preview.extensions if one.takes_pictures()), None)
        if taker is None or path.suffix.lower() not in PICTURES:
            return False
        self.shell.change_files(partial(_copy_picture, self.draft, path), partial(self._add_picture, taker))
        return True

    def _add_picture(self, taker: EditorExtension, picture: str) -> None:
        word = taker.add_picture(self.draft, picture)
        self.view.shelf.take(word)
        self.shell.return_to(self)
        self.shell.notices.mention(tr("{word} is now a noun of this level.", word=word.upper()))

    def _catch_up(self) -> None:
        view, draft = self.view, self.draft
        if view.preview.version[0] is not draft.now or view.preview.version[1] != draft.map:
            if view.preview.version[0].boards != draft.now.boards or view.preview.version[1] != draft.map:
                view.marked = ()
            view.preview.refresh()
            view.preview.problem = self.shell.notices.plain(view.preview.problem)
            self.palette = view.preview.look.palette
            self.tools.move_cursor(self.tools.cursor)
            self.tools.selection = [cell for cell in self.tools.selection if draft.board.holds(cell)]
        view.shelf.follow_search()

    def _use(self, tool: Callable[[], None]) -> None:
        cell = self.tools.cursor
        if self.tools.tool != "details":
            tool()
        elif stack := self.draft.board.at(cell):
            Form(self, stack[0].name if len(stack) == 1 else tr("This cell"), partial(cell_rows, self.draft, cell))

    def _pointed(self) -> Cell | None:
        meaning, across, down = self.shell.pointed_within()
        return self.view.board.cell_at(across, down) if meaning == BOARD else None

    def _pick(self) -> None:
        stack = self.draft.board.at(self.tools.cursor)
        if stack:
            self.view.shelf.take(stack[-1].name)

    def _search(self) -> None:
        self.field = self.view.shelf.search
        self.field.select_all()

    def _mark(self, cells: list[Cell]) -> None:
        self.view.marked = cells if self.draft.map == MAIN else ()

    def _level_rows(self, form: Form) -> list[Control]:
        draft = self.draft

        def export() -> None:
            self.save(then=lambda: open_export(form, draft.game, draft.path.parent, tuple(draft.words)))

        def save_copy() -> None:
            shell = self.shell
            if shell.folder.store.can_be_browsed:
                shell.change_files(self.saver.export, lambda path: shell.notices.mention(shell.host.hand_over(path)))
            else:
                shell.share(
                    "exported", ".zip", partial(write_atomically, data=self.saver.export_whole()), draft.path.stem
                )

        return [
            *level_rows(draft, form),
            Button(tr("Share"), lambda: open_share(form, draft.setup())),
            Button(tr("Export a collection"), export),
            Button(
                tr("Save a copy as {format}", format=self.saver.other_suffix[1:].upper()),
                form.closing(partial(self.shell.attempt, save_copy)),
            ),
            *(
                Button(tr(name.capitalize()), form.closing(partial(self.act, name)))
                for name in ("solve", "redo", "save", "leave")
                if self.shell.using_pad
            ),
        ]


def _after(name: str, names: list[str]) -> str:
    return names[(names.index(name) + 1) % len(names)] if name in names else names[0]


def _copy_picture(draft: Draft, picture: Path) -> str:
    """Copies it beside the level, and returns its path from there."""
    files = Files()
    path = add_files(files, {picture: read_bytes(picture)})[picture]
    write_files(files, draft.path.parent)
    return path
