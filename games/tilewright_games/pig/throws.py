"""The word blocks that the boss throws: where they go, and their landing."""

from tilewright import Component, World
from tilewright.components import GridPos, Word
from tilewright.events import Spawned
from tilewright.systems import Timer, box_of

FLIGHT_TICKS = 45
NARROWEST_ARENA = 15
"""Five blocks with a free column beside each, and room at both ends for the pig."""
HEADROOM = 5

_DECOYS = ("lele", "kill", "float", "nail", "push")


class Flying(Component):
    """A block on its way to a cell. Its `Timer` says when it lands."""

    stored_as = "pig.flying"
    word: str
    x: int
    y: int


class Thrown(Component):
    """The block lasts until the end of the round."""

    stored_as = "pig.thrown"


def throw(world: World, noun: str, left: int, right: int, floor: int) -> None:
    """Five blocks, over the cells from `left` to `right` of the row `floor`, in which the player stands.

    The sentence can always be made. Its words come in their order, no higher than a jump's shot, so that head-bumps
    bring them into one row and shots close it up. Each has a column to itself and a free one on both sides, so there
    is room to stand, and nothing is spelt until the player has moved something.
    """
    dice = world.random
    words = [noun, "is", *dice.shuffled(["hurt", "you"])]
    words.insert(dice.below(len(words) + 1), decoy := dice.choice([word for word in _DECOYS if word != noun]))
    slack = right - left - 4 - 2 * (len(words) - 1)
    offsets = sorted(dice.below(slack + 1) for _ in words)
    for index, (word, offset) in enumerate(zip(words, offsets, strict=True)):
        height = 3 if word == decoy else 1 if word == "you" else dice.choice((1, 2))
        world.spawn(Flying(word, left + 2 + 2 * index + offset, floor - height), Timer(FLIGHT_TICKS + 6 * index))


def land(world: World) -> None:
    """A block hovers for as long as anything is in its cell."""
    for thing, flight in world.each(Flying):
        cell = flight.x, flight.y, flight.x + 1, flight.y + 1
        near = (one for dx in (-1, 0, 1) for dy in (-1, 0, 1) for one in world.at(flight.x + dx, flight.y + dy))
        if not world.find(thing, Timer) and not any(
            world.name(one) and box_of(world, one).meets(*cell) for one in near
        ):
            world.destroy(thing)
            world.emit(Spawned(world.spawn(GridPos(flight.x, flight.y), Word(flight.word), Thrown())))


def sweep_up(world: World) -> None:
    for thing, _ in (*world.each(Flying), *world.each(Thrown)):
        world.destroy(thing)
