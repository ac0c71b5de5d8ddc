"""My game: lead a few soldiers over hexagons, against an enemy that answers every turn."""

from pathlib import Path

from tilewright import Game, World
from tilewright.components import Health

from . import orders
from .enemy import enemy_turn
from .units import KINDS, Chronicle, Orders, Turn, make_unit, side


def distance(world: World) -> float:
    """How far a win looks, for the solver: mostly the enemy's lives."""
    ours, theirs = (sum(world.get(unit, Health).lives for unit in side(world, is_ours)) for is_ours in (True, False))
    return 2 * theirs - ours


def observe(world: World) -> dict[str, list[int]]:
    """What a learning agent sees beside the board: for each cell, its unit's lives and what that may still do."""
    lives, may_move, may_attack = ([0] * (world.width * world.height) for _ in range(3))
    for unit, health, left in world.each(Health, Orders):
        index = world.place(unit).y * world.width + world.place(unit).x
        lives[index], may_move[index], may_attack[index] = health.lives, left.may_move, left.may_attack
    return {"lives": lives, "may_move": may_move, "may_attack": may_attack}


GAME = Game(
    name="my-game",
    title="My game",
    about="Choose a soldier, and then where it goes or whom it strikes.",
    actions=("move", "attack", "end"),
    between_cells=("move", "attack"),
    longest_drag=max(max(kind.pace, kind.reach) for kind in KINDS.values()),
    terrain=("forest", "water", "mountain"),
    things=dict.fromkeys(KINDS, make_unit),
    # The game is judged twice, so that a beaten enemy takes no turn.
    systems=[orders.move, orders.attack, orders.judge, enemy_turn, orders.judge],
    moves=orders.possible,
    distance=distance,
    unread=lambda world: (Chronicle,),
    stats=lambda world: {"turn": world[Turn].number},
    observe=observe,
    levels=Path(__file__).with_name("levels"),
    look=f"{__name__}.look:TacticsLook",
)
