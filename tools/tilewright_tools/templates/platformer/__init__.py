"""My game: gather coins on the way to the flag."""

from dataclasses import dataclass
from pathlib import Path

from tilewright import Component, Game, Placed, Ticks, World
from tilewright import systems as use
from tilewright.components import Body, Controllable, Outcome, Score, Thing, Velocity
from tilewright.events import Destroyed

BOUNCE = 10.0


@dataclass(frozen=True)
class Settings(use.PhysicsSettings):
    air_jumps: int = 0


def make(placed: Placed) -> list[Component]:
    """In Tiled, a lift's properties `facing` and `reach` say which way it goes, and how far."""
    parts: dict[str, list[Component]] = {
        "hero": [Controllable(), use.Weight(), use.Jumper()],
        "slime": [use.Patrol(speed=1.5), use.Weight(), Body(h=0.625), placed.facing],
        "spikes": [Body(h=0.5)],
        "crate": [use.Solid(pushable=True), use.Weight()],
        "plank": [use.Solid(one_way=True)],
        "lift": [use.Solid(one_way=True), use.Patrol(reach=float(placed.properties.get("reach", 4))), placed.facing],
        "ladder": [use.Ladder()],
        "uphill": [use.Slope(left=0, right=1)],
        "downhill": [use.Slope(left=1, right=0)],
    }
    return [Thing(placed.name), *parts.get(placed.name, [])]


def collect(world: World, thing: int) -> None:
    use.demolish(world, thing)
    world.set(Score(world[Score].points + 10))


def meet(world: World) -> None:
    """A slime is squashed from above, and deadly from the side."""
    touches = use.overlapping(world, set(world.named("hero")))
    # Sorted by name and place, since the age of a thing must not decide an outcome.
    for hero, other in sorted(touches, key=lambda touch: (world.name(touch[1]), use.box_of(world, touch[1]))):
        name = world.name(other)
        velocity = world.get(hero, Velocity)
        if name == "coin":
            collect(world, other)
        elif name == "slime" and velocity.dy > 0:
            collect(world, other)
            velocity.dy = -BOUNCE
        elif name in ("slime", "spikes"):
            world.set(Outcome("lost"))
        elif name == "flag":
            world.set(Outcome("won"))
    if any(gone.name == "hero" for gone in world.seen(Destroyed)):  # it fell out of the map
        world.set(Outcome("lost"))


NAMES = ("hero", "coin", "flag", "slime", "spikes", "crate", "plank", "lift", "ladder", "uphill", "downhill")

GAME = Game(
    name="my-game",
    title="My game",
    about="Run, jump and climb to the flag.",
    settings=Settings,
    actions=("left", "right", "up", "down", "jump"),
    chords=("left+jump", "right+jump"),
    clock=Ticks(),
    terrain=("earth", "grass"),
    things=dict.fromkeys(NAMES, make),
    # Input and patrols set the speeds, physics moves the bodies, and only then is it known what touches what.
    systems=[use.stride, use.climb, use.jump, use.patrol, use.physics, meet],
    stats=lambda world: {"coins_left": len(world.named("coin"))},
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:PlatformLook",
)
