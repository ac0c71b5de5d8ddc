"""The levels that the player has made."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilewright.app.screens.forms import Prompt
from tilewright.app.screens.items import Button
from tilewright.app.screens.list_screen import Action, ListScreen, Row
from tilewright.app.screens.menu import Menu, confirm
from tilewright.app.screens.opening import edit, edit_copy, own_levels, play_over
from tilewright.app.screens.share_menu import open_share
from tilewright.app.shell import Shell
from tilewright.editing.draft import Draft
from tilewright.errors import InputError
from tilewright.files.atomic import set_aside, write_atomically
from tilewright.files.text import cause
from tilewright.levels.formats import is_level, read_level
from tilewright.session.catalog import chapters_in, levels_in
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.sharing.parcels import free_path
from tilewright.storage.collections import ORDER, order_text
from tilewright.view.look import look_of, title_of
from tilewright.view.paint.colors import Palette
from tilewright.view.translation import tr, tr_later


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
        super().__init__(shell, look_of(games[0]).palette if len(games) == 1 else Palette(), tr("My levels"))
        self._games = games
        self._wanted: Path | None = None
        self.uncovered()

    def uncovered(self) -> None:
        self._levels, rows = list[_Mine](), list[Row]()
        for game in self._games:
            chapters = chapters_in(folder := own_levels(self.shell, game))
            for name, path in levels_in(folder).items():
                try:
                    if not is_level(path):
                        continue
                    title, about = (level := read_level(path)).title, level.about
                except InputError:
                    title, about = name, ""
                self.focus = len(rows) if path == self._wanted else self.focus
                self._levels.append(_Mine(game, path))
                rows.append(Row(title, " · ".join(filter(None, [title_of(game), chapters.get(name)])), about=about))
        self._wanted = None
        self.show(rows)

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
        return [
            Action(tr("New"), "n", self._new),
            *[Action(tr("Export a collection"), "x", self._export)] * bool(self.rows),
        ]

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
        from tilewright.editing.saving import Saver  # only now, for a quick start

        def begin(game: Game) -> None:
            path = free_path(own_levels(self.shell, game), "my level")
            (draft := Draft(game, path, None)).change(title=path.stem.replace("-", " ").capitalize())
            Saver(draft).save()
            self.shell.folder.writer.changed(path)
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
        from tilewright.app.screens.export_menu import open_export  # as above

        game, path = self._levels[self.focus]
        open_export(self, game, path.parent)

    def _arrange(self, mine: _Mine, by: int, chapter: str | None) -> None:
        """A level that moves joins the chapter that it moves into."""
        names = [one.path.stem.lower() for one in self._levels if one.game is mine.game]
        chapters, at = (
            dict.fromkeys(names, "") | chapters_in(mine.path.parent),
            names.index(name := mine.path.stem.lower()),
        )
        to = min(max(at + by, 0), len(names) - 1)
        chapters[name] = chapters[names[to]] if chapter is None else chapter
        names.insert(to, names.pop(at))
        write_atomically(order := mine.path.with_name(ORDER), order_text({one: chapters[one] for one in names}))
        self.shell.folder.writer.changed(order)
        self._wanted = mine.path
        self.uncovered()

    def _ask_to_delete(self, mine: _Mine) -> None:
        def delete() -> None:
            try:
                set_aside(mine.path, "deleted")
            except OSError as error:
                raise InputError(f"{mine.path}: cannot be removed: {cause(error)}") from None
            self.shell.folder.writer.changed(mine.path.parent)
            self.uncovered()

        confirm(
            self,
            tr("Delete it?"),
            tr("{title} goes from this list.", title=self.rows[self.focus].title),
            tr("Delete"),
            partial(self.shell.attempt, delete),
        )
