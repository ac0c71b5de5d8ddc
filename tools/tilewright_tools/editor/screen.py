"""The editor's screen: what keys, pad and pointer do to the draft."""

from collections.abc import Callable, Hashable
from functools import partial

from tilewright.app.bindings import on_pad
from tilewright.app.panel import Panel
from tilewright.app.screens.items import Button, Item, Stepper, Toggle
from tilewright.app.screens.menu import Menu
from tilewright.app.shell import Shell
from tilewright.components import FACINGS
from tilewright.core.settings import fields_of
from tilewright.errors import TilewrightError
from tilewright.levels.model import Level, Placed
from tilewright.session.session import Session
from tilewright.view.look import look_of
from tilewright.view.paint.canvas import Canvas
from tilewright_tools.editor.draft import Cell, Draft, Version
from tilewright_tools.editor.playtest import TEST_KEY, Playtest, Solving
from tilewright_tools.editor.recovery import Recovery
from tilewright_tools.editor.saving import Saver
from tilewright_tools.editor.view import EditorView

KEYS = {
    **{"p": "paint", "e": "erase", "f": "fill", "v": "move", "r": "turn", "k": "stack", "i": "pick"},
    **{"z": "undo", "y": "redo", "s": "save", TEST_KEY: "test", "g": "solve", "l": "level"},
    **{"q": "previous", "w": "next", "delete": "clear", "backspace": "clear"},
    **{"pad:leftshoulder": "previous", "pad:rightshoulder": "next", "pad:b": "clear", "pad:x": "undo", "pad:y": "tool"},
    **{"pad:back": "test", "pad:start": "level"},
}
TOOLS = ("paint", "erase", "fill", "move", "turn")

_KEEP_EVERY = 0.5


