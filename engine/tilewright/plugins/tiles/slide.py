"""Things slide until something stops them."""

from tilewright.core.components import GridPos, Heading
from tilewright.core.events import Moved
from tilewright.core.schedule import needs_grid
from tilewright.core.world import World


@needs_grid("square", "isometric")
def slide(world: World) -> None:
    """Each thing with a heading goes as far as it can. The board's edge and any other thing stop it."""
    for thing, pos, heading in front_first(world):
        x, y = pos.x, pos.y
        while world.inside(x + heading.dx, y + heading.dy) and not world.at(x + heading.dx, y + heading.dy):
            x, y = x + heading.dx, y + heading.dy
        if (x, y) != (pos.x, pos.y):
            world.put(thing, GridPos(x, y))
            world.emit(Moved(thing, x - pos.x, y - pos.y))


def front_first(world: World) -> list[tuple[int, GridPos, Heading]]:
    """The things that are heading somewhere, those furthest ahead first."""

    def behind(row: tuple[int, GridPos, Heading]) -> tuple[int, int, int]:
        _, pos, heading = row
        return -(pos.x * heading.dx + pos.y * heading.dy), pos.y, pos.x

    return sorted((row for row in world.each(GridPos, Heading) if row[2].dx or row[2].dy), key=behind)
