"""Where pieces come from: the bag, the previews, and hold."""

from tilewright import World
from tilewright.components import Outcome, Thing
from tilewright.events import Dealt, Event, Locked, RowsCleared
from tilewright.systems import fits, start_piece, takes_orders
from tilewright_games.tetris.settings import MOST_PREVIEWS, Settings
from tilewright_games.tetris.state import Held, Piece, Supply, Tint

CLEAR_TICKS = 20
"""The pause after a clear, in which the rows flash."""


class Swapped(Event):
    """A piece went into hold."""


def deal_first(world: World) -> None:
    settings: Settings = world.settings
    queue = "".join(settings.queue.upper().replace(",", " ").split())
    for letter in queue:
        if letter not in settings.shapes:
            raise ValueError(f'setting "queue": there is no piece "{letter}"; choose from {" ".join(settings.shapes)}')
    for shape in settings.shapes.values():
        if not all(0 <= x < world.width for x, _ in shape.entry(world.width)):
            raise ValueError(f'setting "width": {world.width} is too narrow for the piece "{shape.letter}"')
    world.set(Supply(queue))
    _enter(world, _draw(world))


def deal(world: World) -> None:
    """The next piece comes in the tick in which the last locked, or after the pause for a clear."""
    supply = world[Supply]
    if not (supply.wait or world.seen(Locked)) or world[Outcome].status != "playing":
        return
    wait = CLEAR_TICKS if world.seen(RowsCleared) else max(0, supply.wait - 1)
    world.set(Supply(supply.coming, wait))
    if not wait:
        world.set(Held(world[Held].letter))
        _enter(world, _draw(world))
        world.emit(Dealt())


def hold(world: World) -> None:
    if "hold" in world.input.pressed and world.settings.hold and not world[Held].used and takes_orders(world):
        held, falling = world[Held].letter, world[Piece].letter
        if _enter(world, held or _draw(world)):
            world.set(Held(falling, used=True))
            world.emit(Swapped())


def previews(world: World) -> str:
    settings: Settings = world.settings
    return world[Supply].coming[: settings.previews]


def _draw(world: World) -> str:
    settings: Settings = world.settings
    coming, letters = world[Supply].coming, list(settings.shapes)
    while len(coming) <= MOST_PREVIEWS:
        more = world.random.shuffled(letters) if settings.randomizer == "bag" else [world.random.choice(letters)]
        coming += "".join(more)
    world.set(Supply(coming[1:]))
    return coming[0]


def _enter(world: World, letter: str) -> bool:
    cells = world.settings.shapes[letter].entry(world.width)
    if not fits(world, cells):
        world.set(Outcome("lost"))
        return False
    drop = fits(world, cells, 0, 1)
    start_piece(world, [(x, y + drop) for x, y in cells], Thing("piece"), Tint(letter))
    world.set(Piece(letter))
    return True
