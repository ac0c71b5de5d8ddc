"""One go at a level: which game is being played, and what is kept of it."""

import copy
import secrets
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from tilewright.app.personal import handling_of
from tilewright.core.errors import TilewrightError
from tilewright.core.files.stored import encoded
from tilewright.core.input import RESTART
from tilewright.core.settings import fields_of
from tilewright.session.catalog import level_paths
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.profile_store import ProfileStore
from tilewright.session.progress.slot import MOST_EARLIER_GAMES, SaveSlot
from tilewright.session.progress.standings import Progress, record_after, record_files
from tilewright.session.saves.record_format import Record
from tilewright.session.session import Session
from tilewright.session.setup import Setup


class Playthrough:
    """`seed` is the one that the player chose, if any; `record_to` is where the replay goes.

    With `keeps` false, no game is resumed or kept at all. A `watched` game, a bot's or a replay's, is kept only once
    the player takes it over. `fit` adds what is the player's own to a setup.
    """

    session: Session

    def __init__(
        self,
        folder: PlayerFolder,
        setup: Setup,
        seed: int | None = None,
        record_to: Path | None = None,
        keeps: bool = True,
        fit: Callable[[Setup], Setup] = lambda setup: setup,
        watched: bool = False,
    ) -> None:
        self._folder, self._seed, self._record_to, self._fit = folder, seed, record_to, fit
        self.given = setup
        self.setup = setup = fit(setup)
        """The level as it is today. A resumed game has the one that it was begun on."""
        self.keeps, self._may_keep = keeps and not watched, keeps
        self.record = Progress(folder, setup.game).record(setup)
        self.slot = SaveSlot(folder, setup, seed)
        self._profiles = ProfileStore(folder, setup.game)
        saved, self.games_under_way = self.slot.resume() if self.keeps else (None, 0)
        self.resumed = saved is not None
        self._own: Session | None = None
        """The player's game, while a copy of it is on screen."""
        self._copy_slot: SaveSlot | None = None
        """Where that copy is kept, once the player has taken it over."""
        self._restarted: deque[tuple[Session, Path | None]] = deque(maxlen=MOST_EARLIER_GAMES)
        self._kept_record: Record | None = None
        self._take(self._in_todays_look(saved) if saved else self._deal())
        self._kept_at: int | None = self.session.tick
        self._recorded_at: int | None = self.session.tick

    @property
    def over(self) -> bool:
        session = self.session
        return session.status != "playing" and not session.game.after_end(session.world)

    @property
    def outdated(self) -> bool:
        """The game was begun on another version of the level. Other handling is none."""
        then = self.session.setup
        if then.version == self.setup.version:
            return False
        handling = {name: getattr(then.settings, name) for name in handling_of(then.game)}
        return then.version != self.setup.with_settings(handling).version

    @property
    def on_copy(self) -> bool:
        return self._own is not None

    @property
    def bot_has_played(self) -> bool:
        return self._own is not None and self._own.tick != self.session.tick

    @property
    def can_take_back_restart(self) -> bool:
        return bool(self._restarted) and not self.on_copy

    @property
    def best(self) -> int:
        """The best score, counting this game's for as long as it may set a record."""
        return record_after(self.record, self.session).score if self._counts else self.record.score

    def refit(self, *dropped: str) -> None:
        """After the player has changed what is their own, which then holds over these given settings.

        A game that has begun keeps its handling, or its replay would not play.
        """
        given = self.given
        kept = {name: value for name, value in given.overrides.items() if name not in dropped}
        roots = {name: given.root_of(name) for name in kept}
        self.given = replace(given, overrides=kept, settings=replace(given.level_settings, **kept), roots=roots)
        self.setup = self._fit(self.given)
        if self.session.tick or self.on_copy:
            self._in_todays_look(self.session)
        else:
            self._take(Session.from_setup(self.setup.dealt_like(self.session.setup)))

    def ticked(self) -> None:
        # Where an undo forfeits the record, none is set until the game is over and no undo has come.
        if self.over or not self.session.game.undo.forfeits_record:
            self._count()

    def play_on_copy(self) -> None:
        if self._counts:
            self.keep()
            self._own, self.session = self.session, copy.deepcopy(self.session)

    def take_over(self) -> None:
        """The player goes on with what a bot or a replay has played. From now on it is saved, but it sets no record."""
        self.session.assisted = self.session.assisted or self.session.elapsed > 0
        self.keeps, self._kept_at = self._may_keep, None
        if self.on_copy and self._copy_slot is None:
            self._copy_slot = SaveSlot(self._folder, self.setup, self._seed)

    def leave_copy(self) -> None:
        """A copy that the player took over goes to the other games."""
        if self._copy_slot and self.over:
            self._copy_slot.drop()
        elif self._copy_slot:
            self._copy_slot.put_aside(self.session)
        if self._own:
            self.session, self._own, self._copy_slot, self._recorded_at = self._own, None, None, None
            self._kept_at = self.session.tick

    def restart(self) -> None:
        """Begin again with a new deal; a recording keeps its seed, so that it stays one replay."""
        self.leave_copy()
        if self._record_to and self.session.setup.version == self.setup.version:
            following = copy.deepcopy(self.session)
            following.step(RESTART)
        else:
            self._note_profile()
            following = self._deal()
        left = self.session, self._put_aside()
        if left[0].elapsed:
            self._restarted.append(left)
        self._take(following)
        self.resumed = False

    def take_back_restart(self) -> None:
        self._go_on_with(*self._restarted.pop())

    def open_other(self, path: Path) -> None:
        session = self.slot.load(path)
        if session:
            self._restarted.clear()
            self._go_on_with(self._in_todays_look(session), path)

    def adopt(self, session: Session) -> None:
        """A game from a file that the player gave, which stays where it is."""
        self._go_on_with(self._in_todays_look(session), None)
        self.resumed = True

    def erase(self) -> None:
        """The game's records and saves, and this game with them."""
        self.restart()
        self._restarted.clear()
        self.record = Record()
        self._folder.writer.wait()
        self._profiles.take_changes()
        Progress(self._folder, self.setup.game).erase()
        if self.setup.game.profile:
            self._take(self._deal())

    def keep(self, in_play: bool = False) -> None:
        """Store the game and the record, if anything has happened since the last time, and no tick was cut short."""
        session = self.session
        slot = self.slot if self._counts else self._copy_slot
        if slot is None or self._kept_at == session.tick or session.failed_on is not None:
            return
        data = None
        if session.elapsed and not self.over:
            data = slot.encode(session)
            if data is None:
                self._kept_at = session.tick  # the last good save stays
                return
        self._note_profile()
        changes = self._profiles.take_changes()
        record = None if self.record == self._kept_record else self.record
        self._kept_at, self._kept_record = session.tick, self.record if in_play else None

        def write() -> None:
            records = record_files(self._folder, self.setup, record) if record else {}
            self._folder.put(
                {**records, **self._profiles.files_for(changes), **slot.files_for(data)}, refused=try_again
            )

        def try_again() -> None:
            self._kept_at = self._kept_record = None
            self._profiles.give_back(changes)

        self._folder.writer.start(write)
        if not in_play:
            self._folder.writer.wait()

    def keep_recording(self) -> None:
        """Write the replay as play goes on, so that a killed window still leaves it. A pipe is written only once."""
        path, session = self._record_to, self.session
        if path and self._recorded_at != session.tick and (path.is_file() or not path.exists()):
            self._recorded_at = session.tick
            try:
                data = encoded(session.as_replay())
            except TilewrightError:  # `finish` will say so
                return
            self._folder.writer.start(lambda: self._folder.write(path, data))

    def finish(self) -> None:
        self.keep()
        self._folder.writer.wait()
        if self._record_to:
            self.session.record(self._record_to)

    @property
    def _counts(self) -> bool:
        return self.keeps and not self.on_copy

    def _count(self) -> None:
        if self._counts:
            self.record = record_after(self.record, self.session)

    def _note_profile(self) -> None:
        if self._counts and not self.session.assisted and self.session.failed_on is None:
            self._profiles.note(self.session.profile)

    def _take(self, session: Session) -> None:
        self._profiles.follow(session.profile)
        self.session, self._kept_at, self._recorded_at = session, None, None
        if self._record_to:
            session.keep_checksums()

    def _put_aside(self) -> Path | None:
        self._count()
        self._note_profile()
        if self.keeps and self.session.elapsed and not self.over:
            return self.slot.put_aside(self.session)
        self._kept_at = None
        self.keep()
        return None

    def _go_on_with(self, session: Session, path: Path | None) -> None:
        self.leave_copy()
        self._put_aside()
        self.slot.go_on_from(path)
        self._take(session)

    def _in_todays_look(self, saved: Session) -> Session:
        """A save brings its level and its seed; today's files and flags say how it looks."""
        then, today = saved.setup, self.setup
        if then.version == today.version and then.saved is None:
            saved.setup = today.dealt_like(then)
        else:
            fields = fields_of(today.game.settings)
            looks = {name: getattr(today.settings, name) for name, field in fields.items() if field.cosmetic}
            scenery = today.level.tiled if then.size == today.size else None
            level = replace(
                then.level,
                source=today.level.source,
                folder=today.level.folder,
                root=then.level.root.allowing(today.files),
                tiled=scenery,
                scenery_at=today.level.scenery_at,
            )
            if then.level.pictures:  # they came in its file
                level = then.level
            roots = {**then.roots, **{name: today.root_of(name) for name in looks}}
            saved.setup = replace(then, level=level, settings=replace(then.settings, **looks), roots=roots)
        saved.world.settings = saved.setup.settings
        return saved

    def _deal(self) -> Session:
        chosen = self._seed is not None or self.setup.level.seed is not None
        setup = self.setup if chosen else self.setup.with_seed(secrets.randbits(32))
        return Session.from_setup(setup.with_profile(self._profiles.read()))


def as_listed(opened: Setup) -> Setup:
    """For a setup out of a save or a replay. If its level is one of the game's own, it counts as that."""
    opened = opened.as_today()
    if opened.level.name in level_paths(opened.game):
        own = Setup.of(opened.game, opened.level.name, settings=opened.overrides)
        if own.level.title == opened.level.title:
            return replace(own, packs=opened.packs, roots=opened.roots).lacking(opened.without, "without")
    return opened
