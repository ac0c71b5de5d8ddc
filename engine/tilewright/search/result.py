"""What a search comes to."""

from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple

from tilewright.core.dice import DiceState
from tilewright.core.errors import InputError, RunawayError
from tilewright.core.input import Input
from tilewright.core.script import ScriptWriter
from tilewright.session.session import Session


class Result(NamedTuple):
    verdict: Literal["solved", "unsolvable", "timeout"]
    steps: list[Input]
    out_of_memory: bool = False
    by_chance: bool = False
    """Dice were thrown, so "unsolvable" holds only for this seed."""

    @property
    def script(self) -> str:
        writer = ScriptWriter(turn_based=True)
        for step in self.steps:
            writer.add(step)
        return str(writer)


Search = Generator[None, None, Result]
"""A search yields after each state, so that its caller can stop it or draw a frame."""


def has_thrown_dice(session: Session) -> bool:
    return session.world[DiceState] != DiceState(session.setup.seed % 2**64)


def replayed(origin: Session, steps: Sequence[Input]) -> Result | None:
    """Up to the win, if the real game is won by them."""
    proof = origin.fork()
    try:
        proof.parse(Result("solved", [*steps]).script)  # a game may lack some of the actions that a plan presses
        played = [given for given in steps if proof.status == "playing" and proof.step(given)]
    except (InputError, RunawayError):
        return None
    return Result("solved", played) if proof.status == "won" else None
