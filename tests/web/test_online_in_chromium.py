import pytest

from player import Player
from tilewright.app import start
from tilewright.backend.desktop.network import DesktopNetwork
from tilewright.online.rooms import Relay
from tilewright.online.server import RelayServer
from tilewright.session.setup import Setup
from tilewright_tools.site import Site
from visitor import needs_browser

pytestmark = [needs_browser, pytest.mark.slow]


@pytest.fixture
def port(host):
    server = RelayServer(Relay(), "127.0.0.1", 0, site=Site(host[0] / "some" / "games")).start()
    yield server.port
    server.stop()


def test_a_browser_and_a_desktop_play_a_match_through_a_reload(port, visit):
    desktop = Player(start.online(f"ws://127.0.0.1:{port}/room", Setup.of("tetris", "versus"), 5))
    desktop.shell.host.network = DesktopNetwork()
    lobby = desktop.shell.top._match
    visitor = visit("", address=f"http://127.0.0.1:{port}/", size=(480, 360))

    def play_until(check):
        visitor.until(lambda: desktop.frames(6) and visitor.frames(6) and check())

    visitor.until(lambda: desktop.frames(6) and lobby.seat)
    visitor.go("#~join/room")
    play_until(lambda: all(member and member.delay for member in lobby.client.roster.members))
    desktop.keys("enter")
    visitor.keys("Enter")
    play_until(lambda: lobby.session and lobby.session.tick > 10)
    visitor.keys("ArrowLeft Space")
    play_until(lambda: "2:hard" in lobby.session.script)
    visitor.until_stored("seats.json").go()
    play_until(lambda: visitor.report)
    play_until(lambda: visitor.keys("Space") and lobby.session.status != "playing")
    play_until(lambda: visitor.report["status"] != "playing")
    assert (visitor.report, visitor.report["winner"]) == (lobby.session.report(), 1)
    desktop.shell.quit()
