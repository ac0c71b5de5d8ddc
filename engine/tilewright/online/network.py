"""What online play asks of the place where it runs."""

from typing import Protocol


class Socket(Protocol):
    """A connection that never waits. What is sent before it is open goes out once it is."""

    def send(self, text: str) -> None: ...

    def receive(self) -> list[str]:
        """The messages that have come since the last call."""

    def closure(self) -> tuple[int, str] | None:
        """Once it has closed or failed, and all its messages have been taken: the code and the reason."""

    def close(self) -> None: ...


class Network:
    """This base class is a place with no network."""

    is_available = False
    only_relay = ""
    """A page's relay. A page contacts no other, whatever a link says."""
    page = ""
    """A page's own address."""

    def connect(self, address: str) -> Socket:
        raise NotImplementedError

    def open_relay(self, room: str, *, to_local_network: bool) -> tuple[str, str]:
        """Run a relay for this one room. Returns its address for this machine, and the one to give to a friend."""
        raise NotImplementedError

    def close_relay(self) -> None:
        """Stop the relay that `open_relay` began, if there is one."""
