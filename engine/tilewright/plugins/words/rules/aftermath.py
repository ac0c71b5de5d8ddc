"""What follows a destruction: verbs such as HAS, and `destroyed` reactions."""

from tilewright.core.errors import RunawayError, quote
from tilewright.core.events import Destroyed
from tilewright.core.world import World
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import Reaction
from tilewright.plugins.words.language.registry import Firing
from tilewright.plugins.words.rules.occupants import Tick, noun_of
from tilewright.plugins.words.rules.properties import properties
from tilewright.plugins.words.rules.reading import refresh
from tilewright.plugins.words.rules.things import ON_DESTRUCTION, fire, last_properties, reactions_to

MOST_FIRINGS = 100_000
"""The most reactions of one priority that may fire in one tick."""
LONGEST_CHAIN = 100
"""The most destructions that may each set off the next, in one tick."""


def run_destruction_reactions(world: World) -> None:
    """Act on this tick's destructions that have not been acted on, and on those that follow from them."""
    if Destroyed not in map(type, world.events):
        refresh(world)
        return
    tick = world.scratch(Tick)
    for _ in range(LONGEST_CHAIN):
        dead = [event for event in world.events[tick.events_handled :] if type(event) is Destroyed]
        tick.events_handled = len(world.events)
        if not dead:
            tick.emptied.clear()
            refresh(world)
            return
        firings = _set_off_by(world, dead)
        if len(world.events) > MOST_FIRINGS * 10:
            break
        for reaction, firing in sorted(firings, key=lambda pair: pair[0].priority):
            if reaction.chance >= 1 or world.random.chance(reaction.chance):
                fire(world, reaction, firing)
    raise RunawayError(
        f"{quote(dead[0].name)} keeps being destroyed and coming back, past the limit of {LONGEST_CHAIN} rounds in "
        "one tick; some reactions feed each other"
    )


def _set_off_by(world: World, dead: list[Destroyed]) -> list[tuple[Reaction, Firing]]:
    """Run the verbs of the destroyed things, and return the reactions that are still to fire."""
    vocabulary = world.resource(Language).vocabulary
    # What destroyed a thing may be gone as well, and is then known by what it was.
    gone = {event.thing: (vocabulary.noun_of(event.name), last_properties(event)) for event in world.seen(Destroyed)}
    firings = []
    for event in dead:
        firing = Firing(event.thing, event.by, event.name, event.place, event.facing, destroyed=True)
        had = last_properties(event)
        for verb, nouns in had.verbs:
            entry = vocabulary.verbs.get(verb)
            if entry and entry.function and entry.option == ON_DESTRUCTION:
                entry.function(world, firing, nouns)
        culprit = None
        if event.by is not None:
            culprit = gone.get(event.by) or (noun_of(world, event.by), properties(world, event.by))
        for reaction, noun in reactions_to(vocabulary, ON_DESTRUCTION, had, culprit):
            firings.append((reaction, firing._replace(noun=noun)))
    return firings
