"""A game of several players as a PettingZoo environment, in which all act in every step."""

import copy
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import ParallelEnv

from tilewright.core.errors import InputError, quote
from tilewright.gym.rewards import worth_for

ByAgent = dict[str, Any]


class PlayersEnv(ParallelEnv[str, Any, Any]):
    """`whole` is the game's `GameEnv`. A player whose turn it is not, or who gives no action, waits."""

    def __init__(self, whole: Any) -> None:
        players = whole.session.setup.players
        if players < 2:
            raise InputError(f"{whole.session.level.source}: is for one player; use GameEnv for it")
        self._whole, self.actions, self.planes = whole, whole.actions, whole.planes
        self.metadata = {**whole.metadata, "name": f"tilewright_{whole.session.game.name}_v1"}
        self.render_mode = whole.render_mode
        self.possible_agents = [f"player_{player}" for player in range(1, players + 1)]
        self.agents = []
        which = {"player": spaces.Box(0, 1, (players,), np.int8)}
        self.observation_spaces = {
            agent: spaces.Dict({**copy.deepcopy(whole.observation_space.spaces), **copy.deepcopy(which)})
            for agent in self.possible_agents
        }
        self.action_spaces = {agent: spaces.Discrete(len(self.actions)) for agent in self.possible_agents}

    @property
    def session(self) -> Any:
        """The game under way."""
        return self._whole.session

    def observation_space(self, agent: str) -> spaces.Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> spaces.Space[Any]:
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> tuple[ByAgent, ByAgent]:
        self.agents = list(self.possible_agents)
        return self._by_agent(*self._whole.reset(seed=seed))

    def step(self, actions: ByAgent) -> tuple[ByAgent, ByAgent, ByAgent, ByAgent, ByAgent]:
        for agent in actions.keys() - set(self.possible_agents):
            raise InputError(f"there is no agent {quote(agent)}; choose from {', '.join(self.possible_agents)}")
        before, wait = self._worths(), self.actions.index("wait")
        observation, _, is_over, _, info = self._whole.step([actions.get(one, wait) for one in self.possible_agents])
        observations, infos = self._by_agent(observation, info)
        rewards = {agent: float(worth - before[agent]) for agent, worth in self._worths().items()}
        self.agents = [] if is_over else self.agents
        return observations, rewards, dict.fromkeys(rewards, is_over), dict.fromkeys(rewards, False), infos

    def render(self) -> Any:
        return self._whole.render()

    def _worths(self) -> dict[str, int]:
        return {agent: worth_for(self.session, player) for player, agent in enumerate(self.possible_agents, 1)}

    def _by_agent(self, observation: dict[str, Any], info: dict[str, Any]) -> tuple[ByAgent, ByAgent]:
        """All see the same board. `player` tells each which one it is."""
        agents, which = self.possible_agents, np.eye(len(self.possible_agents), dtype=np.int8)
        observations = {agent: {**observation, "player": which[index]} for index, agent in enumerate(agents)}
        infos = {agent: {**info, "action_mask": mask} for agent, mask in zip(agents, info["action_mask"], strict=True)}
        return observations, infos
