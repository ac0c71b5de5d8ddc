"""The two promises: programs written against a release keep working, and what it stored still opens.

Each folder named for a commit was made by that release, and is never changed.
"""

import hashlib
import inspect
import json
import pkgutil
import random
import shutil
import zipfile
from pathlib import Path

import pytest

from player import Player
from terminal import needs_opengl, python
from tilewright import Session
from tilewright.app import start
from tilewright.gym import GameEnv
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup

RELEASE = Path(__file__).with_name("ddda1c7")
GAMES = sorted(path.name for path in (RELEASE / "replays").iterdir())


def stored(name):
    return json.loads((RELEASE / name).read_text("utf-8"))


@needs_opengl
@pytest.mark.parametrize("game", GAMES)
def test_a_released_game_runs_as_an_outside_program(game, tmp_path):
    zipfile.ZipFile(RELEASE / "games.zip").extractall(tmp_path)
    result = python(Path(__file__).with_name("outside_program.py"), RELEASE, game, PYTHONPATH=str(tmp_path))
    assert result.returncode == 0, result.stderr
    assert Path(result.stdout.strip()).is_relative_to(tmp_path)


@needs_opengl
@pytest.mark.parametrize("game", ["2048", "tetris"])
def test_a_released_bot_still_plays(game, tmp_path):
    zipfile.ZipFile(RELEASE / "games.zip").extractall(tmp_path)
    result = python("-m", "tilewright", "run", game, "--bot", "--max-ticks", 60, "--json", PYTHONPATH=str(tmp_path))
    assert json.loads(result.stdout)["score"] > 0


def test_every_public_name_takes_the_arguments_that_it_took():
    """A parameter is written `name`, `/name` by place only, `=name` by keyword only, and `name?` with a default."""
    marks = ["/", "", "*", "=", "**"]
    for name, released in stored("signatures.json").items():
        found = pkgutil.resolve_name(name)
        if released is not None:
            parameters = inspect.signature(found).parameters.values()
            now = [marks[one.kind] + one.name + "?" * (one.default is not one.empty) for one in parameters]
            by_place = [one.rstrip("?") for one in released.split() if one[0] not in "=*"]
            assert [one.rstrip("?") for one in now[: len(by_place)]] == by_place, name
            assert all(one in now or f"{one}?" in now for one in released.split()), name
            assert all(one in released.split() for one in now if one[-1] != "?" and one[0] != "*"), name


@pytest.mark.parametrize("game", GAMES)
def test_a_v0_environment_keeps_its_actions_planes_and_episodes(game):
    env, dice, released = GameEnv(game), random.Random(1), stored("environments.json")[game]
    seen, total = hashlib.sha256(env.reset(seed=1)[0].tobytes()), 0
    for _ in range(200):
        observation, reward, *_ = env.step(dice.randrange(len(env.actions)))
        seen.update(observation.tobytes())
        total += reward
    assert [list(env.actions), list(env.planes), list(observation.shape), seen.hexdigest(), total] == [
        *released.values()
    ]


@pytest.mark.parametrize("game", GAMES)
def test_released_replays_keep_their_hash_at_every_tick(game):
    for path in RELEASE.glob(f"replays/{game}/*.json"):
        (playback := Playback(path)).run()
        assert (playback.diverged_at, playback.session.tick) == (None, playback.ticks), path


@pytest.mark.filterwarnings("ignore:.*save the file as UTF-8")
@pytest.mark.parametrize(("name", "released"), stored("authored.json").items())
def test_a_level_opens_in_every_encoding_that_was_promised(name, released):
    session = Session("words", RELEASE / "authored" / name)
    session.play(session.level.solutions[0])
    assert (session.level.title, session.status, session.hash) == ("Café", "won", released)


def test_every_win_best_and_game_under_way_in_a_players_folder_still_shows(home, capsys):
    shutil.copytree(RELEASE / "home", home)
    for entry in stored("progress.json"):
        level = RELEASE / "authored" / entry["level"] if "." in entry["level"] else entry["level"]
        packs = [RELEASE / "authored" / name for name in entry["words"]]
        setup = Setup.of(entry["game"], level, entry["seed"], entry["settings"], packs)
        playthrough = Player(start.player(setup, entry["seed"])).screen.playthrough
        shown = (
            playthrough.record.fastest is not None,
            playthrough.record.score,
            playthrough.resumed and playthrough.session.hash,
        )
        assert shown == (entry["won"], entry["best"], entry["under_way"] or False), entry
    assert capsys.readouterr().err == ""


def test_a_players_options_still_hold(home):
    shutil.copytree(RELEASE / "home", home)
    player = Player.playing("tetris", "sprint")
    options = player.shell.options
    assert (options.volume, options.mute, options.music, options.custom) == (
        0.35,
        True,
        False,
        {"tetris": {"width": 12}},
    )
    assert player.screen.bindings.keys("hard") == ["enter", "pad:a"]
