"""My game: two riders leave walls of light behind them. Make the other one crash."""

from pathlib import Path

from tilewright import Component, Game, Placed, Ticks, World
from tilewright.components import Controllable, Facing, GridPos, Heading, Outcome, Scores, Thing
from tilewright.events import Event
from tilewright.systems import read_input

TICKS_A_STEP = 7
PAUSE = 75
"""The ticks before a round begins."""
ROUNDS_TO_WIN = 3


class Rider(Component):
    home: tuple[int, int, int, int]
    """The cell that it starts in, and the way that it faces there."""
    went: tuple[int, int] = (0, 0)
    """The way of its last step."""


class Clock(Component):
    until_step: int = PAUSE


class Crashed(Event):
    place: GridPos


def make_rider(placed: Placed) -> list[Component]:
    player = 1 if placed.name == "sun" else 2
    return [Thing(placed.name), Controllable(player=player), placed.facing]


def line_up(world: World) -> None:
    """Begin a round: the riders go back to where the level put them, and the trails are wiped."""
    for thing, pos, way in world.each(GridPos, Facing):
        rider = world.find(thing, Rider)
        home = rider.home if rider else (pos.x, pos.y, way.dx, way.dy)
        x, y, dx, dy = home
        world.put(thing, Rider(home))
        world.put(thing, GridPos(x, y))
        world.put(thing, Facing(dx, dy))
    for trail in world.named("trail:1") + world.named("trail:2"):
        world.destroy(trail)
    world.set(Clock())


def steer(world: World) -> None:
    for thing, rider, heading in world.each(Rider, Heading):
        turns_back = (-heading.dx, -heading.dy) == rider.went
        if not turns_back:
            world.put(thing, Facing(heading.dx, heading.dy))


def keep_time(world: World) -> None:
    ticks_left = world[Clock].until_step - 1
    world.set(Clock(ticks_left or TICKS_A_STEP))


def ride(world: World) -> None:
    if world[Clock].until_step != 1:
        return
    for thing, pos, way, rider in world.each(GridPos, Facing, Rider):
        player = world.get(thing, Controllable).player
        world.spawn(pos, Thing(f"trail:{player}"))
        world.put(thing, GridPos((pos.x + way.dx) % world.width, (pos.y + way.dy) % world.height))
        world.put(thing, Rider(rider.home, (way.dx, way.dy)))


def judge(world: World) -> None:
    survivors = {1, 2}
    for _, pos, control in world.each(GridPos, Controllable):
        if len(world.at(pos.x, pos.y)) > 1:
            world.emit(Crashed(pos))
            survivors.remove(control.player)
    if len(survivors) == 2:
        return
    for player in survivors:
        world.set(world[Scores].plus(player))
        if world[Scores].of(player) == ROUNDS_TO_WIN:
            world.set(Outcome("won", winner=player))
            return
    line_up(world)


GAME = Game(
    name="my-game",
    title="My game",
    about="Two players. Make the other one crash, three times.",
    actions=("left", "right", "up", "down"),
    players=2,
    clock=Ticks(),
    terrain=("wall",),
    things={"sun": make_rider, "moon": make_rider},
    start=[line_up],
    # Both riders move before either is judged, so that neither has the advantage of going first.
    systems=[read_input, steer, keep_time, ride, judge],
    observe=lambda world: {"until_step": [world[Clock].until_step]},
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:DuelLook",
)
