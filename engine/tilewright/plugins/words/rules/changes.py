"""Carries out the sentences whose verb has a function."""

from collections.abc import Iterable, Iterator

from tilewright.core.world import World
from tilewright.plugins.words.language.meaning import BE, WRITE
from tilewright.plugins.words.language.registry import NATIVE
from tilewright.plugins.words.language.rule_set import MULTIPLY, NOTHING, Grant, RuleSet
from tilewright.plugins.words.rules.occupants import Tick, empty_cells, noun_of, occupants, place_of, rank
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.things import ON_DESTRUCTION, firing_for


def change(world: World) -> None:
    """Carry out the sentences with a noun after the verb. All are matched first, so a thing changes once at most."""
    rules = rule_set(world)
    if not rules.changes:
        return
    verbs = {key: entry for key, entry in rules.vocabulary.verbs.items() if entry.option != ON_DESTRUCTION}
    verbs[BE] = verbs[MULTIPLY] = NATIVE["verb"][BE]
    first_new = world.scratch(Tick).first_new
    statements = [
        (
            verb not in (BE, MULTIPLY),
            rank(world, thing),
            verb,
            firing_for(world, thing),
            _multiples(world, thing, nouns) if verb == MULTIPLY else nouns,
        )
        for thing in subjects(world, rules, [*verbs, WRITE])
        if first_new is None or thing < first_new
        for verb, nouns in properties(world, thing).verbs
        if verb in verbs and (thing >= 0 or verbs[verb].native)
    ]
    for _, _, verb, subject, nouns in sorted(statements, key=lambda statement: statement[:3]):
        function = verbs[verb].function
        if function:
            function(world, subject, nouns)


def subjects(world: World, rules: RuleSet, verbs: Iterable[str]) -> Iterator[int]:
    """All that a rule with one of these verbs may be about, empty cells too. IS with a property is none."""
    vocabulary, verbs = rules.vocabulary, set(verbs)

    def is_said(noun: str) -> bool:
        return any(map(acts, rules.about(noun)))

    def acts(grant: Grant) -> bool:
        return grant.verb in verbs and (grant.verb != BE or not vocabulary.words[grant.word].is_held)

    for name in list(world.names()):
        if is_said(vocabulary.noun_of(name)):
            yield from world.all_named(name)
    if vocabulary.empty_noun and is_said(vocabulary.empty_noun):
        yield from empty_cells(world)


def _multiples(world: World, thing: int, kinds: tuple[str, ...]) -> tuple[str, ...]:
    """The kinds that are not in its cell yet. A thing of an ordinary kind stays beside them."""
    pos, own = place_of(world, thing), noun_of(world, thing)
    here = {noun_of(world, other) for other in occupants(world, pos.x, pos.y)}
    return own if rule_set(world).vocabulary.is_ordinary(own) else NOTHING, *(
        kind for kind in kinds if kind not in here
    )
