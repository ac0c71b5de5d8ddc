"""Plays a release's own games on today's engine, through the public API alone. Its argument is the release's folder."""

import json
import sys
from pathlib import Path

import tilewright_games
from tilewright import Session
from tilewright.gym import GameEnv
from tilewright.testing import check_game

release, game = Path(sys.argv[1]), sys.argv[2]
print(tilewright_games.__file__)
for path in sorted(release.glob(f"replays/{game}/*.json")):
    replay = json.loads(path.read_text("utf-8"))
    session = Session(game, path.stem, replay["setup"]["seed"])
    session.play(replay["inputs"])
    assert session.hash == replay["hash"], path
    env = GameEnv(game, path.stem, render_mode="rgb_array")
    env.reset(seed=1)
    env.step(0)
    assert env.render().std() > 10, path
check_game(game, seeds=[1], ticks=60)
