"""What a search comes to."""

from collections.abc import Generator, Sequence
from typing import Literal, NamedTuple

from tilewright.core.input import Input
from tilewright.core.script import ScriptWriter
from tilewright.errors import InputError, RunawayError
from tilewright.session.session import Session


class Result(NamedTuple):
    verdict: Literal["solved", "unsolvable", "timeout"]
    steps: list[Input]
    out_of_memory: bool = False

    @property
    def script(self) -> str:
        writer = ScriptWriter(turn_based=True)
        for step in self.steps:
            writer.add(step)
        return str(writer)


Search = Generator[None, None, Result]
"""It yields after each state, so that its caller can stop it or draw a frame."""


def replayed(origin: Session, steps: Sequence[Input]) -> Result | None:
    """Up to the win, if the real game is won by them."""
    proof = origin.fork()
    try:
        proof.parse(Result("solved", [*steps]).script)  # a game may lack some of the actions that a plan presses
        played = [given for given in steps if proof.status == "playing" and proof.step(given)]
    except (InputError, RunawayError):
        return None
    return Result("solved", played) if proof.status == "won" else None
