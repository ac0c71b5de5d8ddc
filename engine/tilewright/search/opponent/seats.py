"""A game in which the computer has some of the seats. `seats` has the strength of each."""

from collections.abc import Callable, Mapping

from tilewright.core.input import UNDO, Input
from tilewright.session.moves import mover_in
from tilewright.session.session import Session


def computer_to_move(session: Session, seats: Mapping[int, str]) -> str | None:
    """Its strength, if it is the computer's turn."""
    if not seats or session.status != "playing":
        return None
    return seats.get(mover_in(session.setup, session.world))


def undo_to_a_person(session: Session, seats: Mapping[int, str], play: Callable[[Input], object]) -> None:
    """Take back the computer's replies along with the move that they answered."""
    play(UNDO)
    while session.can_undo and computer_to_move(session, seats) and len(seats) < session.setup.players:
        play(UNDO)
