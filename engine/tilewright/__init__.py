"""Tilewright: a deterministic entity-component-system engine for tile games."""

from tilewright.core.bot import Bot
from tilewright.core.game import Game, Ticks, Turns, Undo, settle, size_of_map, size_of_well
from tilewright.core.session import Session
from tilewright.core.settings import setting
from tilewright.core.world import World
from tilewright.errors import InputError, TilewrightError
from tilewright.files.documents import read_document
from tilewright.levels.model import Level, Placed
from tilewright.state import Component, Derived, InPlace, Tally, Transient

__all__ = [
    "Bot",
    "Component",
    "Derived",
    "Game",
    "InPlace",
    "InputError",
    "Level",
    "Placed",
    "Session",
    "Tally",
    "Ticks",
    "TilewrightError",
    "Transient",
    "Turns",
    "Undo",
    "World",
    "read_document",
    "setting",
    "settle",
    "size_of_map",
    "size_of_well",
]
