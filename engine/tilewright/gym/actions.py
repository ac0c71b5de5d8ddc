"""A game's actions as numbers, for learning agents."""

import re
from typing import Any

import numpy as np
from gymnasium import spaces
from numpy.typing import NDArray

from tilewright.core.input import Input
from tilewright.core.world import World
from tilewright.errors import InputError
from tilewright.session.moves import Moves, every_step
from tilewright.session.setup import Setup


class Actions:
    def __init__(self, setup: Setup, version: int) -> None:
        game = self._game = setup.game
        self._players, self._version = setup.players, version
        steps = [*every_step(game, *setup.controls.size), *game.chords]
        newer = set(game.actions) - set(game.v0_actions or game.actions)
        later = dict.fromkeys(step for step in steps if newer.intersection(re.split("[+@]", step)))
        self.names = (*(step for step in steps if step not in later), "wait", *(later if version else ()))
        self.space: spaces.Space[Any] = (
            spaces.Discrete(len(self.names))
            if setup.players == 1
            else spaces.MultiDiscrete([len(self.names)] * setup.players)
        )
        self._setup, self._moves = setup, Moves(setup)
        self._numbers = {name: number for number, name in enumerate(self.names)}
        self._inputs: dict[int, Input] = {}
        self._holdable = {key for chord in game.chords for key in chord.split("+")}

    def __reduce__(self) -> tuple[object, ...]:
        return Actions, (self._setup, self._version)

    def input(self, action: Any, world: World) -> Input:
        if self._players == 1:
            return self._part(action, world.input)
        if np.shape(action) != (self._players,):
            raise InputError(f"action: {action} is not {self._players} numbers, one for each player")
        return Input.together([self._part(own, world.input_of(player)) for player, own in enumerate(action, 1)])

    def mask(self, world: World) -> NDArray[np.bool_]:
        """In real time, waiting always makes sense; in turns, only when nothing else does."""
        mask = np.ones((self._players, len(self.names)), bool)
        steps = self._moves.sensible(world) if self._game.moves else []
        if self._game.moves and not self._moves.has_whole_moves:
            mask[:] = False
            for given in steps:
                for player, part in enumerate(given.parts):
                    if (number := self._numbers.get(str(part))) is not None:
                        mask[player, number] = True
            mask[:, self._numbers["wait"]] |= ~mask.any(axis=1) | (not self._game.clock.turn_based)
        return mask.ravel()

    def _part(self, number: Any, before: Input) -> Input:
        if not 0 <= number < len(self.names):
            raise InputError(f"action: {number} is not a number from 0 to {len(self.names) - 1}")
        if (given := self._inputs.get(number := int(number))) is None:
            given = self._inputs[number] = self._moves.parsed(self.names[number])
        if down := self._holdable and self._holdable.intersection(before.held):
            return given._replace(pressed=tuple(key for key in given.pressed if key not in down))
        return given
