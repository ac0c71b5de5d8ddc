"""Every game as a Gymnasium environment. Importing this registers `tilewright/<game>-v1` for each."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tilewright.core.components import Outcome
from tilewright.core.errors import InputError, quote
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.state import Component
from tilewright.core.world import ESPER_LOCK
from tilewright.session.catalog import LevelSource, find_game, game_names
from tilewright.session.game import Game
from tilewright.session.packs import PackSource
from tilewright.session.session import Session
from tilewright.session.setup import Setup

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        'tilewright.gym needs Gymnasium; install the extra "gym", or run `pip install gymnasium`'
    ) from error

from tilewright.gym.actions import Actions
from tilewright.gym.player_view import PlayerView
from tilewright.gym.rewards import worth_for

if TYPE_CHECKING:
    from tilewright.graphics.headless import HeadlessView
    from tilewright.gym.parallel import PlayersEnv

__all__ = ["GameEnv", "parallel_env"]

PICTURE = (640, 480)

_TURNS_PER_SECOND = 4

Observation = Any


class GameEnv(gymnasium.Env[Observation, Any]):
    """A step is one tick. `actions` names each action by its number, and `planes` each plane of an observation."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}  # noqa: RUF012 (as Gymnasium declares it)
    """What Gymnasium needs to know of how the environment renders."""

    def __init__(
        self,
        game: str | Game,
        level: LevelSource = None,
        settings: Mapping[str, Any] | None = None,
        words: Iterable[PackSource] | None = None,
        render_mode: str | None = None,
        version: int = 1,
        profile: Component | None = None,
    ) -> None:
        if version != 1:
            raise InputError(f"version: {quote(version)} is not 1, the only one there is")
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode: {quote(render_mode)} is not "rgb_array"')
        game = game if isinstance(game, Game) else find_game(game)
        self._setup = Setup.of(game, level, None, settings, words).with_profile(profile)
        self.session = Session.from_setup(self._setup)
        self._is_alone = self._setup.players == 1
        self._view: HeadlessView | None = None
        self._planes = PlayerView(self.session)
        self.planes, self.observation_space = self._planes.names, self._planes.space
        self._actions = Actions(self._setup)
        self.actions, self.action_space = self._actions.names, self._actions.space
        self.render_mode = render_mode
        if game.clock.turn_based:
            self.metadata = {**self.metadata, "render_fps": _TURNS_PER_SECOND}

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Observation, dict[str, Any]]:
        """With a seed, this is the game that `Session` and `--seed` give for it."""
        super().reset(seed=seed)
        dealt = int(self.np_random.integers(2**63)) if seed is None else seed % 2**64
        self.session, self._view = Session.from_setup(self._setup.with_seed(dealt)), None
        return self._observe()

    def step(self, action: Any) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        """Play one tick, and return the observation, the reward, whether the game has ended, False, and the info."""
        session = self.session
        with ESPER_LOCK:
            before = worth_for(session, 1)
            if session.step(self._actions.input(action, session.world)) and self._view:
                self._view.now += 1 / self.metadata["render_fps"]
                self._view.ticked()
            observation, info = self._observe()
            return observation, float(worth_for(session, 1) - before), info["status"] != "playing", False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """Which actions make sense now, by the game's `moves`. With several players, one's after another's."""
        with ESPER_LOCK:
            return self._actions.mask(self.session.world)

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_view": None}

    def render(self) -> Any:
        """The game's screen as an RGB array, if `render_mode` is `rgb_array`."""
        if self.render_mode is None:
            return None
        from tilewright.backend.desktop.graphics import render_opaque
        from tilewright.graphics.headless import HeadlessView

        with ESPER_LOCK:
            self._view = self._view or HeadlessView(self.session, calm=True)
            return render_opaque(self._view.draw, *PICTURE)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        session, world = self.session, self.session.world
        with ESPER_LOCK:
            info = dict(session.game.stats(world))
            info["score"], info["status"] = session.score, world[Outcome].status
            mask = self._actions.mask(world).view(np.int8)
            info["action_mask"] = mask if self._is_alone else tuple(np.split(mask, session.setup.players))
            return self._planes.read(session), info


def parallel_env(game: str | Game, level: LevelSource = None, **options: Any) -> "PlayersEnv":
    """A PettingZoo environment of a game of several players. It takes the arguments of `GameEnv`."""
    try:
        from tilewright.gym.parallel import PlayersEnv
    except ImportError as error:
        raise ImportError(
            'parallel_env needs PettingZoo; install the extra "gym", or run `pip install pettingzoo`'
        ) from error
    return PlayersEnv(GameEnv(game, level, **options))


for _name in game_names():
    gymnasium.register(f"tilewright/{_name}-v1", f"{__name__}:GameEnv", kwargs={"game": _name})
