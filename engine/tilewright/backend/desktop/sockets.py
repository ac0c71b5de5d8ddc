"""A WebSocket whose waiting is done by threads, so that no frame ever waits for the network."""

import logging
import threading
from collections import deque
from contextlib import suppress
from queue import SimpleQueue
from urllib.parse import urlsplit

from websockets.exceptions import ConnectionClosed, InvalidStatus, WebSocketException
from websockets.sync.client import ClientConnection, connect

from tilewright.online.protocol import LONGEST_MESSAGE, REFUSED

_LOST = 1006
_QUIET = logging.Logger("tilewright.socket", logging.CRITICAL)


class ThreadedSocket:
    def __init__(self, address: str) -> None:
        self._outgoing: SimpleQueue[str | None] = SimpleQueue()
        self._incoming: deque[str] = deque()
        self._closure: tuple[int, str] | None = None
        self._is_open = False
        self._thread = threading.Thread(target=self._run, args=(address,), name="socket", daemon=True)
        self._thread.start()

    def send(self, text: str) -> None:
        self._outgoing.put(text)

    def receive(self) -> list[str]:
        return [self._incoming.popleft() for _ in range(len(self._incoming))]

    def closure(self) -> tuple[int, str] | None:
        closure = self._closure  # read first, since the last message may come between these two lines
        return None if self._incoming else closure

    def close(self) -> None:
        """It waits a moment, so that a goodbye goes out even if the program is ending."""
        self._outgoing.put(None)
        if self._is_open:
            self._thread.join(0.3)

    def _run(self, address: str) -> None:
        is_here = urlsplit(address).hostname in ("127.0.0.1", "localhost", "::1")
        try:
            with connect(
                address,
                proxy=None if is_here else True,
                compression=None,
                max_size=LONGEST_MESSAGE,
                close_timeout=1,
                logger=_QUIET,
            ) as connection:
                self._is_open = True
                threading.Thread(target=self._write, args=(connection,), name="socket writer", daemon=True).start()
                while True:
                    text = connection.recv()
                    self._incoming.append(text if isinstance(text, str) else "")
        except ConnectionClosed as closed:
            self._closure = (closed.rcvd.code, closed.rcvd.reason) if closed.rcvd else (_LOST, "")
        except InvalidStatus as refusal:
            status = refusal.response.status_code  # a proxy answers with 502 while its relay restarts
            self._closure = REFUSED if status < 500 else _LOST, f"it answered with HTTP {status}"
        except (OSError, WebSocketException, ValueError, ImportError) as error:
            self._closure = _LOST, getattr(error, "strerror", None) or str(error)
        finally:
            self._outgoing.put(None)

    def _write(self, connection: ClientConnection) -> None:
        with suppress(ConnectionClosed):
            for text in iter(self._outgoing.get, None):
                connection.send(text)
        connection.close()
