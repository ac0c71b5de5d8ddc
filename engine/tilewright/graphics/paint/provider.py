"""Holds the way to the rasteriser, which belongs to a back end and so lies above this package."""

from collections.abc import Callable
from typing import Any

_providers: list[Callable[[], Any]] = []


def provide_rasteriser(provider: Callable[[], Any]) -> None:
    """The latest provider is called, once, when something is first drawn."""
    _providers.append(provider)


def provided_rasteriser() -> Any:
    return _providers[-1]()
