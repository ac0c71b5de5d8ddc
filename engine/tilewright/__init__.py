"""Tilewright: a deterministic entity-component-system engine for tile games."""

from tilewright.core.errors import InputError, TilewrightError, advise, warn
from tilewright.core.files.documents import read_document
from tilewright.core.files.root import Root
from tilewright.core.schedule import needs_grid, needs_settings, settle, when
from tilewright.core.settings import setting
from tilewright.core.side_world import SideWorld
from tilewright.core.state import Component, Derived, InPlace, Ref, Tally, Transient, replace
from tilewright.core.world import World
from tilewright.launch import play
from tilewright.levels.model import Level, Placed
from tilewright.plugins.game import Game
from tilewright.search.opponent.choice import computer_move
from tilewright.session.game import Bot, Ticks, Turns, Undo, size_of_map, size_of_well
from tilewright.session.plugin import Plugin
from tilewright.session.session import Session

__all__ = [
    "Bot",
    "Component",
    "Derived",
    "Game",
    "InPlace",
    "InputError",
    "Level",
    "Placed",
    "Plugin",
    "Ref",
    "Root",
    "Session",
    "SideWorld",
    "Tally",
    "Ticks",
    "TilewrightError",
    "Transient",
    "Turns",
    "Undo",
    "World",
    "advise",
    "computer_move",
    "needs_grid",
    "needs_settings",
    "play",
    "read_document",
    "replace",
    "setting",
    "settle",
    "size_of_map",
    "size_of_well",
    "warn",
    "when",
]
