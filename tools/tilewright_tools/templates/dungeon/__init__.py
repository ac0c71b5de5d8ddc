"""My game: bring the crown up from the crypt, or see how deep the dungeon goes."""

from pathlib import Path

from tilewright import Game, World
from tilewright.components import FACINGS, Dialogue, Sight
from tilewright.systems import read_input

from .floors import SIZE, dig_floor
from .hero import act, look_around
from .monsters import chase
from .state import ITEMS, MONSTERS, Depth, Diary, Explored, Unlocks, carried, lives, make


def moves(world: World) -> list[str]:
    """The steps that make sense, for the solver."""
    answers = [action for _, action in world[Dialogue].choices]
    return answers or [*FACINGS, "use=potion"]


def stats(world: World) -> dict[str, int]:
    return {"lives": lives(world), "floor": world[Depth].floor}


def observe(world: World) -> dict[str, list[int]]:
    """What a learning agent sees beside the board."""
    names = [world.name(item) for item in carried(world)]
    return {"bag": [names.count(name) for name in ITEMS], "lives": [lives(world)]}


GAME = Game(
    name="my-game",
    title="My game",
    about="Walk into a thing to take it, fight it or talk to it.",
    actions=(*FACINGS, "use", "yes", "no"),
    with_value={"use": ["potion"]},
    terrain=("wall", "torch"),
    things=dict.fromkeys(["hero", "hermit", "door", "stairs", "ladder", "coin", *MONSTERS, *ITEMS], make),
    start=[look_around],
    # The hero acts first. Monsters wake by what the hero sees after that step.
    systems=[read_input, act, look_around, chase],
    arrive=[dig_floor, look_around],
    largest_map=SIZE,
    profile=Unlocks,
    moves=moves,
    unread=lambda world: (Sight, Explored, Diary),
    stats=stats,
    observe=observe,
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:DungeonLook",
)
