"""Sees to it that no change is lost: saving, the draft against a crash, and the questions on the way in and out."""

from collections.abc import Callable
from functools import partial

from tilewright.app.panel import Panel
from tilewright.app.screens.items import Button
from tilewright.app.screens.menu import Menu
from tilewright.app.shell import Shell
from tilewright.editing.draft import Draft
from tilewright.editing.recovery import Recovery
from tilewright.editing.saving import Saver
from tilewright.errors import TilewrightError
from tilewright.levels.model import Level
from tilewright.view.paint.colors import Palette
from tilewright.view.translation import tr

_KEEP_EVERY = 0.5


class Keeping(Panel):
    def __init__(self, shell: Shell, palette: Palette, draft: Draft) -> None:
        super().__init__(shell, palette)
        self.draft, self.saver = draft, Saver(draft)
        self._recovery, self._recovery_due = Recovery(draft, shell.folder.writer.changed), 0.0
        self._discarded = self._warned = False

    def save(self) -> None:
        saved, told = self.draft.saved, self.saver.save()
        try:
            self.shell.folder.writer.changed(self.draft.path.parent)
        except TilewrightError:
            self.draft.saved = saved
            raise
        self.shell.notices.mention(told)

    def leave(self) -> None:
        if self._may_go(partial(self.shell.close, self), tr("Save and leave"), tr("Leave without saving")):
            self.shell.close(self)

    def may_quit(self) -> bool:
        return self._may_go(self.shell.quit, tr("Save and quit"), tr("Quit without saving"))

    def update(self, seconds: float) -> None:
        if self.shell.now >= self._recovery_due:
            self._recovery_due = self.shell.now + _KEEP_EVERY
            self._keep_unsaved()

    def let_go(self) -> None:
        self._keep_unsaved()  # a playtest is about to cover this screen, and then it gets no frames

    def closed(self) -> None:
        if self._discarded:
            self._recovery.discard()
        elif self._keep_unsaved():
            self.shell.notices.warn(
                tr("The unsaved changes are kept in {path}, and offered next time.", path=self._recovery.path)
            )

    def offer(self, unsaved: Level) -> None:
        """Changes that an earlier editor had no chance to save."""

        def answer(*, restoring: bool) -> None:
            if restoring:
                self.draft.restore(unsaved)
            self._recovery.take_over()
            self._keep_unsaved()
            menu.close()

        text = tr("The editor was closed with changes to {file} that were not saved.", file=self.draft.path.name)
        menu = Menu(self.shell, self.palette, tr("Unsaved changes"), [text])
        menu.items = [
            Button(tr("Restore them"), partial(answer, restoring=True)),
            Button(tr("Discard them"), partial(answer, restoring=False)),
        ]
        menu.back, menu.back_label = partial(self.shell.close, self), tr("Leave")
        self.shell.open(menu)

    def _keep_unsaved(self) -> bool:
        try:
            return self._recovery.keep()
        except TilewrightError as error:
            if not self._warned:
                self.shell.notices.warn(tr("Unsaved changes cannot be kept against a crash. {error}", error=error))
            self._warned = True
            return False

    def _may_go(self, go: Callable[[], None], saving: str, not_saving: str) -> bool:
        if self._discarded or self.draft.now == self.draft.saved:
            return True

        def answer(*, saving: bool) -> None:
            menu.close()
            self._discarded = not saving
            if saving:
                self.shell.attempt(self.save)
            if not saving or self.draft.now == self.draft.saved:
                go()

        self.shell.return_to(self)
        text = tr("{file} has changes that are not saved.", file=self.draft.path.name)
        menu = Menu(self.shell, self.palette, tr("Save your changes?"), [text])
        menu.items = [
            Button(saving, partial(answer, saving=True)),
            Button(not_saving, partial(answer, saving=False)),
            Button(tr("Cancel"), menu.close),
        ]
        self.shell.open(menu)
        return False
