"""What follows a destruction: verbs such as HAS, and `destroyed` reactions."""

from tilewright.core.world import World
from tilewright.errors import RunawayError, quote
from tilewright.events import Destroyed
from tilewright.systems.rules.occupants import Tick, noun_of
from tilewright.systems.rules.properties import properties, refresh
from tilewright.systems.rules.things import ON_DESTRUCTION, reactions_to
from tilewright.words.registry import Firing
from tilewright.words.rule_cache import Language

MOST_FIRINGS = 100_000
"""Of the reactions of one priority, in one tick."""
LONGEST_CHAIN = 100
"""Of destructions that each set off the next, in one tick."""


def run_destruction_reactions(world: World) -> None:
    """Act on this tick's destructions that have not been acted on, and on those that follow from them."""
    if Destroyed not in map(type, world.events):
        refresh(world)
        return
    tick, vocabulary = world.scratch(Tick), world.resource(Language).vocabulary
    for _ in range(LONGEST_CHAIN):
        dead = [event for event in world.events[tick.events_handled :] if type(event) is Destroyed]
        tick.events_handled = len(world.events)
        if not dead:
            tick.emptied.clear()
            refresh(world)
            return
        # The one that destroyed a thing may be gone as well, and is then known by what it was.
        gone = {one.thing: (vocabulary.noun_of(one.name), one.properties) for one in world.seen(Destroyed)}
        firings = []
        for one in dead:
            firing = Firing(one.thing, one.by, one.name, one.place, one.facing, destroyed=True)
            for verb, nouns in one.properties.verbs:
                if (entry := vocabulary.verbs.get(verb)) and entry.function and entry.option == ON_DESTRUCTION:
                    entry.function(world, firing, nouns)
            culprit = (
                None if one.by is None else gone.get(one.by) or (noun_of(world, one.by), properties(world, one.by))
            )
            fitting = reactions_to(vocabulary, ON_DESTRUCTION, one.properties, culprit)
            firings += [(reaction, firing._replace(noun=noun)) for reaction, noun in fitting]
        if len(world.events) > MOST_FIRINGS * 10:
            break
        for reaction, firing in sorted(firings, key=lambda pair: pair[0].priority):
            if reaction.chance >= 1 or world.random.chance(reaction.chance):
                for effect in reaction.effects:
                    effect(world, firing)
    raise RunawayError(
        f"{quote(dead[0].name)} keeps being destroyed and coming back, past the limit of {LONGEST_CHAIN} rounds in "
        "one tick; some reactions feed each other"
    )
