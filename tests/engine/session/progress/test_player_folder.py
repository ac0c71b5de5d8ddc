import errno
import json
import os
import shutil
from pathlib import Path

import pytest

from player import Player
from tilewright import Session
from tilewright.app.options import Options, OptionsFile
from tilewright.core.files import access
from tilewright.session.progress.player_folder import PlayerFolder
from tilewright.session.progress.slot import SaveSlot
from tilewright.session.progress.standings import Progress, record_files
from tilewright.session.saves.record_format import Record
from tilewright.session.setup import Setup

STORED = Path(__file__).parents[3] / "released" / "format-1"


@pytest.fixture
def notices():
    return []


@pytest.fixture
def folder(notices):
    return PlayerFolder(notices.append)


@pytest.fixture
def game(folder):
    session = Session("2048", seed=1)
    session.play("left up right down")
    keep(folder, session)
    return session


def keep(folder, session):
    slot = SaveSlot(folder, session.setup, None)
    slot.resume()
    slot._folder.put(slot.files_for(slot.encode(session)))


def resume(folder, setup, seed=None):
    return SaveSlot(folder, setup, seed).resume()[0]


def record(folder, setup):
    return Progress(folder, setup.game).record(setup)


def the_save(home):
    (path,) = home.glob("saves/2048/*.json")
    return path


def test_a_save_or_record_belongs_to_its_level_settings_and_packs(folder, game):
    folder.put(record_files(folder, game.setup, Record(score=50)))
    for other in (
        Setup.of("2048", "pictures"),
        Setup.of("2048", settings={"width": 5}),
        Setup.of("2048", words=[{"words": {"ghost": {"kind": "noun"}}}]),
    ):
        assert (resume(folder, other), record(folder, other).score) == (None, 0)
    same = Setup.of("2048", "classic", settings={"width": 4, "theme": "garden"})
    assert (resume(folder, same).hash, record(folder, same).score) == (game.hash, 50)
    assert resume(folder, same, seed=5) is None


def test_handling_is_no_part_of_a_record(folder):
    folder.put(record_files(folder, Setup.of("tetris", settings={"repeat_delay": 3}), Record(score=70)))
    assert record(folder, Setup.of("tetris")).score == 70


def test_a_record_from_another_window_is_not_lowered(folder, game):
    folder.put(record_files(folder, game.setup, Record(score=90, fastest=70)))
    folder.put(record_files(folder, game.setup, Record(score=20, fastest=30)))
    assert record(folder, game.setup) == Record(score=90, fastest=30)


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
def test_a_damaged_save_is_set_aside_and_never_overwritten(folder, game, home, notices, damage):
    path = the_save(home)
    broken = damage(path.read_bytes())
    for _ in range(2):
        path.write_bytes(broken)
        assert resume(folder, game.setup) is None
    keep(folder, game)
    assert [aside.read_bytes() for aside in path.parent.glob("*.damaged*")] == [broken, broken]
    assert f"set aside as {path.name}.damaged." in notices[0]
    assert resume(folder, game.setup).hash == game.hash


def test_a_damaged_save_that_cannot_be_moved_is_not_overwritten(folder, game, home, notices, monkeypatch):
    def refuse(*_):
        raise PermissionError

    path = the_save(home)
    path.write_text("{")
    monkeypatch.setattr(Path, "rename", refuse)
    assert resume(folder, game.setup) is None
    keep(folder, game)
    assert (path.read_text(), len(notices)) == ("{", 1)


def test_a_file_from_a_later_release_is_left_alone(folder, game, home, notices):
    path = the_save(home)
    later = json.dumps({"format": 99, "kind": "save", "more": 1})
    path.write_text(later)
    assert resume(folder, game.setup) is None
    keep(folder, game)
    Progress(folder, game.game).erase()
    assert path.read_text() == later
    assert "upgrade Tilewright" in notices[0]


@pytest.mark.parametrize("code", [errno.ENOSPC, errno.EROFS])
def test_a_write_that_is_cut_off_leaves_the_old_save_and_one_notice(folder, game, home, notices, monkeypatch, code):
    def fail(_):
        raise OSError(code, os.strerror(code))

    before = game.hash
    monkeypatch.setattr(os, "fsync", fail)
    for move in ("left", "up"):
        game.play(move)
        keep(folder, game)
    assert resume(folder, game.setup).hash == before
    assert list(the_save(home).parent.iterdir()) == [the_save(home)]
    (notice,) = notices
    assert os.strerror(code).lower() in notice


def test_as_on_windows_a_file_that_another_program_holds_is_waited_for(folder, game, notices, monkeypatch):
    def held_twice(real):
        refusals = [PermissionError(errno.EACCES, "in use")] * 2

        def patched(path, *arguments, **options):
            if refusals and path.suffix != ".part" * (real.__name__ == "open"):
                raise refusals.pop()
            return real(path, *arguments, **options)

        return patched

    monkeypatch.setattr(access, "_PAUSES", (0, 0, 0))
    for name in ("replace", "open"):
        monkeypatch.setattr(Path, name, held_twice(getattr(Path, name)))
    game.play("left")
    keep(folder, game)
    assert (resume(folder, game.setup).hash, notices) == (game.hash, [])


def test_with_nowhere_to_write_play_goes_on_with_a_notice(home):
    home.write_text("a file where the folder should be")
    player = Player.playing().keys("enter left up right down")
    assert player.reads("progress is not being saved")
    assert player.keys("left").session.tick == 5


def test_what_the_first_release_stored_still_opens(folder, home, notices):
    shutil.copytree(STORED / "home-1", home)
    setup = Setup.of("2048")
    session = resume(folder, setup)
    assert (session.report()["stats"]["moves"], record(folder, setup).score) == (12, session.score)
    session.play("undo*12")
    assert session.hash == Session("2048", seed=1).hash
    assert OptionsFile(folder).options == Options(volume=0.5, reduced_motion=True, keys={"2048": {"left": ["j"]}})
    assert notices == []


def test_two_windows_options_are_merged_by_field(folder):
    first, second = OptionsFile(folder), OptionsFile(folder)
    first.options.keys["2048"], first.options.volume = {"left": ["j"]}, 0.2
    second.options.keys["2048"], second.options.mute = {"up": ["i"]}, True
    first.keep()
    second.keep()
    assert OptionsFile(folder).options == Options(volume=0.2, mute=True, keys={"2048": {"left": ["j"], "up": ["i"]}})
    del first.options.keys["2048"]
    first.keep()
    assert OptionsFile(folder).options == Options(volume=0.2, mute=True)


def test_one_bad_option_resets_that_option_only(folder, home, notices):
    home.mkdir()
    bad = {"volume": 7, "mute": True, "keys": {"pig": {"jump": "z", "shoot": ["k"]}, "2048": 3}, "custom": []}
    (home / "options.json").write_text(json.dumps(bad))
    assert OptionsFile(folder).options == Options(mute=True, keys={"pig": {"shoot": ["k"]}})
    assert 'options.json: "volume", "keys.pig.jump", "keys.2048", "custom": cannot be used' in notices[0]
