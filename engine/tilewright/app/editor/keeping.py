"""Sees to it that no change is lost: saving, the draft against a crash, and the questions on the way in and out."""

import os
from collections.abc import Callable
from functools import partial

from tilewright.app.addresses import EDITOR, address
from tilewright.app.app_screen import AppScreen
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.recovery import Recovery, Unsaved
from tilewright.app.editor.saving import Saver
from tilewright.app.menus.menu import Menu
from tilewright.app.personal import own_levels
from tilewright.app.shell import Shell
from tilewright.core.errors import TilewrightError
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.ui.controls import Button

_KEEP_EVERY = 0.5


class Keeping(AppScreen):
    def __init__(self, shell: Shell, palette: Palette, draft: Draft) -> None:
        super().__init__(shell, palette)
        self.draft, self.saver = draft, Saver(draft)
        self._recovery = Recovery(draft, lambda: self.saver.base)
        self._recovery_due = 0.0
        self._discarded = self._warned = False

    def save(self, then: Callable[[], object] = lambda: None) -> None:
        def write() -> str:
            told = self.saver.save()
            self._recovery.keep()
            return told

        def stored(told: str) -> None:
            self.shell.notices.mention(told)
            then()

        self.shell.change_files(write, stored, otherwise=self.saver.checkpoint())

    def leave(self) -> None:
        self.shell.once_left([self], partial(self.shell.close, self))

    def has_unsaved_changes(self) -> bool:
        return not self._discarded and self.draft.now != self.draft.saved

    def may_leave(self, go: Callable[[], None]) -> bool:
        return self._may_go(go, tr("Save and leave"), tr("Leave without saving"))

    def address(self) -> str | None:
        is_mine = self.draft.path.parent == own_levels(self.shell, self.draft.game)
        return address(self.draft.game, EDITOR, self.draft.path.stem) if is_mine else None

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
            self._change_recovery(self._recovery.discard)
            return
        self._keep_unsaved()
        if not self.has_unsaved_changes() or not os.path.exists(self._recovery.path):
            return
        if self.shell.folder.store.can_be_browsed:
            self.shell.notices.warn(
                tr("The unsaved changes are kept in {path}, and offered next time.", path=self._recovery.path)
            )
        else:
            self.shell.notices.mention(tr("The unsaved changes are kept, and offered next time."))

    def offer(self, unsaved: Unsaved) -> None:
        """Changes that an earlier editor had no chance to save."""

        is_current = unsaved.is_based_on(self.draft.path, self.saver.content)

        def answer(*, restoring: bool) -> None:
            if restoring:
                self.draft.restore(unsaved.level)
                if not is_current:
                    self.saver.leave_file_alone()
            self._recovery.take_over(unsaved.path)
            self._keep_unsaved()
            menu.close()

        text = tr("The editor was closed with changes to {file} that were not saved.", file=self.draft.path.name)
        menu = Menu(self.shell, self.palette, tr("Unsaved changes"), [text])
        if not is_current:
            menu.text = [text, tr("The file has changed since then, so they would be saved as a copy beside it.")]
        menu.items = [
            Button(tr("Restore them"), partial(answer, restoring=True)),
            Button(tr("Discard them"), partial(answer, restoring=False)),
        ]
        menu.back, menu.back_label = partial(self.shell.close, self), tr("Leave")
        self.shell.open(menu)

    def _keep_unsaved(self) -> None:
        self._change_recovery(self._recovery.keep)

    def _change_recovery(self, work: Callable[[], None]) -> None:
        def refused(error: TilewrightError) -> None:
            self._recovery.forget()
            if not self._warned:
                self.shell.notices.warn(tr("Unsaved changes cannot be kept against a crash. {error}", error=error))
            self._warned = True

        try:
            self.shell.folder.store.change(work, lambda _: None, refused)
        except TilewrightError as error:
            refused(error)

    def _may_go(self, go: Callable[[], None], saving: str, not_saving: str) -> bool:
        if not self.has_unsaved_changes():
            return True

        def answer(*, saving: bool) -> None:
            menu.close()
            self._discarded = not saving
            if saving:
                self.shell.attempt(partial(self.save, go))
            else:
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
