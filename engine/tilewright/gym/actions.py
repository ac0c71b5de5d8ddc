"""A game's actions as numbers, for learning agents."""

import random
from dataclasses import replace
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilewright.core.components import Outcome
from tilewright.core.errors import InputError, quote
from tilewright.core.geometry import GRIDS
from tilewright.core.input import RESTART, Input, as_player
from tilewright.core.world import World
from tilewright.session.game import Game
from tilewright.session.moves import MoveLister, every_step, mover_in
from tilewright.session.session import Session
from tilewright.session.setup import Setup

_TICKS_TO_MEET_VALUES = 500


class Actions:
    def __init__(self, setup: Setup) -> None:
        game = self._game = setup.game
        self._players = setup.players
        grid, size = GRIDS[setup.level.grid], setup.builder.size_for_agents
        steps = [*every_step(_with_values_listed(setup), grid, *size), *game.chords, "wait"]
        self.names = tuple(dict.fromkeys([*(step for step in game.numbered if step in steps), *steps]))
        self.space: spaces.Space[Any] = (
            spaces.Discrete(len(self.names))
            if setup.players == 1
            else spaces.MultiDiscrete([len(self.names)] * setup.players)
        )
        self._setup, self._moves = setup, MoveLister(setup)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._everything = np.ones(self._players * len(self.names), bool)
        self._inputs: dict[int, Input] = {}
        self._holdable = {key for chord in game.chords for key in chord.split("+")}

    def __reduce__(self) -> tuple[object, ...]:
        return Actions, (self._setup,)

    def input(self, action: Any, world: World) -> Input:
        if self._players == 1:
            return self._part(action, world.input)
        if np.shape(action) != (self._players,):
            raise InputError(f"action: {action} is not {self._players} numbers, one for each player")
        parts = [self._part(own, world.input_of(player)) for player, own in enumerate(action, 1)]
        if self._game.to_move and world[Outcome].status == "playing":
            mover = mover_in(self._setup, world)
            return as_player(mover, parts[mover - 1])
        return Input.together(parts)

    def mask(self, world: World) -> NDArray[np.bool_]:
        """In real time, waiting always makes sense; in turns, only when nothing else does."""
        lists_steps = self._game.moves and not self._moves.has_whole_moves
        if not lists_steps and not self._game.to_move:
            return self._everything.copy()
        steps = self._moves.sensible(world)
        if self._moves.has_whole_moves and not self._game.to_move:  # it has only now found that out
            return self._everything.copy()
        mask = np.zeros((self._players, len(self.names)), bool)
        for given in steps:
            for player, part in enumerate(given.parts):
                number = self._numbers.get(str(part))
                if number is not None:
                    mask[player, number] = True
        mask[:, self._numbers["wait"]] |= ~mask.any(axis=1) | (not self._game.clock.turn_based)
        return mask.ravel()

    def _part(self, number: Any, before: Input) -> Input:
        if not 0 <= number < len(self.names):
            raise InputError(f"action: {number} is not a number from 0 to {len(self.names) - 1}")
        number = int(number)
        given = self._inputs.get(number)
        if given is None:
            given = self._inputs[number] = self._moves.parsed(self.names[number])
        down = self._holdable and self._holdable.intersection(before.held)
        if down:
            return given._replace(pressed=tuple(key for key in given.pressed if key not in down))
        return given


def _with_values_listed(setup: Setup) -> Game:
    """Where a game lists no values for an action, they are those in `numbered`, and those in `moves` in random play."""
    game = setup.game
    unlisted = [action for action, values in game.values.items() if not values]
    if not unlisted:
        return game
    moves, dice, session = MoveLister(setup), random.Random(0), Session.from_setup(setup.with_seed(0))
    met = set(map(moves.parsed, game.numbered))
    for _ in range(_TICKS_TO_MEET_VALUES if game.moves else 0):
        steps = moves.sensible(session.world)
        met.update(part for step in steps for part in step.parts)
        session.step(dice.choice(steps) if steps and session.status == "playing" else RESTART)
    found = {action: sorted({given.value or "" for given in met if given.valued == action}) for action in unlisted}
    for action, values in found.items():
        if not values:
            raise InputError(
                f'{game.name}: an agent needs the values of {quote(action)}; write with_value={{"{action}": [...]}}'
            )
    return replace(game, with_value=game.values | found)
