"""The relay on a network, by the `websockets` library. It can serve a web export on the same port."""

import asyncio
import ipaddress
import logging
import socket
import threading
from collections.abc import Callable, Collection
from contextlib import suppress
from http import HTTPStatus
from urllib.parse import urlsplit

from websockets.asyncio.server import ServerConnection, broadcast, serve
from websockets.datastructures import Headers
from websockets.exceptions import ConnectionClosed
from websockets.http11 import Request, Response

from tilewright.core.errors import InputError
from tilewright.online.protocol import LONGEST_MESSAGE, REFUSED, ROOM_NAME
from tilewright.online.rooms import Relay

Site = Callable[[str], tuple[bytes, str] | None]
"""Gives the content and the media type for the path of a request, or None."""

MOST_CONNECTIONS = 10_000

_MOST_UNSENT = 24 * 2**20
_EXPIRY_SECONDS = 2
_LONGEST_REASON = 120

_QUIET = logging.Logger("tilewright.relay", logging.CRITICAL)
"""A stranger's broken handshake is nothing to print a traceback for."""


class _Line:
    def __init__(self, connection: ServerConnection) -> None:
        self._connection = connection
        self.closing: asyncio.Future[None] | None = None

    def send(self, text: str) -> None:
        """It never waits, so that one slow reader cannot hold up a room. One that falls far behind is cut off."""
        if self._connection.transport.get_write_buffer_size() > _MOST_UNSENT:
            self._connection.transport.abort()
        else:
            broadcast([self._connection], text)

    def refuse(self, reason: str) -> None:
        plain = reason.encode("ascii", "replace")[:_LONGEST_REASON].decode()
        self.closing = self.closing or asyncio.ensure_future(self._connection.close(REFUSED, plain))


class RelayServer:
    """It listens from when it is made. `origins` are the pages of other hosts that may use it, or `*` for all."""

    def __init__(
        self, relay: Relay, host: str, port: int, *, site: Site | None = None, origins: Collection[str] = ()
    ) -> None:
        self._relay, self._site, self._is_on_loopback = relay, site, _is_loopback(host)
        self._origins = {origin.lower().rstrip("/") for origin in origins}
        try:
            family = socket.AF_INET6 if ":" in host else socket.AF_INET
            self._socket = socket.create_server((host, port), family=family, backlog=1024)
        except (OSError, OverflowError) as error:
            raise InputError(
                f"cannot listen on {host}, port {port}: {getattr(error, 'strerror', None) or error}"
            ) from None
        self.port: int = self._socket.getsockname()[1]
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None
        self._connections = 0

    def run(self) -> None:
        """Until `stop`, or Ctrl+C."""
        asyncio.run(self._serve())

    def start(self) -> "RelayServer":
        """Run it on a thread of its own."""
        self._thread = threading.Thread(target=self.run, name="relay", daemon=True)
        self._thread.start()
        return self

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join(5)

    async def _serve(self) -> None:
        async with serve(
            self._attend,
            sock=self._socket,
            backlog=1024,
            process_request=self._answer_request,
            compression=None,
            max_size=LONGEST_MESSAGE,
            close_timeout=2,
            server_header=None,
            logger=_QUIET,
        ):
            waited = 0.0
            while not self._stopping.is_set():
                await asyncio.sleep(0.1)
                waited += 0.1
                if waited >= _EXPIRY_SECONDS:
                    self._relay.expire()
                    waited = 0

    async def _attend(self, connection: ServerConnection) -> None:
        assert connection.request
        # asyncio does this only for sockets of its own making. Without it, a small message can be held back for 40 ms.
        connection.transport.get_extra_info("socket").setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        line = _Line(connection)
        visitor = self._relay.arrive(line, _room_in(connection.request.path))
        self._connections += 1
        try:
            with suppress(ConnectionClosed):
                async for text in connection:
                    self._relay.hear(visitor, text)
        finally:
            self._connections -= 1
            self._relay.depart(visitor)

    def _answer_request(self, connection: ServerConnection, request: Request) -> Response | None:
        """None lets a player's connection in."""
        if not request.headers.get_all("Upgrade"):
            found = self._site(request.path) if self._site else None
            return _file(*found) if found else connection.respond(HTTPStatus.NOT_FOUND, "There is no such file.\n")
        if not ROOM_NAME.fullmatch(_room_in(request.path)):
            return connection.respond(HTTPStatus.NOT_FOUND, "The address names no room.\n")
        hosts = request.headers.get_all("Host")
        if not all(
            self._may_connect(origin.lower(), "".join(hosts).lower()) for origin in request.headers.get_all("Origin")
        ):
            return connection.respond(HTTPStatus.FORBIDDEN, "This relay does not serve that page; see --origin.\n")
        if self._connections >= MOST_CONNECTIONS:
            return connection.respond(HTTPStatus.SERVICE_UNAVAILABLE, "This relay is full.\n")
        return None

    def _may_connect(self, origin: str, host: str) -> bool:
        """A page from this server may. On loopback it must be so named, or any site could point its own name here."""
        if origin in self._origins or "*" in self._origins:
            return True
        try:
            page = urlsplit(origin)
        except ValueError:
            return False
        is_ours = self._site is not None and page.netloc == host
        return is_ours and (not self._is_on_loopback or _is_loopback(page.hostname or ""))


def _room_in(path: str) -> str:
    """The last part, so that a proxy may put the relay under any path."""
    return path.partition("?")[0].rpartition("/")[2]


def _is_loopback(host: str) -> bool:
    try:
        return ipaddress.ip_address(host).is_loopback
    except ValueError:
        return host == "localhost"


def _file(content: bytes, media_type: str) -> Response:
    headers = {"Content-Type": media_type, "Content-Length": str(len(content)), "Connection": "close"}
    return Response(200, "OK", Headers(headers | {"X-Content-Type-Options": "nosniff"}), content)
