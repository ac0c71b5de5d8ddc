"""What the player has chosen, for all games."""

from typing import Annotated

import msgspec


class Options(msgspec.Struct, kw_only=True):
    format: int = 1
    volume: Annotated[float, msgspec.Meta(ge=0, le=1)] = 0.7
    mute: bool = False
    music: bool = True
    full_screen: bool = False
    reduced_motion: bool = False
    keys: dict[str, dict[str, list[str]]] = {}
    """By game and action, where they are not the defaults."""
    custom: dict[str, dict[str, int]] = {}
    """By game, the settings last played from its custom panel."""
