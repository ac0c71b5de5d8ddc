"""What another plug-in may say of bodies, beyond what their own components do."""

from collections.abc import Mapping

from tilewright.core.components import Facing, Tags
from tilewright.core.events import Destroyed
from tilewright.core.facing import facing
from tilewright.core.world import World


class BodyRules:
    """A resource. This one says nothing; a plug-in gives the world a subclass."""

    def is_block(self, world: World, thing: int) -> bool:
        """Whether the thing fills its cell, and moves only by whole cells."""
        return False

    def has_solids(self, world: World) -> bool:
        """Whether `is_solid` is true of any thing."""
        return False

    def is_solid(self, world: World, thing: int) -> bool:
        return False

    def is_pushable(self, world: World, thing: int) -> bool:
        return False

    def may_let_in(self, world: World) -> bool:
        """Whether `lets_in` could be true of any two things."""
        return False

    def lets_in(self, world: World, mover: int, obstacle: int, way: Facing) -> bool:
        return False

    def has_factors(self, world: World) -> bool:
        """Whether `factors` could give any."""
        return False

    def factors(self, world: World, thing: int, footing: bool) -> Mapping[str, float]:
        """By setting, what it is multiplied by for this body. With `footing`, what the body stands on counts too."""
        return {}

    def destroy(self, world: World, thing: int) -> None:
        world.emit(Destroyed(thing, None, world.name(thing) or "", world.place(thing), facing(world, thing), Tags()))
        world.destroy(thing)
