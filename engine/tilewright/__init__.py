"""Tilewright: a deterministic entity-component-system engine for tile games."""

from tilewright.core.schedule import settle, when
from tilewright.core.settings import setting
from tilewright.core.side_world import SideWorld
from tilewright.core.world import World
from tilewright.errors import InputError, TilewrightError
from tilewright.files.documents import read_document
from tilewright.launch import play
from tilewright.levels.model import Level, Placed
from tilewright.session.game import Bot, Game, Ticks, Turns, Undo, size_of_map, size_of_well
from tilewright.session.session import Session
from tilewright.state import Component, Derived, InPlace, Ref, Tally, Transient

__all__ = [
    "Bot",
    "Component",
    "Derived",
    "Game",
    "InPlace",
    "InputError",
    "Level",
    "Placed",
    "Ref",
    "Session",
    "SideWorld",
    "Tally",
    "Ticks",
    "TilewrightError",
    "Transient",
    "Turns",
    "Undo",
    "World",
    "play",
    "read_document",
    "setting",
    "settle",
    "size_of_map",
    "size_of_well",
    "when",
]
