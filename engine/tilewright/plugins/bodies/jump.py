"""`left`, `right` and `jump`, for controllable bodies."""

from tilewright.core.components import Controllable, Facing
from tilewright.core.facing import face
from tilewright.core.schedule import TICKS_PER_SECOND, needs_settings
from tilewright.core.state import InPlace
from tilewright.core.systems.input import SIDES
from tilewright.core.world import World
from tilewright.plugins.bodies.components import Velocity, Weight
from tilewright.plugins.bodies.events import Jumped
from tilewright.plugins.bodies.physics import PhysicsSettings, complete_bodies
from tilewright.plugins.bodies.scaling import gravity_of, settings_for

_HOP = 0.65
"""The share of a jump's speed that is left when the key is let go. A tap then clears one cell."""


class Jumper(InPlace):
    """The body can jump. The `jump` system keeps its count of jumps here."""

    stored_as = "jumper"
    spare: int = 0
    """Jumps left before it must land."""
    wanted: int = 0
    """Ticks for which a press still counts."""
    leapt: bool = False
    """The body left the ground by a jump."""


@needs_settings("run_speed", "run_up_time", of=PhysicsSettings)
def stride(world: World) -> None:
    """Set each player's running speed. If both directions are held, the later one wins."""
    complete_bodies(world)
    for thing, velocity, control in world.each(Velocity, Controllable):
        side = next((SIDES[key] for key in reversed(world.input_of(control.player).held) if key in SIDES), 0)
        settings: PhysicsSettings = settings_for(world, thing, footing=True)
        wanted, gain = side * settings.run_speed, settings.run_speed / max(1, settings.run_up_time * TICKS_PER_SECOND)
        velocity.dx = min(max(wanted, velocity.dx - gain), velocity.dx + gain)
        if side:
            face(world, thing, Facing(side, 0))


@needs_settings("jump_speed", "air_jumps", "jump_buffer", "coyote_time", of=PhysicsSettings)
def jump(world: World) -> None:
    """A press counts a little after leaving a ledge and a little before landing. Letting go cuts the rise short."""
    complete_bodies(world)
    for thing, jumper, velocity in world.each(Jumper, Velocity):
        given = world.input_of((world.find(thing, Controllable) or Controllable()).player)
        pressed, held = "jump" in given.pressed, "jump" in given.held
        settings: PhysicsSettings = settings_for(world, thing, footing=True)
        aloft = world.get(thing, Weight).aloft
        if not aloft:
            jumper.spare, jumper.leapt = settings.air_jumps, False
        jumper.wanted = 1 + round(settings.jump_buffer * TICKS_PER_SECOND) if pressed else max(0, jumper.wanted - 1)
        grounded = not jumper.leapt and aloft <= round(settings.coyote_time * TICKS_PER_SECOND)
        if jumper.wanted and (grounded or jumper.spare):
            jumper.spare -= not grounded
            leap(world, thing, from_air=not grounded)
        elif jumper.leapt and not held:
            down = _down(world, thing)
            velocity.dy = down * max(down * velocity.dy, -_HOP * settings.jump_speed)


def leap(world: World, thing: int, *, from_air: bool) -> None:
    jumper = world.find(thing, Jumper)
    if jumper:
        jumper.wanted, jumper.leapt = 0, True
    world.get(thing, Velocity).dy = -_down(world, thing) * settings_for(world, thing, footing=True).jump_speed
    world.emit(Jumped(thing, from_air))


def _down(world: World, thing: int) -> int:
    return -1 if gravity_of(world, thing) < 0 else 1
