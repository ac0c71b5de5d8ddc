import json
import random

import pytest

from rooms import Wires, noughts, put_mark
from tilewright import Session
from tilewright.components import Score
from tilewright.core.errors import DivergenceError, OnlineError
from tilewright.core.script import inputs
from tilewright.online.header import header_for, setup_in
from tilewright.online.match import Match
from tilewright.online.scripted import ScriptedPlayer
from tilewright.session.setup import Setup
from tilewright_tools.benchmarks.bad_links import BadLink, RandomPlayer, played_locally
from tilewright_tools.benchmarks.online import GAMES


def run(net, steps, until):
    for _ in range(20_000):
        net.now += 1 / 60
        for step in steps:
            step(net.now)
        if until():
            return
    raise AssertionError("the match never came that far")


def play_scripts(setups, scripts, handlings=(None, None)):
    net = Wires()
    matches = [Match(net.connect, "", setup=setup) for setup in setups]
    players = [
        ScriptedPlayer(match, lambda setup, text=text: inputs(Session.from_setup(setup).parse(text)), handling)
        for match, text, handling in zip(matches, scripts, handlings, strict=True)
    ]
    run(net, [player.update for player in players], lambda: all(player.is_done for player in players))
    return [match.session for match in matches]


def at_random(net, setup, seed, delay=0.0, lasts=(1e6, 1e6)):
    dice = random.Random(seed)

    def connect():
        return BadLink(net.connect(), lambda: net.now, dice, delay, dice.uniform(*lasts))

    return [RandomPlayer(Match(connect, "", setup=setup), dice, 200) for _ in range(2)]


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("delay", [0, 0.03, 0.15])
def test_a_match_with_delay_and_cuts_ends_as_one_local_game_on_screen_too(game, delay):
    net, setup = Wires(), GAMES[game](3)
    players = at_random(net, setup, 1, delay, lasts=(1.5, 3))
    run(net, [player.frame for player in players], lambda: all(player.is_done for player in players))
    hashes = {session.hash for player in players for session in (player.match.session, player.live.session)}
    assert (hashes, len(net.wires) > 2) == ({played_locally(setup, players).hash}, True)


def test_a_match_goes_on_after_the_relay_has_restarted():
    net, setup = Wires(), GAMES["duel"](0)
    players = at_random(net, setup, 2, 0.02)
    frames = [player.frame for player in players]
    run(net, frames, lambda: len(players[0].given) > 90)
    net.restart()
    run(net, frames, lambda: all(player.is_done for player in players))
    assert {player.match.session.hash for player in players} == {played_locally(setup, players).hash}


def test_a_relay_that_changes_what_was_played_is_not_believed():
    net = Wires()
    players = at_random(net, GAMES["duel"](0), 2)
    frames = [player.frame for player in players]
    run(net, frames, lambda: len(players[0].given) > 30)
    net.relay.rooms["room"].lists[1][6:7] = b"?"
    net.wires[0].close()
    with pytest.raises(OnlineError, match="player 2 is not the one that was played"):
        run(net, frames, lambda: False)


def test_own_keys_act_at_once_and_guessing_stops_after_eight_ticks():
    net = Wires()
    first, second = at_random(net, GAMES["Tetris Versus"](0), 2)
    run(net, [first.frame, second.frame], lambda: len(first.given) > 20)
    stop = net.now + 1
    run(net, [first.frame], lambda: net.now > stop)
    assert (first.live.session.tick - first.match.session.tick, first.live.is_stalled) == (8, True)


def test_scripts_of_turns_alternate_and_undo_needs_both():
    setup = Setup.of(noughts())
    sessions = play_scripts([setup] * 2, ["put@0,0 undo put@1,0 undo put@2,2", "put@1,1 put@0,1 undo"])
    assert sessions[0].hash == sessions[1].hash
    assert sessions[0].script.startswith("put@0,0 2:put@1,1 put@1,0 2:put@0,1 undo")


def test_each_player_keeps_their_own_handling():
    sessions = play_scripts(
        [Setup.of("tetris", "versus", 1)] * 2, ["left*6"] * 2, [None, {"repeat_delay": 1, "repeat_every": 1}]
    )
    alike = play_scripts([Setup.of("tetris", "versus", 1)] * 2, ["left*6"] * 2)
    world = sessions[0].world
    assert (world.settings_of(1).repeat_delay > 1, world.settings_of(2).repeat_delay) == (True, 1)
    assert sessions[0].hash == sessions[1].hash != alike[0].hash


def test_handling_cannot_change_the_rules():
    with pytest.raises(OnlineError, match="handling of player 2"):
        play_scripts([Setup.of("tetris", "versus", 1)] * 2, ["left"] * 2, [None, {"width": 12}])


def test_a_difference_stops_the_match(monkeypatch):
    calls = []

    def leaks(world):
        calls.append(1)
        world.set(Score(len(calls)) if len(calls) > 500 else Score(0))

    setup = Setup.of(noughts(systems=[put_mark, leaks]))
    header = header_for(setup)
    monkeypatch.setattr("tilewright.online.match.header_for", lambda setup: header)
    calls += [1] * 500
    with pytest.raises(DivergenceError, match="differs from this one"):
        play_scripts([setup] * 2, ["put@0,0", "put@1,1"])


@pytest.mark.parametrize(
    ("other", "said"),
    [
        (noughts(version="2"), "another version of noughts"),
        (noughts(systems=[put_mark, lambda world: world.set(Score(1))]), "another version of noughts"),
        (noughts(name="crosses"), "playing .noughts., and not crosses"),
    ],
)
def test_another_game_or_version_is_refused_by_name(other, said):
    with pytest.raises(OnlineError, match=said):
        setup_in(header_for(Setup.of(noughts())), other)


def test_a_games_name_from_the_host_is_never_a_path(tmp_path):
    (tmp_path / "mine.py").write_text(f"open({str(tmp_path / 'ran')!r}, 'w')")
    header = json.loads(header_for(Setup.of("tetris", "versus")))
    header["setup"]["game"] = str(tmp_path / "mine.py")
    with pytest.raises(OnlineError, match="not installed here"):
        setup_in(json.dumps(header), None)
    assert not (tmp_path / "ran").exists()


@pytest.mark.parametrize("line", [">fly", ">2:put@0,0", ">put@9,9", ">put@0,0*500", "go", ">undo"])
def test_another_players_input_is_checked(line):
    net = Wires()
    matches = [Match(net.connect, "", setup=Setup.of(noughts())) for _ in range(2)]
    steps = [lambda now, one=one: (one.update(now), one.get_ready({}), one.flush()) for one in matches]
    run(net, steps, lambda: all(match.session for match in matches))
    matches[1].client.say(line)
    with pytest.raises(OnlineError, match="player 2"):
        run(net, [lambda now: (matches[1].client.update(now), matches[1].client.flush()), steps[0]], lambda: False)
