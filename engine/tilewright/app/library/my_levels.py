"""The levels that the player has made."""

from collections.abc import Callable, Collection, Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilewright.app.addresses import MINE, address
from tilewright.app.editor.draft import Draft
from tilewright.app.editor.erasing import erase_level
from tilewright.app.library.opening import edit, edit_copy, play_over
from tilewright.app.menus.forms import Prompt
from tilewright.app.menus.list_screen import Action, Listing, ListScreen
from tilewright.app.menus.menu import Menu, confirm
from tilewright.app.menus.share_menu import open_share
from tilewright.app.personal import own_levels
from tilewright.app.sharing.bundles import free_path
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.atomic import set_aside, write_atomically
from tilewright.graphics.languages.translation import tr, tr_later
from tilewright.graphics.look import title_of
from tilewright.graphics.look_loading import look_of
from tilewright.graphics.paint.colors import Palette
from tilewright.graphics.ui.controls import Button
from tilewright.levels.formats import is_level, read_level
from tilewright.levels.sharing.collections import ORDER, order_text
from tilewright.session.catalog import chapters_in, levels_in
from tilewright.session.game import Game
from tilewright.session.progress.standings import Progress
from tilewright.session.session import Session
from tilewright.session.setup import Setup


class _Mine(NamedTuple):
    game: Game
    path: Path

    def setup(self) -> Setup:
        return Session(self.game, self.path).setup


class MyLevels(ListScreen):
    accept_label, when_empty = (
        tr_later("Edit"),
        tr_later("You have made no level yet. Begin with New, or with Edit a copy on any level."),
    )

    def __init__(self, shell: Shell, games: Sequence[Game]) -> None:
        super().__init__(shell, look_of(games[0]).palette if len(games) == 1 else Palette(), tr_later("My levels"))
        self._games = games
        self._wanted: Path | None = None
        self.uncovered()

    def uncovered(self) -> None:
        self._levels, rows = list[_Mine](), list[Listing]()
        for game in self._games:
            folder = own_levels(self.shell, game)
            chapters = chapters_in(folder)
            for name, path in levels_in(folder).items():
                try:
                    if not is_level(path):
                        continue
                    level = read_level(path)
                    title, about = level.title, level.about
                except InputError:
                    title, about = name, ""
                self.focus = len(rows) if path == self._wanted else self.focus
                self._levels.append(_Mine(game, path))
                rows.append(Listing(title, " · ".join(filter(None, [title_of(game), chapters.get(name)])), about=about))
        self._wanted = None
        self.show(rows)

    def address(self) -> str:
        return address(self._games[0] if len(self._games) == 1 else None, MINE)

    def files_changed(self, paths: Collection[Path]) -> None:
        folders = {own_levels(self.shell, game) for game in self._games}
        if any(path.parent in folders and not path.name.startswith(".") for path in paths):
            self._wanted = self._levels[self.focus].path if self._levels else None
            self.uncovered()

    def session_at(self, index: int) -> Session:
        return Session(*self._levels[index])

    def command(self, command: str) -> None:
        if command == "accept" and not self.rows:
            self.shell.attempt(self._new)
        else:
            super().command(command)

    def choose(self) -> None:
        edit(self.shell, *self._levels[self.focus])

    def actions(self) -> Sequence[Action]:
        actions = [Action(tr("New"), "n", self._new)]
        if self.rows:
            actions.append(Action(tr("Export a collection"), "x", self._export))
        return actions

    def entry_actions(self) -> Sequence[Action]:
        mine = self._levels[self.focus]
        return [
            Action(tr("Play"), "p", lambda: play_over(self, mine.setup())),
            Action(tr("Share"), "c", lambda: open_share(self, mine.setup())),
            Action(tr("Edit a copy"), "", lambda: edit_copy(self.shell, mine.setup())),
            Action(tr("Move up"), "", partial(self._arrange, mine, -1, None)),
            Action(tr("Move down"), "", partial(self._arrange, mine, 1, None)),
            Action(
                tr("Set its chapter"),
                "",
                lambda: Prompt(self, tr("Chapter"), "", partial(self._arrange, mine, 0), limit=80),
            ),
            Action(tr("Delete"), "delete", partial(self._ask_to_delete, mine)),
        ]

    def _new(self) -> None:
        from tilewright.app.editor.saving import Saver  # only now, for a quick start

        def begin(game: Game) -> None:
            path = free_path(own_levels(self.shell, game), "my level")
            draft = Draft(game, path, None)
            draft.change(title=path.stem.replace("-", " ").capitalize())
            self.shell.change_files(Saver(draft).save, lambda _: open_new(game, path))

        def open_new(game: Game, path: Path) -> None:
            edit(self.shell, game, path)
            self._wanted = path

        if len(self._games) == 1:
            begin(self._games[0])
            return
        menu = Menu(self.shell, self.palette, tr("Which game?"))
        menu.items = [
            Button(title_of(game), menu.closing(partial(self.shell.attempt, partial(begin, game))))
            for game in self._games
        ]
        self.shell.open(menu)

    def _export(self) -> None:
        from tilewright.app.menus.export_menu import open_export  # as above

        game, path = self._levels[self.focus]
        open_export(self, game, path.parent)

    def _arrange(self, mine: _Mine, by: int, chapter: str | None) -> None:
        """A level that moves joins the chapter that it moves into."""
        name_of = {path: name for name, path in levels_in(mine.path.parent).items()}
        names = [name_of[one.path] for one in self._levels if one.path in name_of]
        chapters = dict.fromkeys(names, "") | chapters_in(mine.path.parent)
        name = name_of.get(mine.path)
        if name is None:  # another window has removed it
            self.uncovered()
            return
        at = names.index(name)
        to = min(max(at + by, 0), len(names) - 1)
        chapters[name] = chapters[names[to]] if chapter is None else chapter
        names.insert(to, names.pop(at))
        order = order_text({one: chapters[one] for one in names})
        self._wanted = mine.path
        self.shell.change_files(
            partial(write_atomically, mine.path.with_name(ORDER), order), lambda _: self.uncovered()
        )

    def _ask_to_delete(self, mine: _Mine) -> None:
        shell, title = self.shell, self.rows[self.focus].label
        work: Callable[[], object]
        if shell.folder.store.can_be_browsed:
            text, work = tr("{title} goes from this list.", title=title), partial(set_aside, mine.path, "deleted")
        else:
            text = tr("{title} is deleted for good, with its pictures and saved games.", title=title)
            work = partial(erase_level, mine.path, Progress(shell.folder, mine.game).files_of(mine.path))
        delete = partial(shell.change_files, work, lambda _: self.uncovered())
        confirm(self, tr("Delete it?"), text, tr("Delete"), partial(shell.attempt, delete))
