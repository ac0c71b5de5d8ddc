"""Follows a game as a player online does: by guessing wrongly, rewinding, and playing the right input."""

import random

from tilewright.core.components import Outcome
from tilewright.core.errors import RunawayError
from tilewright.core.input import RESTART, UNDO, Input
from tilewright.core.rewinding import Rewinder
from tilewright.core.world import ESPER_LOCK
from tilewright.session.session import Session

_MOST_GUESSES, _SHARE_OF_WRONG_GUESSES = 4, 0.3


class RewindingTwin:
    """It has a setup of its own, so that what its wrong guesses leave in a resource shows as a difference."""

    def __init__(self, session: Session, dice: random.Random) -> None:
        self._session, self._dice = session, dice
        self._setup = session.setup.with_settings({})
        self._earlier: list[Input] = []
        self._catch_up()

    def follows(self, given: Input) -> bool:
        """Call it after the session has played this input. Returns whether the twin has come to the same state."""
        with ESPER_LOCK:
            world = self._rewinder.world
            if given in (UNDO, RESTART) or world[Outcome].status != "playing":
                self._catch_up()
                return True
            if self._earlier and self._dice.random() < _SHARE_OF_WRONG_GUESSES:
                self._guess_wrongly()
            self._rewinder.tick(given)
            self._rewinder.mark()
            self._rewinder.forget()
            self._earlier.append(given)
            return world.digest() == self._session.world.digest()

    def _guess_wrongly(self) -> None:
        """The guesses are inputs that have been played before, as long as they are on this map."""
        world = self._rewinder.world
        for _ in range(self._dice.randint(1, _MOST_GUESSES)):
            guess = self._dice.choice(self._earlier)
            cells = [cell for part in guess.parts for cell in (part.cell, part.to_cell) if cell]
            if world[Outcome].status == "playing" and all(world.inside(*cell) for cell in cells):
                try:
                    self._rewinder.tick(guess)
                except RunawayError:
                    world.end_tick()
        self._rewinder.mark()
        self._rewinder.take_back()

    def _catch_up(self) -> None:
        with ESPER_LOCK:
            world = self._setup.blank_world()
            world.become(self._session.world.state(), self._session.world.next_id)
            self._rewinder = Rewinder(world, self._session.game.systems)
