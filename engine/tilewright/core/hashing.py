"""The hash of a world: a sum over its things, so it ignores ids and order and costs only what changed."""

import re
from collections.abc import Callable, Iterable
from hashlib import blake2b

import msgspec

from tilewright.state import UNHASHED, Component, stored_fields

BYTES = 16

_encode = msgspec.json.Encoder(order="sorted").encode
_NEEDLESS = re.compile(rb"-(?=0\.0[,\]}])|\.0(?=[,\]}])")


def fingerprint(value: object) -> int:
    """A number for any JSON-like value, the same in every process and release."""
    data = _encode(value)
    if b".0" in data:
        data = _NEEDLESS.sub(b"", data)  # 2 equals 2.0, and a save turns the one into the other
    return int.from_bytes(blake2b(data, digest_size=BYTES).digest())


def as_text(number: int) -> str:
    return f"{number % 256**BYTES:0{2 * BYTES}x}"


class WorldHash:
    def __init__(self) -> None:
        self.stale: set[int] = set()
        self._parts: dict[int, int] = {}
        self._total = 0

    def forget(self, thing: int) -> None:
        self.stale.discard(thing)
        self._total -= self._parts.pop(thing, 0)

    def total(self, components_of: Callable[[int], Iterable[Component]]) -> int:
        for thing in self.stale:
            hashed = {
                component.stored_as: stored_fields(component)
                for component in components_of(thing)
                if not isinstance(component, UNHASHED)
            }
            part = fingerprint(hashed) if hashed else 0
            self._total += part - self._parts.get(thing, 0)
            self._parts[thing] = part
        self.stale.clear()
        return self._total
