"""Making, changing and destroying the things that rule words speak of."""

from collections.abc import Iterator

from tilewright.core.components import GridPos, Thing
from tilewright.core.errors import RunawayError, quote
from tilewright.core.events import Destroyed, Spawned
from tilewright.core.trace import current_trace
from tilewright.core.world import World
from tilewright.levels.limits import MAX_STACK, MAX_THINGS
from tilewright.plugins.words.components import Properties, Word
from tilewright.plugins.words.events import Became
from tilewright.plugins.words.language.language import Language
from tilewright.plugins.words.language.meaning import BLOCK, LETTER, VETO, Reaction, Term
from tilewright.plugins.words.language.registry import NATIVE, Firing
from tilewright.plugins.words.language.vocabulary import Vocabulary
from tilewright.plugins.words.rules.conditions import Judge
from tilewright.plugins.words.rules.explaining import explain_skip, failing, title_of_firing
from tilewright.plugins.words.rules.memory import memory_of, note_noun
from tilewright.plugins.words.rules.occupants import THE_LEVEL, Tick, face, facing, name_of, noun_of, place_of
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.reading import set_properties

BEFORE_DESTRUCTION, ON_DESTRUCTION = "destroying", "destroyed"

_DEEPEST_SAVING = 20


def firing_for(world: World, holder: int, other: int | None = None, noun: str = "") -> Firing:
    return Firing(holder, other, name_of(world, holder), place_of(world, holder), facing(world, holder), noun=noun)


def naming(world: World, noun: str, maker: str) -> Thing | Word:
    """For what `maker` makes or becomes: a noun, or a block's name. The noun of all blocks gives the maker's own."""
    if noun == world.resource(Language).vocabulary.block_noun:
        noun = maker if maker.startswith((BLOCK, LETTER)) else BLOCK + maker
    if noun.startswith((BLOCK, LETTER)):
        return Word(noun.partition(":")[2], letter=noun.startswith(LETTER))
    return Thing(noun)


def can_be_made(world: World, noun: str) -> bool:
    meaning = world.resource(Language).vocabulary.words.get(noun)
    return meaning.is_a_thing if meaning else bool(noun)


def create(world: World, noun: str, maker: Firing) -> int:
    """A new thing, where its maker is and facing the same way."""
    pos = maker.place
    for count, limit, what in (
        (len(world.at(pos.x, pos.y)), MAX_STACK, "in one cell"),
        (world.population, MAX_THINGS, "in all"),
    ):
        if count >= limit:
            raise RunawayError(
                f"row {pos.y + 1}, column {pos.x + 1}: {quote(maker.name)} would make {quote(noun)} past the limit of "
                f"{limit:,} things {what}; some rules or reactions feed each other"
            )
    thing = world.spawn(GridPos(pos.x, pos.y), naming(world, noun, maker.name))
    face(world, thing, maker.facing)
    set_properties(world, thing, Judge(world, rule_set(world)))
    world.emit(Spawned(thing))
    return thing


def transform(world: World, thing: int, noun: str) -> None:
    """The thing becomes another, and keeps its id, place and facing."""
    was = world.name(thing) or ""
    new = naming(world, noun, was)
    if new.name != was:
        world.remove(thing, Thing if isinstance(new, Word) else Word)
        world.put(thing, new)
        if world.resource(Language).needs.earlier_nouns:
            note_noun(world, thing, was)
        set_properties(world, thing, Judge(world, rule_set(world)))
        world.emit(Became(thing, was))


def demolish(world: World, thing: int, by: int | None = None, *, force: bool = False) -> None:
    """Destroy a thing so that the words which act on its destruction hear of it. They may veto it.

    With `force`, only a reaction that puts the thing somewhere else is asked.
    """
    emptied = world.scratch(Tick).emptied
    if thing == THE_LEVEL or thing in emptied or (thing >= 0 and thing not in world):
        return
    by = None if by is not None and by < 0 else by
    if _is_saved(world, thing, by, force) or (thing >= 0 and thing not in world):
        return
    gone = firing_for(world, thing)
    world.emit(Destroyed(thing, by, gone.name, gone.place, gone.facing, properties(world, thing)))
    if thing < 0:
        emptied.add(thing)
    else:
        world.destroy(thing)


