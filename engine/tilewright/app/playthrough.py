"""One go at a level: which game is being played, and what is kept of it."""

import secrets
from pathlib import Path

from tilewright.core.input import RESTART
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.session.store import Store


class Playthrough:
    """`seed` is the one that the player chose, if any; `record_to` is where the replay goes.

    A game that a bot has played in is not kept. With `keeps` false, no game is resumed or kept at all.
    """

    def __init__(
        self, store: Store, setup: Setup, seed: int | None = None, record_to: Path | None = None, keeps: bool = True
    ) -> None:
        self._store = store
        self._setup = setup
        self._seed = seed
        self._record_to = record_to
        self.record = store.record(setup)
        self.keeps = self._counts = keeps
        saved = store.resume(setup, seed) if keeps else None
        self.resumed = saved is not None
        self.session = saved or self._deal()
        if saved:  # it brings the board and the seed; today's level file and flags say how it looks
            saved.setup = setup.with_seed(saved.setup.seed)
            saved.world.settings = setup.settings
        self._kept_at: int | None = self.session.tick
        if record_to:
            self.session.keep_checksums()

    @property
    def over(self) -> bool:
        session = self.session
        return session.status != "playing" and not session.game.after_end(session.world)

    @property
    def best(self) -> int:
        """The best score, counting this game's for as long as it may set a record."""
        return self.record.after(self.session).score if self._counts else self.record.score

    def ticked(self) -> None:
        # Where an undo forfeits the record, none is set until the game is over and no undo has come.
        if self.over or not self.session.game.undo.forfeits_record:
            self._count()

    def hand_to_bot(self) -> None:
        self.keep()
        self._counts = False

    def restart(self) -> None:
        """Begin again with a new deal; a recording keeps its seed, so that it stays one replay."""
        self._count()
        if self._record_to:
            self.session.step(RESTART)
        else:
            self.session = self._deal()
        self.resumed, self._kept_at, self._counts = False, None, self.keeps

    def keep(self, in_play: bool = False) -> None:
        """Store the game and the record, if anything has happened since the last time, and no tick was cut short."""
        if not self._counts or self._kept_at == self.session.tick or self.session.failed_on is not None:
            return
        self._kept_at = self.session.tick
        if in_play and not self.over and self.session.elapsed:
            self._store.autosave(self.session, self._seed, self.record)
            return
        self._store.keep_record(self._setup, self.record)
        if self.over or not self.session.elapsed:
            self._store.drop_game(self._setup, self._seed)
        else:
            self._store.keep_game(self.session, self._seed)

    def finish(self) -> None:
        self.keep()
        self._store.wait()
        if self._record_to:
            self.session.record(self._record_to)

    def _count(self) -> None:
        if self._counts:
            self.record = self.record.after(self.session)

    def _deal(self) -> Session:
        chosen = self._seed is not None or self._setup.level.seed is not None
        return Session.from_setup(self._setup if chosen else self._setup.with_seed(secrets.randbits(32)))
