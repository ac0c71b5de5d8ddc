"""My game: swap gems into lines of three, and meet the level's goals before the moves run out."""

from pathlib import Path

from tilewright import Game, Undo, World
from tilewright.components import Thing

from . import rules
from .board import COLORS, ICE, POWERS, Power, Settings, gems, possible_swaps


def moves(world: World) -> list[str]:
    return [f"swap@{x},{y}:{to_x},{to_y}" for (x, y), (to_x, to_y) in possible_swaps(world)]


def observe(world: World) -> dict[str, list[int]]:
    """What a learning agent sees beside the gems' colours."""
    powers = [0] * (world.width * world.height)
    for (x, y), gem in gems(world).items():
        power = world.find(gem, Power)
        powers[y * world.width + x] = 1 + POWERS.index(power.kind) if power else 0
    return {"powers": powers, "goals": [*rules.still_wanted(world).values()], "moves": [rules.moves_left(world)]}


GAME = Game(
    name="my-game",
    title="My game",
    about="Swap two gems to line up three or more.",
    settings=Settings,
    actions=("swap",),
    between_cells=("swap",),
    terrain=("stone",),
    things=dict.fromkeys([*COLORS, ICE], lambda placed: [Thing(placed.name)]),
    start=[rules.deal],
    # The cascade plays to its end before the game is judged, so the last move can still win.
    systems=[rules.swap, rules.cascade, rules.judge, rules.shuffle_if_stuck],
    moves=moves,
    distance=lambda world: sum(rules.still_wanted(world).values()),
    stats=lambda world: {"moves_left": rules.moves_left(world)},
    observe=observe,
    undo=Undo(forfeits_record=True),
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:MatchLook",
)
