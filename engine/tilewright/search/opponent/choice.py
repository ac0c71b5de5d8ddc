"""How the computer chooses its move. Its effort is counted in ticks, so it plays the same on every machine."""

from collections.abc import Generator
from typing import NamedTuple

from tilewright.core.errors import InputError, quote, suggest
from tilewright.core.input import Input
from tilewright.core.world import ESPER_LOCK
from tilewright.search.opponent.lookahead import WIN, Lookahead
from tilewright.search.opponent.playouts import Playouts
from tilewright.search.opponent.position import Position
from tilewright.session.session import Session

Thinking = Generator[None, None, Input]
"""It yields after each tick that it tries, so that a window can draw."""


class Strength(NamedTuple):
    ticks: int
    """How many it may try for one move."""
    slips: float
    """The share of its moves that it makes at random."""


STRENGTHS = {"easy": Strength(40, 0.3), "normal": Strength(500, 0.05), "hard": Strength(6000, 0)}

_FURTHER = 3
"""One move can be followed so many plies deeper than all can."""


def computer_move(session: Session, strength: str = "hard") -> str:
    """A step for the player to move, such as `2:put@1,1`. The strength is `easy`, `normal` or `hard`."""
    with ESPER_LOCK:
        thinking = think(session, strength)
        while True:
            try:
                next(thinking)
            except StopIteration as done:
                return str(done.value)


def check_opponent(session: Session, strength: str) -> None:
    if strength not in STRENGTHS:
        raise InputError(f"there is no strength {quote(strength)}; {suggest(str(strength), STRENGTHS)}")
    if session.game.to_move is None:
        raise InputError(f"{session.game.name} has no computer opponent, since its Game has no `to_move`")


def think(session: Session, strength: str, salt: int = 0) -> Thinking:
    """Another `salt` chooses differently among moves that are as good."""
    check_opponent(session, strength)
    if session.status != "playing":
        raise InputError("the game is over, so nobody is to move")
    return _think(Position(session, salt), session, STRENGTHS[strength])


def _think(position: Position, session: Session, strength: Strength) -> Thinking:
    moves, evaluate = position.dice.shuffled(position.moves()), session.game.evaluate
    if not session.game.moves:
        moves = [move for move in moves if position.changes_anything(move)] or moves
    if len(moves) == 1 or position.dice.chance(strength.slips):
        return moves[0]
    if evaluate:
        search = Lookahead(position, lambda: evaluate(position.world, position.player), strength.ticks)
        values = (yield from search.search(moves)).values
        return max(values, key=values.__getitem__)
    return (yield from _without_evaluation(position, moves, strength.ticks))


def _without_evaluation(position: Position, moves: list[Input], ticks: int) -> Thinking:
    """Look ahead for what is forced, let random games rank the other moves, and look further behind the best."""
    values, is_whole, depth = yield from Lookahead(position, lambda: 0, ticks // 5).search(moves)
    best = max(values, key=values.__getitem__)
    if not position.has_met_chance:
        if is_whole or abs(values[best]) > WIN / 2:
            return best
        moves = [move for move in moves if values[move] > -WIN / 2]
    ranked = yield from Playouts(position).ranked(moves, ticks // 2)
    if not position.has_met_chance:
        check = Lookahead(position, lambda: 0, ticks * 3 // 10)
        for move in ranked:
            if not (yield from check.loses(move, depth + _FURTHER)):
                return move
    return ranked[0]
