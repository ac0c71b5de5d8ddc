"""Input at random, as a person at the keys might give it."""

import random
from collections.abc import Iterator

from tilewright.core.input import RESTART, UNDO, Input
from tilewright.session.moves import MoveLister
from tilewright.session.session import Session


def random_play(session: Session, dice: random.Random) -> Iterator[Input]:
    """Keys go down and up as a person's do, with an undo now and then, and a way on from each end."""
    game, moves = session.game, MoveLister(session.setup)
    plain = [action for action in game.actions if action not in (*game.on_cell, *game.between_cells, *game.with_value)]
    held: list[tuple[str, ...]] = [()] * session.setup.players
    while True:
        if session.status != "playing":
            yield dice.choice(
                [UNDO, RESTART, *(Input.press(one) for one in game.after_end(session.world) if one in plain)]
            )
        elif dice.random() < (0.1 if game.clock.turn_based else 0.01):
            yield UNDO
        elif game.clock.turn_based or (len(plain) < len(game.actions) and dice.random() < 0.1):
            yield dice.choice([Input(), *moves.sensible(session.world)])
        else:
            pressed = [tuple(one for one in plain if one not in own and dice.random() < 0.06) for own in held]
            held = [
                (*(one for one in own if dice.random() > 0.1), *new) for own, new in zip(held, pressed, strict=True)
            ]
            yield Input.together([Input(*part) for part in zip(pressed, held, strict=True)])
