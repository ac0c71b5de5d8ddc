"""The settings of Words."""

from dataclasses import dataclass
from typing import Literal

from tilewright import setting
from tilewright.systems import WordSettings

Scenery = Literal[
    "night",
    "meadow",
    "river",
    "graveyard",
    "farm",
    "forge",
    "masquerade",
    "castle",
    "clay",
    "quarry",
    "clouds",
    "library",
    "orchard",
    "haunt",
    "banquet",
    "lagoon",
    "warehouse",
]


@dataclass(frozen=True)
class Settings(WordSettings):
    scenery: Scenery = setting("night", cosmetic=True)
