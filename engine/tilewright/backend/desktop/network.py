"""Online play on the desktop: sockets by the `websockets` library, and a relay of the player's own."""

import socket
from contextlib import suppress
from typing import TYPE_CHECKING

from tilewright.online.network import Network, Socket

if TYPE_CHECKING:
    from tilewright.online.server import RelayServer

_LOOPBACK = "127.0.0.1"


class DesktopNetwork(Network):
    is_available = True

    def __init__(self) -> None:
        self._server: RelayServer | None = None

    def connect(self, address: str) -> Socket:
        from tilewright.backend.desktop.sockets import ThreadedSocket  # only now: most games are for one

        return ThreadedSocket(address)

    def open_relay(self, room: str, *, to_local_network: bool) -> tuple[str, str]:
        from tilewright.online.rooms import Relay
        from tilewright.online.server import RelayServer  # as above

        self.close_relay()
        self._server = RelayServer(Relay(only_room=room), "0.0.0.0" if to_local_network else _LOOPBACK, 0).start()
        known_as = _own_address() if to_local_network else _LOOPBACK
        return f"ws://{_LOOPBACK}:{self._server.port}/", f"ws://{known_as}:{self._server.port}/"

    def close_relay(self) -> None:
        if self._server:
            self._server.stop()
            self._server = None


def _own_address() -> str:
    """This machine's address on the local network. Pointing a UDP socket somewhere sends nothing."""
    with suppress(OSError), socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as probe:
        probe.connect(("192.0.2.1", 9))  # an address that is set aside for examples
        return str(probe.getsockname()[0])
    return socket.gethostname()
