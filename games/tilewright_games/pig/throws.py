"""The word blocks that the boss throws: where they go, and their landing."""

from tilewright import Component, World
from tilewright.components import GridPos, Word
from tilewright.events import Spawned
from tilewright.systems import Timer, box_of
from tilewright_games.pig.perches import Lob

FLIGHT_TICKS = 45
NARROWEST_ARENA = 15
"""Five blocks with a free column beside each, and room at both ends for the pig."""
HEADROOM = 5

_DECOYS = ("lele", "kill", "float", "nail", "push")
_JUMBLED_WIDTH = NARROWEST_ARENA - 1
_JUMBLES = (("IS", "noun", "ends"), ("noun", "ends", "IS"), ("is", "ends", "NOUN"))
"""From left to right. The one in capitals hangs a row higher; the ends are HURT and YOU."""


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
    place = dice.below(len(words) + 1)
    decoy = dice.choice([word for word in _DECOYS if word != noun])
    words.insert(place, decoy)
    for index, (word, x) in enumerate(zip(words, _columns(world, left, right), strict=True)):
        if word == decoy:
            height = 3
        elif word == "you":
            height = 1
        else:
            height = dice.choice((1, 2))
        world.spawn(Flying(word, x, floor - height), Timer(FLIGHT_TICKS + 6 * index))


def throw_jumbled(world: World, noun: str, left: int, right: int, floor: int) -> None:
    """As `throw`, but the sentence's words never come in their order.

    One hangs a row higher than the others, which are in order among themselves. So they can always be shot along under
    it, each with a plain jump, and bumped up into their places.
    """
    dice, words = world.random, list[tuple[str, int]]()
    for part in dice.choice(_JUMBLES):
        meant = {"noun": [noun], "is": ["is"], "ends": dice.shuffled(["hurt", "you"])}[part.lower()]
        words += [(word, 3 if part.isupper() else 2) for word in meant]
    words.insert(dice.below(5), (dice.choice([word for word in _DECOYS if word != noun]), 4))
    first = left + dice.below(right - left - _JUMBLED_WIDTH + 1)
    for index, ((word, height), x) in enumerate(
        zip(words, _columns(world, first, first + _JUMBLED_WIDTH), strict=True)
    ):
        world.spawn(Flying(word, x, floor - height), Timer(FLIGHT_TICKS + 6 * index))


def _columns(world: World, left: int, right: int) -> list[int]:
    offsets = sorted(world.random.below(right - left - 11) for _ in range(5))
    return [left + 2 + 2 * index + offset for index, offset in enumerate(offsets)]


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
    for thing, _ in (*world.each(Flying), *world.each(Thrown), *world.each(Lob)):
        world.destroy(thing)
