"""Firefox and WebKitGTK as a player starts them: in a window, with a profile that outlasts a restart.

A driver would give them a profile that keeps nothing. So the host adds a script, which runs what a test sends.
"""

import json
import os
import queue
import shutil
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import pytest
from PIL import ImageGrab

from hosts import PlainHost, running
from xserver import XServer, eventually

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
WEBKIT = next(Path("/usr/lib").glob("*/webkit2gtk-4.1/MiniBrowser"), None)
needs_other_browsers = pytest.mark.skipif(not (FIREFOX and WEBKIT), reason="needs Firefox and WebKitGTK's MiniBrowser")

LISTENER = """<script>(async () => {
  const ask = async (said) => (await fetch("%s", { method: "POST", body: JSON.stringify(said) })).text();
  for (let answer = {}; ; await new Promise((done) => setTimeout(done, 50))) {
    const source = await ask(answer);
    const run = async () => ({ value: (await (0, eval)(source)) ?? null });
    answer = source ? await run().catch((error) => ({ error: `${error}` })) : {};
  }
})()</script>"""

OFF = """
app.normandy.enabled app.update.enabled browser.aboutwelcome.enabled browser.newtabpage.enabled
browser.region.update.enabled browser.safebrowsing.downloads.enabled browser.safebrowsing.malware.enabled
browser.safebrowsing.phishing.enabled browser.search.update browser.shell.checkDefaultBrowser
browser.sessionstore.resume_from_crash browser.topsites.contile.enabled datareporting.healthreport.uploadEnabled
datareporting.policy.dataSubmissionEnabled datareporting.usage.uploadEnabled dom.push.connection.enabled
extensions.getAddons.cache.enabled extensions.systemAddon.update.enabled extensions.update.enabled
media.gmp-manager.updateEnabled network.captive-portal-service.enabled network.connectivity-service.enabled
toolkit.telemetry.enabled browser.preonboarding.enabled
"""
FIREFOX_PREFERENCES = dict.fromkeys(OFF.split(), False) | {
    "network.dns.disabled": True,  # whatever is left on can reach no host
    "network.proxy.type": 0,
    "network.trr.mode": 5,
    "browser.startup.homepage_override.mstone": "ignore",
    "termsofuse.bypassNotification": True,
    "webgl.force-enabled": True,
}


class _Relay(PlainHost):
    def do_POST(self):
        said = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        if said:
            self.server.answers.put(said)
        source = ""
        with suppress(queue.Empty):
            source = self.server.scripts.get_nowait()
        self.answer(source.encode(), "text/plain", **{"Access-Control-Allow-Origin": "*"})


class OtherBrowser:
    def __init__(self, name, profile, screen, relay):
        self.name, self.preferences = name, dict(FIREFOX_PREFERENCES)
        self._profile, self._screen, self._relay = profile, screen, relay
        self._process = None

    def start(self, address):
        self._profile.mkdir(exist_ok=True)
        lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in self.preferences.items())
        (self._profile / "user.js").write_text("".join(lines))
        if self.name == "firefox":
            command = [FIREFOX, "--no-remote", "--profile", self._profile, "--width", "1000", "--height", "850"]
        else:
            command = [WEBKIT, "--geometry=1000x850", "--enable-itp"]
        environment = {
            "PATH": os.environ["PATH"],
            "DISPLAY": self._screen.display,
            "HOME": str(self._profile),
            "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1",  # it needs namespaces, which a container may not have
        }
        self._process = subprocess.Popen(
            [*command, address], env=environment, stderr=subprocess.DEVNULL, start_new_session=True
        )
        return self

    def stop(self):
        if self._process:
            os.killpg(self._process.pid, signal.SIGTERM)
            self._process.wait(30)
            time.sleep(0.5)  # its helpers let go of the profile
            self._process = None

    def evaluate(self, source):
        self._relay.scripts.put(source)
        answer = self._relay.answers.get(timeout=180)
        assert "error" not in answer, answer["error"]
        return answer["value"]

    def reload(self):
        self.evaluate("window.isLeaving = true; setTimeout(() => location.reload(), 300)")
        time.sleep(2)
        eventually(lambda: not self.evaluate("window.isLeaving"))
        return self

    @property
    def report(self):
        return self.evaluate("tilewright.report()")

    def click(self, x, y):
        self._screen.tool("xdotool", "mousemove", x, y, "click", 1)
        return self

    def keys(self, keys):
        """With no window manager, they go to the window under the pointer."""
        self._screen.keys(keys, delay=150)
        return self

    def picture(self):
        return ImageGrab.grab((0, 0, 1000, 850), xdisplay=self._screen.display)


@contextmanager
def other_browser(name, profile, host):
    screen = XServer()
    with running(_Relay) as relay:
        relay.scripts, relay.answers = queue.Queue(), queue.Queue()
        host.added_to_pages = (LISTENER % relay.address).encode()
        browser = OtherBrowser(name, profile, screen, relay)
        try:
            yield browser
        finally:
            browser.stop()
            screen.close()
