"""Opens saves of formats 1 and 2, and replays of format 1. They say nothing of their game but a hash of their own."""

from itertools import product

from tilewright.core.components import GridPos, Terrain
from tilewright.core.errors import InputError
from tilewright.core.hashing import as_text, digest_of, fingerprint
from tilewright.core.state import KINDS, UNHASHED, Component, StoredThing
from tilewright.core.world import BOARD, World
from tilewright.session.saves.save_format import SaveFile
from tilewright.session.setup import Setup

_LARGEST_SIDE_TRIED = 128


def released_hash(setup: Setup, world: World) -> str:
    """The hash as these formats have it: things with an `InPlace` component are hashed one by one, as others are."""
    return as_text(setup.builder.fixed_hash + world.digest_thing_by_thing())


def hash_in_replay_of_format_1(setup: Setup, world: World) -> str:
    """That format also leaves out one board-wide component, which came later."""
    board = world.components(BOARD)
    earlier = [part for part in board if part.stored_as != "read_in_wait"]
    difference = digest_of(earlier) - digest_of(board) if len(earlier) < len(board) else 0
    return as_text(setup.builder.fixed_hash + world.digest_thing_by_thing() + difference)


def saved_size(file: SaveFile, setup: Setup) -> tuple[int, int] | None:
    """The size of the board with which the save's entries give its hash. None if no likely size does."""
    things: dict[int, StoredThing] = {}
    for thing, name, fields in file.state.world:
        if fields is not None and not issubclass(KINDS.get(name, Component), UNHASHED):
            things.setdefault(thing, {})[name] = fields
    digest = sum(map(fingerprint, things.values()))

    def fits(size: tuple[int, int]) -> bool:
        return as_text(setup.builder.fixed_hash_at(size) + digest) == file.hash

    if fits(setup.size):
        return setup.size
    if setup.level.maps:  # with further maps, each try would take as long as hashing them
        return None
    sides = range(1, _LARGEST_SIDE_TRIED + 1)
    return next(filter(fits, sorted(product(sides, sides), key=max)), None)


def check_board(file: SaveFile, world: World, hash_now: str, source: str) -> None:
    """For a save that gives its hash at no size: its game has changed since, or in format 1 it may be damaged."""
    renamed = any(name not in KINDS for _, name, _ in file.state.world)
    if file.format == 1 and hash_now != file.hash and not renamed:
        raise InputError(f"{source}: the saved board does not match its hash")
    terrain_fits = all(len(terrain.cells) == world.width * world.height for _, terrain in world.each(Terrain))
    if not terrain_fits or not all(world.inside(pos.x, pos.y) for _, pos in world.each(GridPos)):
        raise InputError(f"{source}: was saved on a board of another size than today's {world.width} x {world.height}")
