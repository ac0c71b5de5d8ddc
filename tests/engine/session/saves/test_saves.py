import json
from pathlib import Path

import pytest

from puzzles import puzzle
from terminal import python
from tilewright import InputError, Session
from tilewright.core.files import stored as stored_file
from tilewright.session.saves import snapshot

STORED = Path(__file__).parents[3] / "released" / "format-1"

_ONE_FILE_GAME = """
from tilewright import Component, Game
class Count(Component):
    ticks: int = 0
GAME = Game(name="count", actions=("go",), size=lambda *_: (1, 1), systems=[lambda w: w.set(Count(w[Count].ticks + 1))])
"""


def busy(turns):
    return puzzle(" / ".join(["rock . . ."] * 60), "rock is move", f"wait*{turns}")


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


def test_a_busy_game_is_saved_whole_in_a_few_bytes_a_change(tmp_path):
    session = busy(100)
    path = tmp_path / "save.json"
    session.save(path)
    assert path.stat().st_size < 60 * 100 * 12
    loaded = Session.load(path)
    loaded.play("undo*100")
    assert (Session.load(path).hash, loaded.hash) == (session.hash, Session.from_setup(session.setup).hash)


def test_past_the_limit_the_oldest_undo_steps_are_left_out_and_nothing_unreadable_is_written(tmp_path, monkeypatch):
    monkeypatch.setattr(snapshot, "MOST_UNDO_BYTES", 5000)
    session = busy(100)
    path = tmp_path / "save.json"
    session.save(path)
    loaded = Session.load(path)
    loaded.play("undo*5")
    assert loaded.hash == busy(95).hash
    loaded.play("undo*30")
    assert not loaded.can_undo
    monkeypatch.setattr(stored_file, "MAX_STORED_BYTES", 100)
    with pytest.raises(InputError, match="would pass the limit"):
        session.save(path)


@pytest.mark.parametrize(
    "alter",
    [
        lambda state: state.update(next_id=2),
        lambda state: state["undo"][-1].append([5, "pos", None]),
        lambda state: state["undo"][0].append([3, "word", {"text": "nonsense"}]),
        lambda state: state["journal"].append([4, "pos", None]),
        lambda state: next(e for e in state["world"] if e[1] == "properties")[2].update(words=["nonsense"]),
    ],
)
@pytest.mark.parametrize("version", [1, 2])
def test_a_save_that_was_altered_by_hand_is_refused_at_once(tmp_path, alter, version):
    path = tmp_path / "save.json"
    if version == 2:
        Session.load(STORED / "words-1.save.json").save(path)
    file = json.loads((path if version == 2 else STORED / "words-1.save.json").read_text("utf-8"))
    path.write_text(json.dumps(file, indent=2))
    assert Session.load(path).can_undo, "another layout is no change"
    alter(file["state"])
    path.write_text(json.dumps(file))
    with pytest.raises(InputError, match=r"save\.json: "):
        Session.load(path)


def test_a_save_outlives_the_renaming_of_a_one_file_game(tmp_path):
    start = "import sys; from tilewright import Session; from tilewright_tools.game_file import game_from; "
    start += "game = game_from(sys.argv[1]); "
    before = tmp_path / "before.py"
    before.write_text(_ONE_FILE_GAME)
    python("-c", start + "s = Session(game); s.play('go*3'); s.save(sys.argv[2])", before, tmp_path / "save.json")
    going_on = (
        "s = Session.load(sys.argv[2]); s.play('undo'); t = Session(game); t.play('go*2'); print(s.hash == t.hash)"
    )
    result = python("-c", start + going_on, before.rename(tmp_path / "after.py"), tmp_path / "save.json")
    assert result.stdout.strip() == "True", result.stderr
