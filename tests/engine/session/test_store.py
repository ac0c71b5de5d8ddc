import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from player import Player
from tilewright import Session
from tilewright.app.options import Options
from tilewright.session.setup import Setup
from tilewright.session.store import Record, Store

STORED = Path(__file__).parents[2] / "released" / "format-1"


@pytest.fixture
def notices():
    return []


@pytest.fixture
def store(notices):
    return Store(notices.append)


@pytest.fixture
def game(store):
    session = Session("2048", seed=1)
    session.play("left up right down")
    store.keep_game(session, None)
    return session


def the_save(home):
    (path,) = home.glob("saves/2048/*.json")
    return path


def test_a_save_or_record_belongs_to_its_level_settings_and_packs(store, game):
    store.keep_record(game.setup, Record(score=50))
    for other in (
        Setup.of("2048", "pictures"),
        Setup.of("2048", settings={"width": 5}),
        Setup.of("2048", words=[{"words": {"ghost": {"kind": "noun"}}}]),
    ):
        assert (store.resume(other, None), store.record(other).score) == (None, 0)
    same = Setup.of("2048", "classic", settings={"width": 4, "theme": "garden"})
    assert (store.resume(same, None).hash, store.record(same).score) == (game.hash, 50)
    assert store.resume(same, seed=5) is None


def test_a_record_from_another_window_is_not_lowered(store, game):
    store.keep_record(game.setup, Record(score=90, fastest=70))
    store.keep_record(game.setup, Record(score=20, fastest=30))
    assert store.record(game.setup) == Record(title="Classic", score=90, fastest=30)


@pytest.mark.parametrize(
    "damage",
    [
        lambda data: data[: len(data) // 2],
        lambda data: b"",
        lambda data: b"\0" * len(data),
        lambda data: b"[]",
        lambda data: data.replace(b'"value":2', b'"value":8'),
        lambda data: data.replace(b'"value":2', b'"value":"2"'),
        lambda data: data.replace(b'"pos"', b'"pas"'),
        lambda data: data.replace(b'"inputs":"left', b'"inputs":"lift'),
    ],
)
def test_a_damaged_save_is_set_aside_and_never_overwritten(store, game, home, notices, damage):
    path = the_save(home)
    broken = damage(path.read_bytes())
    for _ in range(2):
        path.write_bytes(broken)
        assert store.resume(game.setup, None) is None
        store.keep_game(game, None)
    assert [aside.read_bytes() for aside in path.parent.glob("*.damaged*")] == [broken, broken]
    assert f"set aside as {path.name}.damaged." in notices[0]
    assert store.resume(game.setup, None).hash == game.hash


def test_a_damaged_save_that_cannot_be_moved_is_not_overwritten(store, game, home, notices, monkeypatch):
    def refuse(*_):
        raise PermissionError

    the_save(home).write_text("{")
    monkeypatch.setattr(Path, "rename", refuse)
    assert store.resume(game.setup, None) is None
    store.keep_game(game, None)
    assert (the_save(home).read_text(), len(notices)) == ("{", 1)


def test_a_file_from_a_later_release_is_left_alone(store, game, home, notices):
    later = json.dumps({"format": 2, "kind": "save", "more": 1})
    the_save(home).write_text(later)
    assert store.resume(game.setup, None) is None
    store.keep_game(game, None)
    store.drop_game(game.setup, None)
    assert the_save(home).read_text() == later
    assert "upgrade Tilewright" in notices[0]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_write_that_is_cut_off_leaves_the_old_save_and_one_notice(store, game, home, notices, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    before = game.hash
    monkeypatch.setattr(os, "fsync", fail)
    for move in ("left", "up"):
        game.play(move)
        store.keep_game(game, None)
    assert store.resume(game.setup, None).hash == before
    assert list(the_save(home).parent.iterdir()) == [the_save(home)]
    (notice,) = notices
    assert os.strerror(code).lower() in notice


def test_with_nowhere_to_write_play_goes_on_with_a_notice(home):
    home.write_text("a file where the folder should be")
    player = Player.playing().keys("enter left up right down")
    assert player.reads("progress is not being saved")
    assert player.keys("left").session.tick == 5


def test_what_the_first_release_stored_still_opens(home, notices):
    shutil.copytree(STORED / "home-1", home)
    store, setup = Store(notices.append), Setup.of("2048")
    session = store.resume(setup, None)
    assert (session.report()["stats"]["moves"], store.record(setup).score) == (12, session.score)
    session.play("undo*12")
    assert session.hash == Session("2048", seed=1).hash
    assert store.options(Options) == Options(volume=0.5, reduced_motion=True, keys={"2048": {"left": ["j"]}})
    assert notices == []


def test_a_save_after_undo_and_more_play_has_no_stale_step(tmp_path):
    session, path = Session("tetris", seed=1), tmp_path / "save.json"
    for script in ("hard wait*5 hard", "undo left*9", "hard cw hard"):
        session.play(script)
        session.save(path)
    loaded = Session.load(path)
    while session.can_undo:
        session.play("undo")
        loaded.play("undo")
        assert loaded.hash == session.hash
