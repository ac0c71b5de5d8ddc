"""Two players, each with a window and a folder of their own."""

import pytest

from player import Player
from rooms import ROOM, Wires, noughts
from tilewright import Session
from tilewright.app import start
from tilewright.app.online.invitations import address_in, link_to
from tilewright.app.online.menus import enter
from tilewright.app.shell import Shell
from tilewright.online.network import Network
from tilewright.session.playback import Playback
from tilewright.session.setup import Setup
from tilewright_tools.templates import duel


class Table:
    def __init__(self, home, monkeypatch):
        self.net, self.players, self.home, self._patch = Wires(), [], home, monkeypatch

    def arrive(self, name, setup=None, shell=Shell):
        self._patch.setenv("TILEWRIGHT_HOME", str(self.home / name))
        player = Player(shell())
        player.shell.host.network = self.net
        player.shell.choose(name=name)
        self.players.append(player)
        if setup:
            enter(player.shell, ROOM, ROOM, setup)
        self.frames(10)
        return player

    def begin(self, setup):
        both = [self.arrive(name, setup) for name in ("Sun", "Moon")]
        for player in both:
            player.click("I am ready")
        self.frames(10)
        return both

    def frames(self, count):
        for _ in range(count):
            self.net.now += 1 / 60
            for player in self.players:
                player.frames(1)

    def take_turns(self, *cells):
        for turn, cell in enumerate(cells):
            self.players[turn % 2].click_cell(*cell)
            self.frames(6)


@pytest.fixture
def table(tmp_path, monkeypatch):
    return Table(tmp_path, monkeypatch)


def shows(player, text):
    return text in " ".join(line for line, _ in player.texts())


def test_a_friend_joins_by_the_hosts_link_after_seeing_its_address(table):
    host = table.arrive("Sun", shell=lambda: start.player(Setup.of("tetris", "versus")))
    host.shell.return_to(host.screen)
    host.keys("escape").click("Opponent", "Online", "Host a game", "No, only this machine")
    table.frames(10)
    link = host.click("Copy the link").clipboard
    guest = table.arrive("Moon", shell=start.launcher).click("Online", "Join a friend").answers(link)
    assert (guest.reads("ws://127.0.0.1:1/"), len(table.net.wires), table.net.is_open_to_others) == (True, 1, False)
    guest.click("Connect")
    table.frames(80)
    assert (shows(host, "2. Moon"), shows(guest, "1. Sun"), shows(guest, " ms")) == (True,) * 3
    assert len(link.rpartition("/")[2]) == 32


def test_a_game_of_turns_to_its_end_its_replay_and_a_rematch(table):
    game = noughts()
    sun, moon = table.begin(Setup.of(game))
    moon.click_cell(2, 2)
    assert shows(moon, "It is the turn of Sun.")
    table.take_turns((0, 0), (0, 1), (1, 0), (1, 1), (2, 0))
    table.frames(90)
    assert (shows(sun, "You win!"), shows(moon, "Sun wins!")) == (True, True)
    (replay,) = (table.home / "Moon").rglob("*.replay.json")
    playback = Playback(replay, game)
    playback.run()
    assert playback.session.hash == sun.session.hash
    sun.click("Rematch")
    table.frames(10)
    moon.click("Yes")
    table.frames(10)
    assert [(one.stack[-1], one.session.tick) for one in (sun, moon)] == [("game", 0)] * 2


@pytest.mark.parametrize(("answer", "marks"), [("Yes", 1), ("No", 2)])
def test_undo_needs_the_others_consent(table, answer, marks):
    sun, moon = table.begin(Setup.of(noughts()))
    table.take_turns((0, 0), (0, 1))
    moon.keys("u")
    table.frames(10)
    assert (sun.reads("Moon would like to take back"), len(moon.session.report()["things"])) == (True, 2)
    sun.click(answer)
    table.frames(10)
    assert [len(one.session.report()["things"]) for one in (sun, moon)] == [marks] * 2


def test_a_restarted_program_takes_its_seat_again_and_a_late_arrival_watches(table):
    setup = Setup.of(noughts())
    sun, _ = table.begin(setup)
    table.take_turns((0, 0), (0, 1), (1, 0))
    table.players.pop()
    table.net.wires[1].close()
    table.frames(5)
    assert shows(sun, "Moon has lost the connection")
    moon, star = table.arrive("Moon", setup), table.arrive("Star", setup)
    moon.click_cell(2, 2)
    table.frames(10)
    assert {one.session.report()["tick"] for one in (sun, moon, star)} == {4}
    assert shows(star, "You are watching.")
    moon.keys("escape").click("Leave", "Leave")
    table.players.remove(moon)
    table.frames(30)
    assert shows(sun, "Moon has left.")


def test_a_rewind_plays_no_sound_twice(table):
    level = {"game": duel.GAME.name, "map": [["sun", None, None, "wall"], ["moon", None, None, None]]}
    setup = Setup.of(duel.GAME, level)
    alone = Session.from_setup(setup)
    while not any(alone.scores):
        alone.play("wait")
    sun, moon = table.begin(setup)
    while sun.session.tick < alone.tick - 4:
        table.frames(1)
    sun.sounds.clear()
    table.net.wires[0].is_held = True
    moon.keys("right")  # it changes nothing, but was not guessed
    table.frames(7)
    guessed = len(sun.sounds)
    table.net.wires[0].is_held = False
    table.frames(5)
    assert (guessed, len(sun.sounds), sun.session.scores) == (1, 1, alone.scores)


def test_an_ending_shows_only_once_it_is_confirmed(table):
    setup = Setup.of(duel.GAME, {"game": duel.GAME.name, "map": [["sun", "wall"], ["moon", None]]})
    alone = Session.from_setup(setup)
    alone.play("wait*1000")
    sun, _ = table.begin(setup)
    while sun.session.tick < alone.elapsed - 4:
        table.frames(1)
    table.net.wires[0].is_held = True
    table.frames(60)
    assert (sun.session.status, shows(sun, "Waiting for Moon")) == ("playing", True)
    table.net.wires[0].is_held = False
    table.frames(90)
    assert shows(sun, "Moon wins!")


def test_a_page_reaches_only_its_own_relay_whatever_a_link_says():
    page, desktop = Network(), Network()
    page.only_relay, page.page = "wss://example.org/relay/", "https://example.com/game/"
    link = link_to("abc", page.only_relay, page)
    assert address_in(link, desktop, "") == "wss://example.org/relay/abc"
    assert address_in("ws://example.net/abc", page, "") == "wss://example.org/relay/abc"
