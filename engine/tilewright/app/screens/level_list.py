"""A game's levels and those of its collections, with what has been done on each."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from tilewright.app.screens.daily import Daily
from tilewright.app.screens.list_screen import Action, ListScreen, Row
from tilewright.app.screens.menu import confirm
from tilewright.app.screens.my_levels import MyLevels
from tilewright.app.screens.opening import ask_for_code, edit_copy, open_code, play_over
from tilewright.app.screens.replay_list import ReplayList
from tilewright.app.screens.scene import tell
from tilewright.app.screens.share_menu import open_share
from tilewright.app.shell import Shell
from tilewright.errors import InputError
from tilewright.generator.daily import daily_needs
from tilewright.session.catalog import Listed, listed_levels
from tilewright.session.game import Game
from tilewright.session.progress import Progress
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.storage.collections import Collection
from tilewright.storage.records import Record
from tilewright.view.look import clock_time, look_of, title_of
from tilewright.view.translation import tr


class Entry(NamedTuple):
    setup: Setup
    chapter: str
    collection: Collection | None
    record: Record = Record()
    in_progress: bool = False

    @property
    def won(self) -> bool:
        return self.record.won

    @property
    def heading(self) -> str:
        return " · ".join(filter(None, [self.collection and self.collection.title, tr(self.chapter)]))


class LevelList(ListScreen):
    takes_pastes = True

    def __init__(self, shell: Shell, game: Game) -> None:
        super().__init__(shell, look_of(game).palette, title_of(game))
        self.game = game
        self.tune = look_of(game).tune
        self._has_daily = bool(daily_needs(game))
        self.entries: list[Entry] = []
        self.read_levels()

    def read_levels(self) -> None:
        listed: list[Listed | None] = [*listed_levels(self.game).values()]
        self.entries = []
        for one in [None] * all(one and one.collection for one in listed) + listed:
            try:
                self.entries.append(Entry(Setup.of(self.game, one and one.path), *(one[1:] if one else ("", None))))
            except InputError as error:
                self.shell.notices.warn(str(error))
        self.uncovered()

    def go_to(self, collection: Collection) -> None:
        theirs = (
            at for at, one in enumerate(self.entries) if one.collection and one.collection.folder == collection.folder
        )
        self.focus = next(theirs, self.focus)

    def uncovered(self) -> None:
        progress = Progress(self.shell.folder, self.game)
        self.entries = [entry._replace(**progress.standing(entry.setup)._asdict()) for entry in self.entries]
        own = [entry for entry in self.entries if not entry.collection]
        self._locked = range(0)
        """In a story, those past the one after the last that was won."""
        if self.game.story:
            self._locked = range(1 + max((at + 1 for at, entry in enumerate(own) if entry.won), default=0), len(own))
            self.focus = self.focus if self.focus >= len(own) else min(self._locked.start, len(own)) - 1
        self.show([self._row(at, entry) for at, entry in enumerate(self.entries)])

    def begin(self, choice: str) -> None:
        """After a start menu. A player who chose `start` and has won nothing has nothing more to choose."""
        if choice == "start" and not any(entry.won or entry.collection for entry in self.entries):
            self.command("accept")

    def session_at(self, index: int) -> Session:
        return Session.from_setup(self.entries[index].setup)

    def choose(self) -> None:
        entry = self.entries[self.focus]
        play = partial(self.shell.attempt, partial(play_over, self, entry.setup))
        if self.focus in self._locked:
            self.shell.notices.mention(tr("The story has not got that far yet."))
        elif entry.in_progress:
            play()
        else:
            tell(self.shell, entry.setup, "before", play)

    def pasted(self, text: str) -> None:
        self.shell.attempt(partial(open_code, self, text))

    def actions(self) -> Sequence[Action]:
        shell = self.shell
        return [
            *[Action(tr("Today's puzzle"), "t", partial(Daily, self, self.game))] * self._has_daily,
            Action(tr("My levels"), "l", lambda: shell.open(MyLevels(shell, [self.game]))),
            Action(tr("Open code"), "", partial(ask_for_code, self)),
            Action(tr("Replays"), "", lambda: shell.open(ReplayList(shell, [self.game]))),
        ]

    def entry_actions(self) -> Sequence[Action]:
        setup, _, collection, *_ = self.entries[self.focus]
        return [
            Action(tr("Edit a copy"), "e", partial(edit_copy, self.shell, setup)),
            Action(tr("Share"), "c", partial(open_share, self, setup)),
            *(
                [Action(tr("Uninstall its collection"), "", partial(self._ask_to_remove, collection))]
                if collection
                else []
            ),
        ]

    def _row(self, index: int, entry: Entry) -> Row:
        level, score, author = (
            entry.setup.level,
            entry.record.score,
            entry.collection and entry.collection.manifest.author,
        )
        best, said = f"{score:,}" * bool(score), tr("Best score {score}", score=f"{score:,}")
        if look_of(self.game).is_race(entry.setup.settings):
            best = "" if entry.record.fastest is None else clock_time(entry.record.fastest)
            said = tr("Best time {time}", time=best)
        return Row(
            tr(level.title),
            entry.heading,
            tr("In play") if entry.in_progress else best,
            "check" if entry.won else "lock" * (index in self._locked),
            tr(level.about),
            " · ".join(filter(None, [author and tr("By {author}", author=author), said * bool(best)])),
        )

    def _ask_to_remove(self, collection: Collection) -> None:
        from tilewright.sharing.collections import uninstall  # only now, for a quick start

        def remove() -> None:
            uninstall(f"{collection.manifest.game}/{collection.manifest.name}")
            self.shell.folder.writer.changed(collection.folder)
            self.read_levels()

        text = tr("The levels of {title} are removed. What you have won in them is remembered.", title=collection.title)
        confirm(self, tr("Uninstall?"), text, tr("Uninstall"), partial(self.shell.attempt, remove))
