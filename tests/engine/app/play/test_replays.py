import pytest

from player import Player
from terminal import report
from tilewright import Session
from tilewright.app import start
from tilewright.session.playback import Playback


def hash_after(session, ticks):
    again = Session.from_setup(session.setup)
    again.play_steps(again.parse(session.script), until=ticks)
    return again.hash


@pytest.mark.parametrize(
    ("game", "script"),
    [("tetris", "left*9 wait*70 cw hard undo " * 12), ("2048", "left up undo right down restart up " * 110)],
)
def test_a_replay_is_dragged_to_any_moment_and_stepped_both_ways(tmp_path, game, script):
    session = Session(game)
    session.play(script)
    session.record(tmp_path / "r.json")
    player = Player(start.replay_viewer(Playback(tmp_path / "r.json")))
    bar = next(box for box, meaning in player.draw().hotspots if meaning == "timeline")
    player.shell.pointer_down(bar.x, bar.cy)
    for share in (0.9, 0.5, 0.1, 0.85):
        player.shell.pointer_moved(bar.x + share * bar.w, bar.cy)
        tick = round(share * session.tick)
        assert (player.frames(200).session.tick, player.session.hash) == (tick, hash_after(session, tick))
    player.shell.pointer_up(bar.x + share * bar.w, bar.cy)
    assert player.keys("left left left").frames(200).keys("right").frames(9).session.hash == hash_after(
        session, tick - 2
    )
    assert player.keys("space " + "up " * 5).frames(200).reads("End of the replay")


def test_the_launcher_lists_replays_and_one_is_taken_over_with_its_undo_but_sets_no_record(home):
    script = Session("words", "good-morning").level.solutions[0]
    session = Session("words", "good-morning")
    session.play(script)
    session.record(home / "replays" / "a.replay.json")
    (home / "replays" / "broken.json").write_text("{")
    player = Player(start.launcher()).click("Replays")
    assert {row.label for row in player.shell.top.rows} == {session.level.title, "broken.json"}
    player.click(session.level.title).keys("end left t")
    assert player.keys("z").session.hash == hash_after(session, session.tick - 2)
    player.keys("right right")
    assert player.session.status == "won"
    player.shell.quit()
    assert report("progress") == {}
