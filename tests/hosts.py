"""Mocks of the hosts that people put a web export on. Each serves a folder on loopback."""

import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import parse_qs, urlsplit

GZIP_MAGIC = b"\x1f\x8b"
FRAME = """<!doctype html><title>A portal</title><body style="margin: 0">
<iframe src="{game}" style="border: 0; width: 100vw; height: 99vh" allow="autoplay; fullscreen"></iframe>"""


class PlainHost(SimpleHTTPRequestHandler):
    """Any of these also has `/portal?game=URL`, a page that frames that address. Ask for it by another host name."""

    def do_GET(self):
        address = urlsplit(self.path)
        if self.server.is_down:
            self.close_connection = True
        elif address.path == "/portal":
            self.answer(FRAME.format(game=parse_qs(address.query)["game"][0]).encode(), "text/html")
        else:
            self.serve(address.path)

    def serve(self, path):
        file = Path(self.translate_path(path + "index.html" if path.endswith("/") else path))
        if not file.is_file():
            self.send_error(404)
        elif file.name == "index.html":
            self.answer(file.read_bytes().replace(b"<head>", b"<head>" + self.server.added_to_pages), "text/html")
        else:
            self.answer(file.read_bytes(), "text/javascript" if file.suffix == ".js" else self.guess_type(file))

    def answer(self, content, kind, status=200, **headers):
        self.send_response(status)
        for name, value in {"Content-Type": kind, "Content-Length": len(content), **headers}.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, *_):
        pass


class UnpackingHost(PlainHost):
    """As itch.io: whatever its name, a gzip file is sent so that the browser unpacks it. A folder has no index."""

    def serve(self, path):
        if path.endswith("/"):
            self.send_error(403)
        else:
            super().serve(path)

    def answer(self, content, kind, status=200, **headers):
        if content.startswith(GZIP_MAGIC):
            headers["Content-Encoding"] = "gzip"
        super().answer(content, kind, status, **headers)


class RedirectingHost(PlainHost):
    """As hosts with tidy addresses: `index.html` is redirected to its folder."""

    def serve(self, path):
        if path.endswith("/index.html"):
            self.answer(b"", "text/plain", 308, Location=path.removesuffix("index.html"))
        else:
            super().serve(path)


class Server(ThreadingHTTPServer):
    is_down = False
    added_to_pages = b""

    @property
    def address(self):
        return f"http://127.0.0.1:{self.server_port}/"

    def framed(self, path):
        """To a browser, `localhost` and `127.0.0.1` are two sites."""
        return f"http://localhost:{self.server_port}/portal?game={self.address}{path.replace('#', '%23')}"

    def handle_error(self, *_):
        """A browser that is closed breaks off its requests."""


@contextmanager
def running(handler):
    with Server(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()


def hosted(folder, kind=PlainHost):
    return running(partial(kind, directory=str(folder)))
