"""Every game as a Gymnasium environment. Importing this registers `tilewright/<game>-v0` for each installed one."""

from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from tilewright.core.input import Input
from tilewright.core.schedule import TICKS_PER_SECOND
from tilewright.core.world import ESPER_LOCK
from tilewright.errors import InputError, quote
from tilewright.gym.planes import Planes
from tilewright.session.catalog import LevelSource, game_names
from tilewright.session.game import Game
from tilewright.session.session import Session
from tilewright.session.setup import Setup
from tilewright.words.pack import PackSource

try:
    import gymnasium
except ImportError as error:
    raise ImportError(
        'tilewright.gym needs Gymnasium; install the extra "gym", or run `pip install gymnasium`'
    ) from error

if TYPE_CHECKING:
    from tilewright.view.headless import HeadlessView

__all__ = ["GameEnv"]

PICTURE = (640, 480)

_TURNS_PER_SECOND = 4

Observation = NDArray[np.uint8]


class GameEnv(gymnasium.Env[Observation, np.int64]):
    """A step is one tick. `actions` names each action by its number, and `planes` each plane of an observation."""

    metadata = {"render_modes": ["rgb_array"], "render_fps": TICKS_PER_SECOND}  # noqa: RUF012 (as Gymnasium declares it)

    def __init__(
        self,
        game: str | Game,
        level: LevelSource = None,
        settings: Mapping[str, Any] | None = None,
        words: Iterable[PackSource] | None = None,
        render_mode: str | None = None,
    ) -> None:
        if render_mode not in (None, "rgb_array"):
            raise InputError(f'render_mode: {quote(render_mode)} is not "rgb_array"')
        self._setup = Setup.of(game, level, None, settings, words)
        self.session, game = Session.from_setup(self._setup), self._setup.game
        self._planes = Planes(self.session)
        self._view: HeadlessView | None = None
        self.actions, self.planes = (*game.actions, *game.chords, "wait"), self._planes.names
        self._keys = [tuple(action.split("+")) for action in self.actions[:-1]] + [()]
        self._holdable = {key for chord in game.chords for key in chord.split("+")}
        self.action_space = gymnasium.spaces.Discrete(len(self.actions))
        self.observation_space = gymnasium.spaces.Box(0, 1, self._planes.shape, np.uint8)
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

    def step(self, action: np.int64 | int) -> tuple[Observation, float, bool, bool, dict[str, Any]]:
        if not 0 <= action < len(self._keys):
            raise InputError(f"action: {action} is not a number from 0 to {len(self._keys) - 1}")
        session, keys = self.session, self._keys[int(action)]
        before, down = session.score, self._holdable.intersection(session.world.input.held)
        if session.step(Input(tuple(key for key in keys if key not in down), keys)) and self._view:
            with ESPER_LOCK:
                self._view.now += 1 / self.metadata["render_fps"]
                self._view.ticked()
        observation, info = self._observe()
        return observation, float(session.score - before), session.status != "playing", False, info

    def __getstate__(self) -> dict[str, Any]:
        return vars(self) | {"_view": None}

    def render(self) -> Any:
        if self.render_mode is None:
            return None
        from tilewright.backend.desktop.graphics import render_opaque
        from tilewright.view.headless import HeadlessView

        with ESPER_LOCK:
            self._view = self._view or HeadlessView(self.session, calm=True)
            return render_opaque(self._view.draw, *PICTURE)

    def _observe(self) -> tuple[Observation, dict[str, Any]]:
        session = self.session
        with ESPER_LOCK:
            info = {**session.game.stats(session.world), "score": session.score, "status": session.status}
            return self._planes.read(session.world), info


for _name in game_names():
    gymnasium.register(f"tilewright/{_name}-v0", entry_point=f"{__name__}:GameEnv", kwargs={"game": _name})
