import json
from dataclasses import replace
from pathlib import Path

import pytest

from boards import level
from runner import runner
from tilewright import InputError, Session
from tilewright.components import Moves, Score
from tilewright.session.playback import Playback

STORED = Path(__file__).parents[2] / "released" / "format-1"


def played(path, game=None):
    playback = Playback(path, game)
    playback.run()
    return playback


def test_a_replay_needs_neither_its_level_file_nor_its_packs(tmp_path):
    (tmp_path / "level.json").write_text(json.dumps(level("2 . . / . # . / . . 2", spawn=1)))
    (tmp_path / "pack.json").write_text('{"words": {"ghost": {"kind": "noun"}}}')
    session = Session("2048", tmp_path / "level.json", 7, {"cascade": True}, [tmp_path / "pack.json"])
    session.play("left up undo down restart right*2 up")
    session.record(tmp_path / "replay.json")
    for name in ("level.json", "pack.json"):
        (tmp_path / name).unlink()
    playback = played(tmp_path / "replay.json")
    assert (playback.diverged_at, playback.session.report()) == (None, session.report())


def test_a_real_time_game_that_was_saved_and_resumed_replays_whole(tmp_path):
    game = runner()
    session = Session(game)
    session.play("right*9 jump+~right undo right*3")
    session.save(tmp_path / "save.json")
    resumed = Session.load(tmp_path / "save.json", game)
    resumed.play("~right*4 jump")
    resumed.record(tmp_path / "replay.json")
    playback = played(tmp_path / "replay.json", game)
    assert (playback.diverged_at, playback.session.report()) == (None, resumed.report())


@pytest.fixture
def recording(tmp_path):
    session = Session("2048", seed=1)
    session.play("left up right down " * 3)
    session.record(tmp_path / "replay.json")
    return tmp_path / "replay.json"


def test_a_changed_rule_is_found_at_its_tick(recording):
    def bonus(world):
        if world[Moves].count == 7:
            world.set(Score(999))

    game = Session("2048").game
    assert played(recording, replace(game, systems=[*game.systems, bonus])).diverged_at == 7


@pytest.mark.parametrize(
    ("change", "tick"),
    [
        (lambda file: file["setup"].update(seed=2), 0),
        (lambda file: file.update(inputs="left up left"), 3),
        (lambda file: file.update(inputs="left up"), 3),
        (lambda file: file.update(inputs=file["inputs"] + " left"), 13),
        (lambda file: file.update(hash="0"), 12),
    ],
)
def test_a_changed_file_is_found_at_its_tick(recording, change, tick):
    file = json.loads(recording.read_text())
    change(file)
    recording.write_text(json.dumps(file))
    assert played(recording).diverged_at == tick


def test_a_save_is_not_taken_for_a_replay(tmp_path):
    Session("2048").save(tmp_path / "save.json")
    with pytest.raises(InputError, match="is not a replay file"):
        Playback(tmp_path / "save.json")


@pytest.mark.parametrize("path", sorted(STORED.glob("*.replay.json")), ids=lambda path: path.name)
def test_replays_from_every_release_still_hold(path):
    playback = played(path)
    assert (playback.diverged_at, playback.session.tick) == (None, playback.ticks)


@pytest.mark.parametrize("path", sorted(STORED.glob("*.save.json")), ids=lambda path: path.name)
def test_saves_from_every_release_go_on_as_their_inputs_would(path):
    loaded = Session.load(path)
    again = Session.from_setup(loaded.setup)
    again.play(loaded.script)
    for step in (
        "wait",
        next(one for one in ("up", "hard", "jump") if one in loaded.game.actions),
        "right*4",
        "undo*2",
        "undo*99",
    ):
        loaded.play(step)
        again.play(step)
        assert loaded.report() == again.report()