class Editor(Panel):
    fills_window = True

    def __init__(self, shell: Shell, draft: Draft) -> None:
        self.draft, self._saver = draft, Saver(draft)
        self.view = EditorView(draft, look_of(draft.game)(Session.from_setup(draft.first)))
        super().__init__(shell, self.view.look.palette)
        self._checked: Version | None = None
        self._stroke: Cell | None = None
        self._discarded = self._warned = False
        self._recovery, self._recovery_due = Recovery(draft), 0.0
        self._acts: dict[str, Callable[[], object]] = {
            **{tool: partial(self._choose, tool) for tool in TOOLS},
            "tool": lambda: self._choose(TOOLS[(TOOLS.index(self.view.tool) + 1) % len(TOOLS)]),
            "stack": lambda: setattr(self.view, "on_top", not self.view.on_top),
            "pick": self.view.pick,
            "previous": partial(self.view.next_thing, -1),
            "next": partial(self.view.next_thing, 1),
            "clear": lambda: draft.put({self.view.cursor: ()}),
            "undo": draft.undo,
            "redo": draft.redo,
            "save": lambda: shell.notices.mention(self._saver.save()),
            "export": lambda: shell.notices.mention(self._saver.export()),
            "test": lambda: shell.open(Playtest(self, draft)),
            "solve": lambda: shell.open(Solving(self, draft)),
            "level": self._open_level_menu,
        }

    def act(self, name: str) -> None:
        try:
            self._acts[name]()
        except TilewrightError as error:
            self.shell.notices.mention(str(error))
        self.view.move_cursor(0, 0)

    def update(self, seconds: float) -> None:
        if self.shell.now >= self._recovery_due:
            self._recovery_due = self.shell.now + _KEEP_EVERY
            self._keep_unsaved()
        width, height = self.draft.size
        if self._checked is not self.draft.now and (self._stroke is None or width * height < 1000):
            self._checked = self.draft.now
            try:
                session = Session.from_setup(self.draft.setup())
                self.view.rules, self.view.problem = list(session.game.rules(session.world)), ""
            except TilewrightError as error:
                self.view.rules, self.view.problem = [], str(error).removeprefix(f"{self.draft.first.level.source}: ")

    def draw(self, canvas: Canvas) -> None:
        keys = {
            act: self.shell.cap(key) if on_pad(key) else key.title()
            for key, act in reversed(KEYS.items())
            if on_pad(key) == self.shell.using_pad
        }
        self.view.draw(canvas, keys | {"apply": self.shell.cap("pad:a" if self.shell.using_pad else "space")})

    def key_down(self, key: str) -> bool:
        if name := KEYS.get(self.shell.printed_on(key)):
            self.act(name)
            return True
        return len(key) > 1 and super().key_down(key)  # letters are tools here, so WASD does not steer

    def command(self, command: str) -> None:
        if command == "back":
            self.shell.ask_to_quit()
        elif command == "accept":
            self._apply([self.view.cursor])
        else:
            self.view.move_cursor(FACINGS[command].dx, FACINGS[command].dy)

    def hover(self, meaning: Hashable) -> None:
        if isinstance(meaning, tuple):
            self.view.cursor = meaning

    def press(self, meaning: Hashable, across: float) -> None:
        if isinstance(meaning, tuple):
            self.view.cursor = self._stroke = meaning
            self.draft.begin_stroke()
            self._apply([meaning])

    def drag(self, meaning: Hashable, across: float, dx: float, dy: float) -> None:
        if self._stroke and isinstance(cell := self.shell.pointed_at(), tuple) and cell != self._stroke:
            if self.view.tool in ("paint", "erase"):
                self._apply(_line(self._stroke, cell))
            self.view.cursor = self._stroke = cell

    def lift(self, meaning: Hashable) -> None:
        if self._stroke and self.view.lifted not in (None, self._stroke):
            self._apply([self._stroke])
        self.let_go()
        if isinstance(meaning, int):
            self.view.next_thing(meaning - self.view.chosen)
        elif meaning in FACINGS:
            self.view.scroll(FACINGS[str(meaning)].dx, FACINGS[str(meaning)].dy)
        elif isinstance(meaning, str):
            self.act(meaning)

    def let_go(self) -> None:
        self._stroke = None
        self.draft.end_stroke()
        self._keep_unsaved()  # a playtest is about to cover this screen, and then it gets no frames

    def may_quit(self) -> bool:
        if self._discarded or self.draft.now == self.draft.saved:
            return True

        def leave(*, saving: bool) -> None:
            menu.close()
            self._discarded = not saving
            if saving:
                self.act("save")
            if not saving or self.draft.now == self.draft.saved:
                self.shell.quit()

        self.shell.return_to(self)
        menu = Menu(
            self.shell, self.palette, "Save your changes?", [f"{self.draft.path.name} has changes that are not saved."]
        )
        menu.items = [
            Button("Save and quit", partial(leave, saving=True)),
            Button("Quit without saving", partial(leave, saving=False)),
        ]
        menu.items.append(Button("Cancel", menu.close))
        self.shell.open(menu)
        return False

    def closed(self) -> None:
        if self._discarded:
            self._recovery.discard()
        elif self._keep_unsaved():
            self.shell.notices.warn(f"The unsaved changes are kept in {self._recovery.path}, and offered next time.")

    def offer(self, unsaved: Level) -> None:
        """Changes that an earlier editor had no chance to save."""

        def answer(*, restoring: bool) -> None:
            if restoring:
                self.draft.restore(unsaved)
                self.view.move_cursor(0, 0)
            self._recovery.take_over()
            self._keep_unsaved()
            menu.close()

        text = f"The editor was closed with changes to {self.draft.path.name} that were not saved."
        menu = Menu(self.shell, self.palette, "Unsaved changes", [text])
        menu.items = [
            Button("Restore them", partial(answer, restoring=True)),
            Button("Discard them", partial(answer, restoring=False)),
        ]
        menu.back, menu.back_label = self.shell.quit, "Quit"
        self.shell.open(menu)

    def _keep_unsaved(self) -> bool:
        try:
            return self._recovery.keep()
        except TilewrightError as error:
            if not self._warned:
                self.shell.notices.warn(f"Unsaved changes cannot be kept against a crash. {error}")
            self._warned = True
            return False

    def _choose(self, tool: str) -> None:
        self.view.tool, self.view.lifted = tool, None

    def _apply(self, cells: list[Cell]) -> None:
        view, draft, cell = self.view, self.draft, cells[-1]
        if view.tool == "erase":
            draft.put(dict.fromkeys(cells, ()))
        elif view.tool == "turn":
            draft.turn(cell)
        elif view.tool == "move":
            if view.lifted:
                draft.move(view.lifted, cell)
            view.lifted = None if view.lifted or not draft.at(cell) else cell
        elif view.names:
            draft.paint(
                draft.region(cell) if view.tool == "fill" else cells,
                Placed(view.names[view.chosen]),
                on_top=view.on_top,
            )

    def _open_level_menu(self) -> None:
        draft, menu = self.draft, Menu(self.shell, self.palette, "Level")

        def resize(across: int, down: int, step: int) -> None:
            draft.resize(draft.size[0] + across * step, draft.size[1] + down * step)
            self.view.move_cursor(0, 0)

        menu.items = [
            Stepper("Width", lambda: str(draft.size[0]), partial(resize, 1, 0)),
            Stepper("Height", lambda: str(draft.size[1]), partial(resize, 0, 1)),
            Button("Settings", self._open_settings),
            *(Button(name.capitalize(), menu.closing(partial(self.act, name))) for name in ("solve", "redo", "save")),
            Button(f"Save a copy as {self._saver.other_suffix[1:].upper()}", menu.closing(partial(self.act, "export"))),
            Button("Quit", menu.closing(self.shell.ask_to_quit)),
            Button("Done", menu.close),
        ]
        self.shell.open(menu)

    def _open_settings(self) -> None:
        draft, menu = self.draft, Menu(self.shell, self.palette, "Settings")

        def step(name: str, by: int) -> None:
            draft.change_setting(name, draft.setting(name) + by)

        settings: list[Item] = []
        for name, field in fields_of(draft.game.settings).items():
            label = name.replace("_", " ").capitalize()
            if field.kind is bool:
                settings.append(Toggle(label, partial(draft.setting, name), partial(draft.change_setting, name)))
            elif field.kind is int and name not in ("width", "height"):
                settings.append(
                    Stepper(label, partial(lambda name: str(draft.setting(name)), name), partial(step, name))
                )
        menu.items = [*settings, Button("Done", menu.close)]
        self.shell.open(menu)


def _line(start: Cell, end: Cell) -> list[Cell]:
    """The pointer may cross several cells between two events."""
    steps = max(abs(end[0] - start[0]), abs(end[1] - start[1]))
    return [
        (round(start[0] + (end[0] - start[0]) * at / steps), round(start[1] + (end[1] - start[1]) * at / steps))
        for at in range(1, steps + 1)
    ]
