"""A copy of a session that can be put back to any stage of its last tick, while the game itself stays where it is."""

import copy

from tilewright.core.components import Outcome
from tilewright.core.stages import Stage
from tilewright.core.state import own_copy
from tilewright.core.world import BOARD
from tilewright.session.session import Session


def stand_in_for(session: Session) -> Session:
    """It is only for reading, since it shares all but its world with the session."""
    twin = copy.copy(session)
    twin.world = session.setup.blank_world()
    twin.world.become(session.world.state(), session.world.next_id)
    twin.world.input = session.world.input
    return twin


def at_stage(stand_in: Session, stage: Stage, *, is_last: bool) -> Session:
    """Only the last stage shows that the game has ended, even if a system decided that earlier."""
    values = {entry: own_copy(value) for entry, value in stage.values.items()}
    if not is_last and (BOARD, Outcome) in values:
        values[BOARD, Outcome] = None
    stand_in.world.apply_and_forget(values)
    stand_in.world.events = list(stage.events)
    return stand_in
