"""My game: two riders leave walls of light behind them. Make the other one crash."""

from pathlib import Path

from tilewright import Component, Game, Placed, Ticks, World
from tilewright.components import Controllable, Facing, GridPos, Heading, Outcome, Scores, Thing
from tilewright.events import Event
from tilewright.systems import read_input

TICKS_A_STEP, PAUSE, ROUNDS_TO_WIN = 7, 75, 3


class Rider(Component):
    home: tuple[int, int, int, int]
    """The cell that it starts in, and the way that it faces there."""
    went: tuple[int, int] = (0, 0)


class Clock(Component):
    until_step: int = PAUSE


class Crashed(Event):
    place: GridPos


def rider(placed: Placed) -> list[Component]:
    return [Thing(placed.name), Controllable(player=1 if placed.name == "sun" else 2), placed.facing]


def line_up(world: World) -> None:
    for thing, pos, way in world.each(GridPos, Facing):
        x, y, dx, dy = (world.find(thing, Rider) or Rider((pos.x, pos.y, way.dx, way.dy))).home
        for part in (Rider((x, y, dx, dy)), GridPos(x, y), Facing(dx, dy)):
            world.put(thing, part)
    for trail in world.named("trail:1") + world.named("trail:2"):
        world.destroy(trail)
    world.set(Clock())


def steer(world: World) -> None:
    for thing, one, heading in world.each(Rider, Heading):
        if (-heading.dx, -heading.dy) != one.went:
            world.put(thing, Facing(heading.dx, heading.dy))


def ride(world: World) -> None:
    """Both move before either is judged, so that neither is first."""
    world.set(Clock((world[Clock].until_step - 1) or TICKS_A_STEP))
    if world[Clock].until_step != 1:
        return
    for thing, pos, way in world.each(GridPos, Facing):
        world.spawn(pos, Thing(f"trail:{world.get(thing, Controllable).player}"))
        world.put(thing, GridPos((pos.x + way.dx) % world.width, (pos.y + way.dy) % world.height))
        world.put(thing, Rider(world.get(thing, Rider).home, (way.dx, way.dy)))
    riders = world.each(GridPos, Controllable)
    if crashed := {control.player: pos for _, pos, control in riders if len(world.at(pos.x, pos.y)) > 1}:
        for pos in crashed.values():
            world.emit(Crashed(pos))
        for player in {1, 2} - crashed.keys():
            world.set(world[Scores].plus(player))
            if world[Scores].of(player) == ROUNDS_TO_WIN:
                return world.set(Outcome("won", winner=player))
        line_up(world)


GAME = Game(
    name="my-game",
    title="My game",
    about="Two players. Make the other one crash, three times.",
    actions=("left", "right", "up", "down"),
    players=2,
    clock=Ticks(),
    terrain=("wall",),
    things={"sun": rider, "moon": rider},
    start=[line_up],
    systems=[read_input, steer, ride],
    observe=lambda world: {"until_step": [world[Clock].until_step]},
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:DuelLook",
)
