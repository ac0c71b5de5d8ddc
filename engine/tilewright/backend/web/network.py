"""Online play in a page, which reaches its export's relay and no other."""

import tilewright_page as page

from tilewright.core.errors import OnlineError
from tilewright.online.network import Network, Socket


class _PageSocket:
    def __init__(self, room: str) -> None:
        self._socket = page.network.open(room)

    def send(self, text: str) -> None:
        self._socket.send(text)

    def receive(self) -> list[str]:
        return list(self._socket.receive().to_py())

    def closure(self) -> tuple[int, str] | None:
        closure = self._socket.closure()
        return (closure.code, closure.reason) if closure else None

    def close(self) -> None:
        self._socket.close()


class PageNetwork(Network):
    def __init__(self) -> None:
        self.only_relay, self.page = page.network.relay, page.address()
        self.is_available = bool(self.only_relay)

    def connect(self, address: str) -> Socket:
        if not self.is_available or not address.startswith(self.only_relay):
            raise OnlineError("this page can reach only its own relay")
        return _PageSocket(address.removeprefix(self.only_relay))
