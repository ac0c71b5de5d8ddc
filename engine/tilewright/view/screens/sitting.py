"""One sitting at a level: which game is being played, and what is kept of it."""

import secrets
from dataclasses import replace
from pathlib import Path

from tilewright.core.script import RESTART
from tilewright.core.session import Session
from tilewright.core.setup import Setup
from tilewright.core.store import Store


class Sitting:
    """`seed` is the one that the player chose, if any; `record_to` is where the replay goes.

    A game that a bot has played in is not kept. In a sitting begun `for_bot`, no game is resumed or kept.
    """

    def __init__(
        self, store: Store, setup: Setup, seed: int | None = None, record_to: Path | None = None, for_bot: bool = False
    ) -> None:
        self._store = store
        self._setup = setup
        self._seed = seed
        self._record_to = record_to
        self.record = store.record(setup)
        self.for_bot = self._botted = for_bot
        saved = None if for_bot else store.resume(setup, seed)
        self.resumed = saved is not None
        self.session = saved or self._deal()
        # The save brings the board and the seed. Today's level file and flags say how it looks.
        self.session.setup = replace(setup, seed=self.session.setup.seed)
        self.session.world.settings = setup.settings
        self._kept_at: int | None = self.session.tick
        if record_to:
            self.session.keep_trail()

    @property
    def over(self) -> bool:
        session = self.session
        return session.status != "playing" and not session.game.after_end(session.world)

    @property
    def best(self) -> int:
        """The best score, counting this game's for as long as it may set a record."""
        return self.record.score if self._botted else self.record.after(self.session).score

    def ticked(self) -> None:
        # Where an undo forfeits the record, none is set until the game is over and no undo has come.
        if self.over or not self.session.game.undo.forfeits_record:
            self._count()

    def hand_to_bot(self) -> None:
        self.keep()
        self._botted = True

    def restart(self) -> None:
        """Begin again with a new deal; a recording keeps its seed, so that it stays one replay."""
        self._count()
        if self._record_to:
            self.session.step(RESTART)
        else:
            self.session = self._deal()
        self.resumed, self._kept_at, self._botted = False, None, self.for_bot

    def keep(self) -> None:
        """Store the game and the record, if anything has happened since the last time."""
        if self._botted or self._kept_at == self.session.tick:
            return
        self._kept_at = self.session.tick
        self._store.keep_record(self._setup, self.record)
        if self.over or not self.session.elapsed:
            self._store.drop_game(self._setup, self._seed)
        else:
            self._store.keep_game(self.session, self._seed)

    def finish(self) -> None:
        self.keep()
        if self._record_to:
            self.session.record(self._record_to)

    def _count(self) -> None:
        if not self._botted:
            self.record = self.record.after(self.session)

    def _deal(self) -> Session:
        chosen = self._seed is not None or self._setup.level.seed is not None
        return Session.from_setup(self._setup if chosen else replace(self._setup, seed=secrets.randbits(32)))
