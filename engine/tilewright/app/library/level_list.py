"""A game's levels and those of its collections, with what has been done on each."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path
from typing import NamedTuple

from tilewright.app.addresses import LEVELS, address
from tilewright.app.library.daily import Daily
from tilewright.app.library.my_levels import MyLevels
from tilewright.app.library.opening import ask_for_code, edit_copy, open_code, play_over
from tilewright.app.library.replay_list import ReplayList
from tilewright.app.menus.list_screen import Action, Listing, ListScreen
from tilewright.app.menus.menu import confirm
from tilewright.app.menus.share_menu import open_share
from tilewright.app.play.scene import tell
from tilewright.app.play.variant_menus import described
from tilewright.app.shell import Shell
from tilewright.core.errors import InputError
from tilewright.core.files.home import file_name
from tilewright.core.files.root import lies_in
from tilewright.graphics.languages.translation import tr
from tilewright.graphics.look import clock_time, title_of
from tilewright.graphics.look_loading import look_of
from tilewright.levels.sharing.collections import Collection, folder_of
from tilewright.session.catalog import Listed, listed_levels
from tilewright.session.game import Game
from tilewright.session.progress.standings import RECORDS, SAVES, Progress
from tilewright.session.saves.record_format import Record
from tilewright.session.session import Session
from tilewright.session.setup import Setup


class LevelEntry(NamedTuple):
    setup: Setup
    chapter: str
    collection: Collection | None
    record: Record = Record()
    in_progress: bool = False
    variant: str = ""
    """For a game under way with other settings than the level's, what they are."""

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
        self._has_daily = game.daily_puzzle(date.today()) is not None
        self.entries: list[LevelEntry] = []
        self.read_levels()

    def read_levels(self) -> None:
        listed: list[Listed | None] = [*listed_levels(self.game).values()]
        self._levels: list[LevelEntry] = []
        has_no_own_levels = all(one and one.collection for one in listed)
        for one in [None, *listed] if has_no_own_levels else listed:
            try:
                self._levels.append(
                    LevelEntry(Setup.of(self.game, one and one.path), *(one[1:] if one else ("", None)))
                )
            except InputError as error:
                self.shell.notices.warn(str(error))
        self.uncovered()

    def go_to(self, collection: Collection) -> None:
        theirs = (
            at for at, one in enumerate(self.entries) if one.collection and one.collection.folder == collection.folder
        )
        self.focus = next(theirs, self.focus)

    def uncovered(self) -> None:
        self.title = title_of(self.game)
        self.read_progress()
        if self.game.story and self.entries and not self.entries[self.focus].collection:
            self.focus = max(at for at in self._story if at not in self._locked)

    def read_progress(self) -> None:
        progress, chosen = Progress(self.shell.folder, self.game), self.entries[self.focus : self.focus + 1]
        entries = [one for level in self._levels for one in (level, *self._variants(level, progress))]
        self.entries = self.arranged([one._replace(**progress.standing(one.setup)._asdict()) for one in entries])
        for at, entry in enumerate(self.entries):
            if chosen and entry.setup.level is chosen[0].setup.level and entry.variant in ("", chosen[0].variant):
                self.focus = at
        self._story = [at for at, entry in enumerate(self.entries) if not entry.collection and not entry.variant]
        won = max((number for number, at in enumerate(self._story, 1) if self.entries[at].won), default=0)
        self._locked = self._story[won + 1 :] if self.game.story else []
        """In a story, those past the one after the last that was won."""
        self.show([self._row(at, entry) for at, entry in enumerate(self.entries)])

    def arranged(self, entries: list[LevelEntry]) -> list[LevelEntry]:
        """A game with other settings comes just after its level."""
        return entries

    def address(self) -> str:
        return address(self.game, LEVELS)

    def files_changed(self, paths: Iterable[Path]) -> None:
        data, game = self.shell.folder.data, file_name(self.game.name)
        if any(lies_in(path, [folder_of(game)]) for path in paths):
            self.read_levels()
        elif self.shell.top is self and any(
            lies_in(path, [data / SAVES / game, data / RECORDS / game]) for path in paths
        ):
            self.read_progress()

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
        actions = []
        if self._has_daily:
            actions.append(Action(tr("Today's puzzle"), "t", lambda: Daily(self, self.game, date.today())))
        return [
            *actions,
            Action(tr("My levels"), "l", lambda: shell.open(MyLevels(shell, [self.game]))),
            Action(tr("Open code"), "", partial(ask_for_code, self)),
            Action(tr("Replays"), "", lambda: shell.open(ReplayList(shell, [self.game]))),
        ]

    def entry_actions(self) -> Sequence[Action]:
        setup, _, collection, *_ = self.entries[self.focus]
        offered = {
            "edit": Action(tr("Edit a copy"), "e", partial(edit_copy, self.shell, setup)),
            "share": Action(tr("Share"), "c", partial(open_share, self, setup)),
        }
        actions = [action for name, action in offered.items() if name not in look_of(self.game).dropped_menu_entries]
        if collection:
            actions.append(Action(tr("Uninstall its collection"), "", partial(self._ask_to_remove, collection)))
        return actions

    def _variants(self, level: LevelEntry, progress: Progress) -> Iterator[LevelEntry]:
        for settings in progress.other_settings(level.setup):
            with suppress(InputError):  # the game no longer takes them
                yield level._replace(setup=level.setup.with_settings(settings), variant=described(self.game, settings))

    def _row(self, index: int, entry: LevelEntry) -> Listing:
        level, score, author = (
            entry.setup.level,
            entry.record.score,
            entry.collection and entry.collection.manifest.author,
        )
        look, fastest = look_of(self.game), entry.record.fastest
        best, said = (f"{score:,}", [look.score_note(score)]) if score else ("", [])
        if look.is_race(entry.setup.settings):
            best = "" if fastest is None else clock_time(fastest)
            said = [tr("Best time {time}", time=best), *said] if best else []
        lock = "lock" if index in self._locked else ""
        return Listing(
            tr(level.title),
            entry.variant or entry.heading,
            tr("In play") if entry.in_progress else best,
            "check" if entry.won else lock,
            entry.variant or tr(level.about),
            " · ".join(filter(None, [author and tr("By {author}", author=author), *said])),
        )

    def _ask_to_remove(self, collection: Collection) -> None:
        from tilewright.app.sharing.installing import uninstall  # only now, for a quick start

        def remove() -> None:
            name = f"{collection.manifest.game}/{collection.manifest.name}"
            self.shell.change_files(partial(uninstall, name), lambda _: self.read_levels())

        text = tr("The levels of {title} are removed. What you have won in them is remembered.", title=collection.title)
        confirm(self, tr("Uninstall?"), text, tr("Uninstall"), partial(self.shell.attempt, remove))
