"""The export on hosts that are not our own server, and in browsers that are not Chromium."""

import pytest

from hosts import RedirectingHost, UnpackingHost, hosted
from other_browsers import needs_other_browsers, other_browser
from tilewright import Session
from visitor import needs_browser
from xserver import eventually, needs_x

pytestmark = [needs_browser, pytest.mark.slow]

GAME = "some/games/index.html#words/too-hot"
FIREFOX_TOOLBARS = 85
KEPT_OFFLINE = "navigator.serviceWorker.ready.then(() => true)"
NO_CACHES = b"<script>delete window.caches; delete Window.prototype.caches</script>"


def after(script):
    session = Session("words", "too-hot")
    session.play(script)
    return session.report()["things"]


def play(browser, keys, script):
    browser.evaluate("tilewright.ready")
    eventually(lambda: browser.click(500, 200).evaluate("document.hasFocus()"))
    browser.keys(keys)
    eventually(lambda: browser.report["things"] == after(script))


def rest(browser):
    """For an autosave, and for the browser to get it to the disk."""
    browser.evaluate("new Promise((done) => setTimeout(done, 4000))")


@pytest.mark.parametrize("kind", [UnpackingHost, RedirectingHost])
def test_it_loads_and_resumes_offline_in_chromium(visit, host, kind):
    with hosted(host[0], kind) as server:
        visitor = visit(GAME, server.address).keys("ArrowRight").frames(40)
        visitor.page.evaluate(KEPT_OFFLINE)
        server.is_down = True
        assert visitor.go().report["things"] == after("right")


def test_a_frame_that_is_denied_storage_says_so_and_its_own_tab_keeps_the_game(visit, host):
    """Chromium denies it in a private window, which is what Playwright gives."""
    with hosted(host[0], UnpackingHost) as server:
        visitor = visit(None, "http://")
        visitor.page.goto(server.framed(GAME))
        visitor.page.frames[1].evaluate("tilewright.ready")
        with visitor.context.expect_page() as opened:
            visitor.page.frames[1].click("text=Open in its own tab")
        visitor.page = visitor.frame = opened.value
        visitor.page.wait_for_function("window.tilewright?.ready", polling=50)
        visitor.keys("ArrowRight").frames(40).until_stored("saves/words")
        assert (visitor.go().report["things"], visitor.page.query_selector("#strip")) == (after("right"), None)


@needs_x
@needs_other_browsers
class TestOtherBrowsers:
    @pytest.mark.parametrize("name", ["firefox", "webkit"])
    def test_a_game_is_played_reloaded_and_resumed_offline_after_a_restart(self, name, host, tmp_path):
        with hosted(host[0], RedirectingHost) as server, other_browser(name, tmp_path / "profile", server) as browser:
            play(browser.start(server.address + GAME), "Right Up", "right up")
            browser.evaluate(KEPT_OFFLINE)
            play(browser.reload(), "Down", "right up down")
            rest(browser)
            browser.stop()
            server.is_down = True
            play(browser.start(server.address + GAME), "z", "right up")
            assert len(browser.picture().crop((100, 200, 900, 700)).getcolors(2**24)) > 500

    @pytest.mark.parametrize("name", ["firefox", "webkit"])
    def test_a_frame_on_a_host_that_unpacks_keeps_its_game_across_a_restart(self, name, host, tmp_path):
        with hosted(host[0], UnpackingHost) as server, other_browser(name, tmp_path / "profile", server) as browser:
            play(browser.start(server.framed(GAME)), "Right Up", "right up")
            assert not browser.evaluate("Boolean(document.getElementById('strip'))")
            rest(browser)
            browser.stop()
            play(browser.start(server.framed(GAME)), "z", "right")

    def test_a_frame_that_can_keep_nothing_says_so_and_offers_its_own_tab(self, host, tmp_path):
        with hosted(host[0]) as server, other_browser("webkit", tmp_path / "profile", server) as browser:
            server.added_to_pages += NO_CACHES
            browser.start(server.framed(GAME)).evaluate("tilewright.ready")
            link = browser.evaluate("['href', 'target'].map((key) => document.querySelector('#strip a')[key])")
            assert link == [server.address + GAME, "_blank"]

    def test_where_firefox_gives_noise_for_pixels_it_asks_first_and_plays_once_allowed(self, host, tmp_path):
        with hosted(host[0]) as server, other_browser("firefox", tmp_path / "profile", server) as browser:
            browser.preferences["privacy.resistFingerprinting"] = True
            browser.start(server.address + GAME)
            eventually(lambda: "canvas image data" in browser.evaluate("document.body?.innerText ?? ''"))
            x, y = browser.evaluate("(({ x, y }) => [x, y])(document.querySelector('button').getBoundingClientRect())")
            browser.click(round(x) + 20, round(y) + FIREFOX_TOOLBARS + 20)
            eventually(lambda: browser.keys("alt+a").evaluate("!document.querySelector('button')"))
            play(browser, "Right", "right")
