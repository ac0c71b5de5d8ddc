"""What a game is worth to a player. A step's reward is how much that has grown."""

from tilewright.core.components import Outcome
from tilewright.session.session import Session


def worth_for(session: Session, player: int) -> int:
    """The player's points, and one for a win, or one less if another player wins."""
    points, outcome = session.scores[player - 1], session.world[Outcome]
    if outcome.status == "playing":
        return points
    if outcome.winner and session.setup.players > 1:
        return points + (1 if outcome.winner == player else -1)
    return points + (outcome.status == "won" and session.setup.players == 1)
