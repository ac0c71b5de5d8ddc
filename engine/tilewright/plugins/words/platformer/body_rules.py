"""What the rules in force say of free bodies."""

from collections.abc import Mapping

from tilewright.core.components import Facing
from tilewright.core.world import World
from tilewright.plugins.bodies.body_rules import BodyRules
from tilewright.plugins.bodies.overlap import overlapping
from tilewright.plugins.bodies.scaling import GRAVITY, underfoot
from tilewright.plugins.words.components import Word
from tilewright.plugins.words.language.meaning import PASS, UNLOCK
from tilewright.plugins.words.rules.meetings import meet
from tilewright.plugins.words.rules.properties import properties, rule_set
from tilewright.plugins.words.rules.things import demolish

_STOPPING = frozenset({"solid", "pushable"})
_LEAST_FACTOR, _GREATEST_FACTOR = 0.01, 100


class WordBodyRules(BodyRules):
    def is_block(self, world: World, thing: int) -> bool:
        return world.find(thing, Word) is not None

    def has_solids(self, world: World) -> bool:
        words = rule_set(world).words_with
        return any(world.having(word) for trait in _STOPPING for word in words.get(trait, ()))

    def is_solid(self, world: World, thing: int) -> bool:
        return not _STOPPING.isdisjoint(properties(world, thing).traits)

    def is_pushable(self, world: World, thing: int) -> bool:
        return "pushable" in properties(world, thing).traits

    def may_let_in(self, world: World) -> bool:
        rules = rule_set(world)
        return rules.has_steps or "locked" in rules.words_with

    def lets_in(self, world: World, mover: int, obstacle: int, way: Facing) -> bool:
        """As on the grid, a key enters its lock and a word may let a thing pass."""
        return meet(world, mover, obstacle, way, "input")[0] in (PASS, UNLOCK)

    def has_factors(self, world: World) -> bool:
        return bool(rule_set(world).scales)

    def factors(self, world: World, thing: int, footing: bool) -> Mapping[str, float]:
        """A word under the body, or about it, counts once, however many things there have it."""
        if not self.has_factors(world):
            return {}
        scales = [scale for word in sorted(properties(world, thing).words) for scale in world.word(word).scales]
        if footing:
            below = {word for other in underfoot(world, thing) for word in properties(world, other).words}
            scales += [scale for word in sorted(below) for scale in world.word(word).underfoot]
        if rule_set(world).scales_within:
            about = {word for _, other in overlapping(world, {thing}) for word in properties(world, other).words}
            scales += [scale for word in sorted(about) for scale in world.word(word).within]
        factors: dict[str, float] = {}
        for name, factor in scales:
            least = -_GREATEST_FACTOR if name == GRAVITY else _LEAST_FACTOR
            factors[name] = min(max(factors.get(name, 1) * factor, least), _GREATEST_FACTOR)
        return factors

    def destroy(self, world: World, thing: int) -> None:
        demolish(world, thing, force=True)
