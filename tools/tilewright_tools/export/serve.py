"""Shows a web export on this machine alone."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

USUAL_PORT = 8470
"""A browser keeps saves by address, so it is the same one whenever that is free."""


class _Handler(SimpleHTTPRequestHandler):
    extensions_map = {".js": "text/javascript", ".webmanifest": "application/manifest+json"}  # noqa: RUF012

    def log_message(self, *_: Any) -> None: ...


def server_for(folder: Path, port: int = 0) -> ThreadingHTTPServer:
    return ThreadingHTTPServer(("127.0.0.1", port), partial(_Handler, directory=str(folder)))


def serve(folder: Path, tell: Callable[[str], None]) -> None:
    try:
        server = server_for(folder, USUAL_PORT)
    except OSError:
        server = server_for(folder)
    with server, suppress(KeyboardInterrupt):
        tell(f"Open http://127.0.0.1:{server.server_port}/ to play. Ctrl+C stops.")
        server.serve_forever()
