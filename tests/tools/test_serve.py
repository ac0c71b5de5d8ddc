"""`serve` and `run --join`, over real sockets on loopback."""

import http.client
import json
import re
import shutil
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from pathlib import Path

import pytest
from websockets.exceptions import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from terminal import refusal, report
from tilewright.online.protocol import LONGEST_MESSAGE
from tilewright.online.rooms import Relay
from tilewright.online.server import RelayServer
from tilewright_tools.site import LISTING, Site


@pytest.fixture
def serve():
    with ExitStack() as stack:

        def started(relay=None, **options):
            server = RelayServer(relay or Relay(), "127.0.0.1", 0, **options).start()
            stack.callback(server.stop)
            return server.port

        yield started


@pytest.fixture
def site(tmp_path):
    folder = tmp_path / "site"
    folder.mkdir()
    for path in (folder / "index.html", folder / "notes.txt", tmp_path / "outside.txt"):
        path.write_text('"relay": null')
    (folder / LISTING).write_text(json.dumps({"files": ["index.html", "../outside.txt"]}))
    return Site(folder)


def both(room, **variables):
    def join(seed):
        return report("run", "tetris", "versus", "--seed", seed, "--input", "left hard", "--join", room, **variables)

    with ThreadPoolExecutor() as pool:
        return list(pool.map(join, [4, 4]))


def test_two_scripts_print_the_report_of_one_run(serve):
    alone = report("run", "tetris", "versus", "--seed", 4, "--input", "left+2:left hard+2:hard")
    assert both(f"ws://127.0.0.1:{serve()}/room") == [alone, alone]


def test_the_relay_holds_no_small_message_back_to_fill_a_packet(serve):
    sends_at_once = []

    class Noting(Relay):
        def arrive(self, line, room):
            own_socket = line._connection.transport.get_extra_info("socket")
            sends_at_once.append(bool(own_socket.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)))
            return super().arrive(line, room)

    with connect(f"ws://127.0.0.1:{serve(Noting())}/room", proxy=None):
        pass
    assert sends_at_once == [True]


def test_a_wrong_address_gets_one_message():
    assert "is not a room's address" in refusal("run", "tetris", "versus", "--join", "ws://127.0.0.1:1")


def test_a_site_is_only_the_files_that_its_export_lists(serve, site):
    port, answers = serve(site=site), {}
    for path in ("/", "/notes.txt", "/../outside.txt", "/%2e%2e/outside.txt"):
        connection = http.client.HTTPConnection("127.0.0.1", port)
        connection.request("GET", path)
        response = connection.getresponse()
        answers[path] = response.read() if response.status == 200 else response.status
        connection.close()
    assert list(answers.values()) == [b'"relay": "."', 404, 404, 404]


def test_a_foreign_page_is_refused_unless_it_is_named(serve, site):
    def lets_in(port, origin):
        try:
            with connect(f"ws://127.0.0.1:{port}/room", origin=origin, proxy=None):
                return True
        except InvalidStatus:
            return False

    own, open_one = serve(site=site), serve(origins=["https://example.org"])
    assert (lets_in(own, f"http://127.0.0.1:{own}"), lets_in(own, "https://example.org")) == (True, False)
    assert (lets_in(open_one, "https://example.org"), lets_in(open_one, "https://example.com")) == (True, False)


def test_an_oversized_message_closes_its_connection(serve):
    with connect(f"ws://127.0.0.1:{serve()}/room", proxy=None) as connection:
        with suppress(ConnectionClosed):
            connection.send("x" * (LONGEST_MESSAGE + 1))
        with pytest.raises(ConnectionClosed) as end:
            connection.recv()
    assert end.value.rcvd is None or end.value.rcvd.code == 1009


NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")


@pytest.mark.skipif(not (NGINX and shutil.which("openssl") and sys.platform == "linux"), reason="needs nginx, openssl")
@pytest.mark.slow
def test_the_manuals_nginx_spreads_rooms_over_two_relays_with_tls(serve, tmp_path):
    relays = [Relay(), Relay()]
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    make = "openssl req -x509 -newkey rsa:2048 -nodes -subj /CN=relay -addext subjectAltName=IP:127.0.0.1"
    subprocess.run([*make.split(), "-keyout", "key.pem", "-out", "cert.pem"], cwd=tmp_path, check=True)
    text = re.search(r"```nginx\n(.*?)```", (Path(__file__).parents[2] / "docs/relay.md").read_text(), re.S)[1]
    for old, new in {
        "8471": serve(relays[0]),
        "8472": serve(relays[1]),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/ssl/relay/": f"{tmp_path}/",
    }.items():
        text = text.replace(old, str(new))
    folders = "".join(f"{kind}_temp_path {kind};" for kind in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; events {{}} http {{ access_log off; {folders} {text} }}"
    )
    with subprocess.Popen([NGINX, "-p", tmp_path, "-c", "nginx.conf", "-e", "errors"]) as nginx:
        try:
            while not (tmp_path / "pid").exists() and nginx.poll() is None:
                time.sleep(0.05)
            for number in range(20):
                first, second = both(f"wss://127.0.0.1:{port}/relay/{number}", SSL_CERT_FILE=str(tmp_path / "cert.pem"))
                assert (first, first["tick"]) == (second, 2)
                if all(relay.rooms for relay in relays):
                    break
        finally:
            nginx.terminate()
    assert all(relay.rooms for relay in relays)
    assert relays[0].rooms.keys().isdisjoint(relays[1].rooms)