def reactions_to(
    vocabulary: Vocabulary, on: str, held: Properties, culprit: tuple[str, Properties] | None
) -> Iterator[tuple[Reaction, str]]:
    """The reactions of a thing's words and verbs that fit what destroys it, each with its verb's noun, if any."""
    verbs = [(verb.removeprefix(BLOCK), noun) for verb, nouns in held.verbs if verb.startswith(BLOCK) for noun in nouns]
    for word, noun in (*((word, "") for word in sorted(held.words)), *verbs):
        for reaction in vocabulary.words[word].reactions if word in vocabulary.words else ():
            wanted = reaction.other or (noun if on == BEFORE_DESTRUCTION else "")
            fits = not wanted or (
                culprit and vocabulary.selects(Term(wanted), culprit[0], culprit[1].words.__contains__)
            )
            if reaction.on == on and fits:
                yield reaction, noun


def is_due(world: World, reaction: Reaction, firing: Firing) -> bool:
    reason, trace = _reason_to_skip(world, reaction, firing.holder), current_trace()
    if reason and trace:
        explain_skip(trace, world, reaction, [firing.holder], reason)
    return not reason


def fire(world: World, reaction: Reaction, firing: Firing) -> None:
    trace = current_trace()
    if not trace:
        for effect in reaction.effects:
            effect(world, firing)
        return
    place = None if firing.holder == THE_LEVEL else firing.place
    names = ", ".join(effect.func.__name__ for effect in reaction.effects)
    trace.note(firing.name, f"{title_of_firing(world, reaction, firing)}: {names}", place)
    for effect in reaction.effects:
        effect(world, firing)


def _reason_to_skip(world: World, reaction: Reaction, holder: int) -> str:
    if reaction.clauses:
        judge = Judge(world, rule_set(world))
        if not judge.holds(holder, reaction.clauses):
            return failing(judge, holder, reaction.clauses) if current_trace() else "a condition is false"
    comparison = reaction.comparison
    if comparison:
        count = memory_of(world, holder).counter(comparison.counter)
        if not comparison.holds(count):
            wanted = f"{comparison.how.replace('_', ' ')} {comparison.number}"
            return f'its counter "{comparison.counter}" is {count}, and must be {wanted}'
    return "" if reaction.chance >= 1 or world.random.chance(reaction.chance) else "the dice are against it"


def _is_saved(world: World, thing: int, by: int | None, force: bool) -> bool:
    if BEFORE_DESTRUCTION not in rule_set(world).triggers:
        return False
    culprit = None if by is None else _described(world, by)
    fitting = list(reactions_to(rule_set(world).vocabulary, BEFORE_DESTRUCTION, properties(world, thing), culprit))
    if force:
        fitting = [
            pair
            for pair in fitting
            if any(effect.func is NATIVE["effect"]["put"].function for effect in pair[0].effects)
        ]
    if not fitting:
        return False
    tick, saved, before = world.scratch(Tick), False, place_of(world, thing)
    if tick.saving >= _DEEPEST_SAVING:
        raise RunawayError(
            f"{quote(fitting[0][0].word)} destroys as it is destroyed, past the limit of {_DEEPEST_SAVING} deep"
        )
    tick.saving += 1
    for reaction, noun in sorted(fitting, key=lambda pair: pair[0].priority):
        if thing not in world and not (thing < 0 and reaction.native):
            continue
        firing = firing_for(world, thing, by, noun)
        if is_due(world, reaction, firing):
            saved |= any(effect.func.__name__ == VETO for effect in reaction.effects)
            fire(world, reaction, firing)
    tick.saving -= 1
    return saved and not (force and place_of(world, thing) == before)


def _described(world: World, thing: int) -> tuple[str, Properties] | None:
    """What destroys a thing may be gone as well, and is then known by what it was."""
    if thing in world:
        return noun_of(world, thing), properties(world, thing)
    for event in reversed(world.events):
        if type(event) is Destroyed and event.thing == thing:
            return world.resource(Language).vocabulary.noun_of(event.name), last_properties(event)
    return None


def last_properties(destroyed: Destroyed) -> Properties:
    """The properties that a thing had when it was destroyed."""
    return destroyed.properties if isinstance(destroyed.properties, Properties) else Properties()
