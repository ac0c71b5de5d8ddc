"""A copy of a game on which moves are tried and taken back."""

from tilewright.core.components import Outcome, Scores
from tilewright.core.dice import Dice, DiceState
from tilewright.core.errors import RunawayError
from tilewright.core.input import WAIT, Input
from tilewright.core.rewinding import Rewinder
from tilewright.session.moves import MoveLister, mover_in
from tilewright.session.session import Session

_SEEDS = 2**64


class Position:
    """Its dice are not the game's, so nothing that is found here tells what the game will throw."""

    def __init__(self, session: Session, salt: int) -> None:
        self._setup, self.world = session.setup, session.fork().world
        self.world.set(DiceState())
        self._own_dice = DiceState((self.world.digest() + salt) % _SEEDS)
        self.dice = Dice(lambda: self._own_dice, lambda state: setattr(self, "_own_dice", state))
        """For the search's own choices."""
        self._rewinder = Rewinder(self.world, session.game.systems)
        self._moves = MoveLister(session.setup)
        self.player = self.mover
        """The one for whom the search is made."""
        self.ticks_played = 0
        self.has_met_chance = False

    @property
    def mover(self) -> int:
        return mover_in(self._setup, self.world)

    @property
    def is_over(self) -> bool:
        return self.world[Outcome].status != "playing"

    @property
    def result(self) -> int:
        """For a game that is over: 1 if the player has won, -1 if lost, and 0 for a draw."""
        outcome = self.world[Outcome]
        if outcome.winner:
            return 1 if outcome.winner == self.player else -1
        return -1 if outcome.status == "lost" else 0

    @property
    def lead(self) -> int:
        """The player's points, less those of the best of the others."""
        scores, players = self.world[Scores], range(1, self._setup.players + 1)
        others = (scores.of(other) for other in players if other != self.player)
        return scores.of(self.player) - max(others, default=0)

    def moves(self) -> list[Input]:
        """A player with no move waits."""
        return self._moves.sensible(self.world) or [WAIT]

    def tick(self, given: Input) -> None:
        """Play a move, which `take_back` undoes along with all others up to the next `mark`."""
        self.ticks_played += 1
        self._rewinder.tick(given)

    def throw_afresh(self) -> None:
        self.world.set(DiceState(self.dice.below(_SEEDS)))

    def mark(self) -> None:
        self._rewinder.mark()

    def play(self, given: Input) -> bool:
        """Play a move that can be taken back alone. Returns whether it threw the dice."""
        before = self.world[DiceState]
        try:
            self.tick(given)
        except RunawayError:  # a game refuses such a move, and so stays as it is
            self.world.roll_back()
        self.mark()
        has_thrown = self.world[DiceState] != before
        self.has_met_chance |= has_thrown
        return has_thrown

    def take_back(self) -> None:
        self._rewinder.take_back()

    def changes_anything(self, given: Input) -> bool:
        before = self.world.digest()
        self.play(given)
        has_changed = self.world.digest() != before
        self.take_back()
        return has_changed
